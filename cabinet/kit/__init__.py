"""What a game is made from. The built-in games and add-on packages use the same kit."""
