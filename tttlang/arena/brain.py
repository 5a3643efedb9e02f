"""Where installed `pbrain-ttt` scripts find their entry point."""

from tttlang.arena.gomocup.brain import main

__all__ = ["main"]
