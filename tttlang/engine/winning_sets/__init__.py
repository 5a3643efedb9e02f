"""The compiled solver for games that are won by holding any of a fixed list of sets of cells."""
