"""Searches collections of games by position, through an index in the user's cache folder."""
