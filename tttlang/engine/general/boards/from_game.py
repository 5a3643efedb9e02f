"""Builds the engine's boards from a Game, and names their cells and seats."""

from functools import lru_cache
from typing import TypeVar

from tttlang.engine.general.boards.asking_board import AskingBoard
from tttlang.engine.general.boards.board import DRAW, Board, rule_of
from tttlang.engine.general.boards.geometry import Geometry
from tttlang.engine.general.boards.layout import Layout
from tttlang.engine.general.boards.lifting_board import LiftingBoard
from tttlang.engine.general.boards.listed_position import ListedPosition
from tttlang.engine.general.boards.mixed_board import MixedBoard, window_length
from tttlang.engine.general.boards.packed_windows import PackedWindows
from tttlang.engine.general.boards.position import Position
from tttlang.engine.general.boards.restrictions import KNOWN_RULES, Restrictions
from tttlang.engine.general.boards.scored_position import ScoredPosition
from tttlang.engine.general.boards.ultimate_board import UltimateBoard
from tttlang.game import Game, Player, Point, Rules
from tttlang.game.rules.board import Blocked, Gravity, Layers, Wrap
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.lines import LoseLength, Misere, Shared
from tttlang.game.rules.shapes import Shapes
from tttlang.game.rules.turns import MoveLimit, TurnLength
from tttlang.game.rules.ultimate import Ultimate

_MIXED_RULES = (
    *(*KNOWN_RULES, Layers, Wrap, Blocked, Gravity, Shapes, Captures, MaxStones),
    *(Shared, Misere, LoseLength, MoveLimit, TurnLength),
)
_ULTIMATE_RULES = (Ultimate, Misere, MoveLimit)

_Board = TypeVar("_Board", bound=Position)
_geometry = lru_cache(maxsize=8)(Geometry)
layout_of = lru_cache(maxsize=8)(Layout)


def board_of(game: Game) -> Board:
    """The game's position under any rules, with its moves there to be taken back.

    A resignation is no part of it.
    """
    rules = game.rules
    board: Board
    if rules.has_only(*_MIXED_RULES):
        lifts = rule_of(rules, Captures) or rule_of(rules, MaxStones)
        kind = LiftingBoard if lifts else MixedBoard
        board = _set_up(kind(rules, _packed_windows(rules), Restrictions.of(game)), game)
    elif rules.has_only(*_ULTIMATE_RULES):
        board = _set_up(UltimateBoard(rules, layout_of(rules)), game)
    else:
        board = AskingBoard(game.restart())
    for _, point in game.choices:
        board.push(cell_of(game, point))
    return board


def asks_rulebook(rules: Rules) -> bool:
    """Whether `board_of` gives the slow board, because it does not know one of these rules."""
    return not (rules.has_only(*_MIXED_RULES) or rules.has_only(*_ULTIMATE_RULES))


@lru_cache(maxsize=8)
def _packed_windows(rules: Rules) -> PackedWindows:
    return PackedWindows(layout_of(rules), window_length(rules))


def _set_up(board: Board, game: Game) -> Board:
    for player, point in game.position:
        board.set_up(cell_of(game, point), seat_of(game, player))
        board.turn_left = board.turn_length  # Only an empty board has a first turn of its own.
    if not game.move_count and game.state.ending:
        board.outcome = seat_of(game, game.winner) if game.winner else DRAW
    return board


def has_fast_board(rules: Rules) -> bool:
    """Whether `Position` and its searches play these rules. `board_of` plays any."""
    return rules.has_only(*KNOWN_RULES)


def geometry_of(rules: Rules) -> Geometry:
    """The windows and symmetries of a board under these rules. The latest few are kept."""
    rules.require_only(*KNOWN_RULES, by="the fast engine")
    return _geometry(rules.board.width, rules.board.height, rules.win_length, rules.seats)


def position_of(game: Game) -> Position:
    """The game's position, on a board that can take moves back."""
    return _with_stones(Position(geometry_of(game.rules), Restrictions.of(game)), game)


def scored_position_of(game: Game) -> ScoredPosition:
    """The game's position, on a board that also keeps each seat's score."""
    return _with_stones(ScoredPosition(geometry_of(game.rules), Restrictions.of(game)), game)


def empty_listed_position(game: Game) -> ListedPosition:
    """An empty board under the game's rules, for `ListedPosition.copy_from` to fill."""
    return ListedPosition(geometry_of(game.rules), Restrictions.of(game))


def _with_stones(board: _Board, game: Game) -> _Board:
    for player, point in game.position:
        board.mover = seat_of(game, player)
        board.play(cell_of(game, point))
    board.mover = 0
    for _, point in game.choices:
        board.play(cell_of(game, point))
    return board


def cell_of(game: Game, point: Point) -> int:
    """The engine's number for a point: row by row, from 0."""
    return (point.y - 1) * game.board.width + point.x - 1


def point_of(game: Game, cell: int) -> Point:
    """The point that one of the engine's cell numbers stands for."""
    y, x = divmod(cell, game.board.width)
    return Point(x + 1, y + 1)


def seat_of(game: Game, player: Player) -> int:
    """The player's seat in the engine, where seats count from whoever makes the first choice."""
    return (game.number_of(player) - game.number_of(game.first_player)) % len(game.players)


def player_of(game: Game, seat: int) -> Player:
    """The player who has this seat in the engine."""
    return game.players[(game.number_of(game.first_player) - 1 + seat) % len(game.players)]
