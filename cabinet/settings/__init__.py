"""The settings file: its meaning, how it is read, and how the menus write to it."""
