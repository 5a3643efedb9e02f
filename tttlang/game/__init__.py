"""The rules, games and records: immutable values that know nothing of scripts or searches."""

from tttlang.game.game import Game
from tttlang.game.record import Move, Record
from tttlang.game.rules import Rules
from tttlang.game.values import Board, Choice, Outcome, Player, Point

__all__ = ["Board", "Choice", "Game", "Move", "Outcome", "Player", "Point", "Record", "Rules"]
