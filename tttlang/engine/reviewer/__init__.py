"""Judges each move of a game. It is not named `review`, which would hide that function."""
