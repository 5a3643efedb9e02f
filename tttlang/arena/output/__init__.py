"""The files that a match writes: its games, its report and its logs."""
