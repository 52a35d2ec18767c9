"""The rules of each mode, on one engine."""
