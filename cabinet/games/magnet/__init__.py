"""Magnet: carry blocks to their goals with a player that everything sticks to."""
