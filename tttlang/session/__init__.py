"""One live game: its seats, its seed, undo, its bots, and the file that it edits."""
