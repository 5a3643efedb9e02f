"""Walks back and forth through a game, holding one position at a time."""

from tttlang.game.game import Game


class Timeline:
    def __init__(self, game: Game) -> None:
        self.final = self.position = game
        self.choices = game.choices

    @property
    def at_end(self) -> bool:
        return self.position is self.final

    def go(self, count: int) -> Game:
        """Move to the position after `count` moves, or to the nearest that there is."""
        game = self.position
        if count >= len(self.choices):
            game = self.final
        while game.move_count > max(count, 0):
            game = game.undo()
        for choice in self.choices[game.move_count : max(count, 0)]:
            game = game.addChoice(choice)
        self.position = game
        return game
