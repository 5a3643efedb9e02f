"""The shell, in which statements are typed one at a time."""
