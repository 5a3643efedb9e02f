"""Reads and writes games in every format. `registry` lists them, and `library` is the way in."""
