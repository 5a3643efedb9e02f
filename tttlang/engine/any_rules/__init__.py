"""Searches that know only `Game`. They are slow, and right under any rules."""
