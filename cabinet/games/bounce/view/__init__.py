"""How Bounce looks."""
