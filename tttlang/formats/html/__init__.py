"""Writes games as an HTML page that replays them."""
