"""The searches of the falling-wall maze."""
