"""The simpler built-in bots."""
