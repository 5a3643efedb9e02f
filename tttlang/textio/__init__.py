"""Bytes to text and back, text on a terminal, and the one way to change a user's file."""
