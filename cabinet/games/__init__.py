"""The built-in games: a folder each, with its rules, its view and its bot."""
