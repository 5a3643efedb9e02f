"""Steps through recorded games, on a full screen or as plain text."""
