"""Who plays in a match: built-in bots, Python functions and Gomocup engines."""

from tttlang.imports import lazy_names

# Stored pickles look for the class here.
__getattr__ = lazy_names(__name__, {"Entrant": "arena.entrants.entrant"})
