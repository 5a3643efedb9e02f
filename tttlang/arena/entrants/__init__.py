"""Who plays in a match: built-in bots, Python functions and Gomocup engines."""
