"""The built-in bots. Each is a function that chooses a move; specs.py lists their options."""
