"""Runs any game with no cabinet around it: finding it, playing it and painting it."""
