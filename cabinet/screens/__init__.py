"""One class a screen. `hubs` has the places that any of them can lead to."""
