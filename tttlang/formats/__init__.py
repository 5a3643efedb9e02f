"""Reads and writes games in every format. Reading ends in the one interpreter."""
