"""Draws games and the engine's results: as terminal text, JSON data, SVG and notebook HTML."""
