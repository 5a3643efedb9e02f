"""The terminal front ends: the shell, replay and play."""
