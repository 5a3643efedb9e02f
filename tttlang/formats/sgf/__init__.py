"""Reads and writes SGF, the format that most gomoku and renju programs share."""
