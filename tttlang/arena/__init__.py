"""Matches and ratings, and both ends of the Gomocup protocol."""
