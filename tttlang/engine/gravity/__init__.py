"""The solver for games with gravity, whose search is the C in c/."""
