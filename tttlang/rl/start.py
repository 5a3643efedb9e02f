"""Turns an environment's arguments into the game that each of its episodes starts from."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from tttlang.game import Board, Game
from tttlang.game.errors import BadPosition
from tttlang.game.rules import RuleName
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS, default_players
from tttlang.rl.observations import whole_number

Variant: TypeAlias = str | Iterable[str]
"""A game's name, or set-up statements."""
Position: TypeAlias = str | Iterable[str] | Game
"""Rows such as "XO./.X./..O", or a game to play on from."""


def starting_game(
    width: int | None,
    height: int | None,
    win_length: int | None,
    players: int | None,
    exact: bool,
    rule: RuleName | None,
    variant: Variant | None,
    position: Position | None,
) -> Game:
    """The game that the arguments describe, with the usual values for None."""
    if isinstance(position, Game):
        others = width, height, win_length, players, rule, variant
        if exact or any(each is not None for each in others):
            raise ValueError("a Game as the position brings its own rules, so leave those out")
        return _unfinished(position)
    if not isinstance(variant, str | None):
        variant = tuple(variant)  # It is read twice.
    length = None if win_length is None else whole_number("win_length", win_length)
    seated = None if players is None else default_players(_player_count(players))
    line: dict[str, Any] = {"win_length": length, "exact": exact, "rule": rule, "variant": variant}
    given = None if position is None else Game.from_position(position, seated, **line)
    if width is None or height is None:
        # Rows give the size, unless a variant does: a row left out must not make another game.
        usual = given.board if given and not variant else Game(rule=rule, variant=variant).board
        width = usual.width if width is None else width
        height = usual.height if height is None else height
    board = Board(whole_number("width", width), whole_number("height", height))
    if given and given.board != board:
        raise BadPosition(f"the position is {given.board}, but the board is {board}")
    return _unfinished(given or Game(board, seated, **line))


def _player_count(players: int) -> int:
    if not MIN_PLAYERS <= (count := whole_number("players", players)) <= MAX_PLAYERS:
        raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {count}")
    return count


def _unfinished(game: Game) -> Game:
    if game.outcome:
        raise BadPosition("the game is already over in this position")
    return game
