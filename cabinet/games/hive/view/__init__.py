"""The look of both modes: a comb in a garden at nightfall."""
