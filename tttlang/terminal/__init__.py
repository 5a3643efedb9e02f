"""The terminal's front ends: play, replay and the shell."""
