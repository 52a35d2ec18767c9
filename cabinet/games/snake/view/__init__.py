"""The look of each mode, on one way of drawing a snake."""
