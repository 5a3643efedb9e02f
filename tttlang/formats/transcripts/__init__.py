"""Another program's game as it was read, and the steps that check it by our rules."""
