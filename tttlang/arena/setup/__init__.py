"""A match's settings, openings and schedule, checked before it plays."""
