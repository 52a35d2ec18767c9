"""The running cabinet: the frame loop, and all that makes a game an arcade machine."""
