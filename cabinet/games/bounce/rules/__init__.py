"""The rules of Bounce: one ball, and the two modes that are played with it."""
