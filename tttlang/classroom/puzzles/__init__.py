"""Makes and grades puzzles that have one right move."""
