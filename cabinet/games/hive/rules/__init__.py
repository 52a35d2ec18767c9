"""The rules of both modes, on one growing comb."""
