"""Starts, talks to and ends the programs of a match's entrants."""
