"""For teachers: puzzles, worksheets, marking, and game trees."""
