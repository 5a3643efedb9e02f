"""What the gomoku formats cannot hold.

Whatever would make it another game is refused. What only describes the game is listed, so that
the user can be told.
"""

from tttlang.formats.transcript import GOMOKU_LENGTH, CannotHold
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.values import default_players


def require_two_players(game: Game) -> None:
    if len(game.players) != 2:
        raise CannotHold(f"it has {len(game.players)} players, and the format has only two")


def refuse_resignation(game: Game) -> None:
    if game.outcome and game.outcome.resigned:
        raise CannotHold("it ends in a resignation, which the format cannot record")


def has_own_signs(game: Game) -> bool:
    return [p.sign for p in game.players] != [p.sign for p in default_players(len(game.players))]


def has_own_names(game: Game) -> bool:
    return [p.name for p in game.players] != [p.name for p in default_players(len(game.players))]


def has_variations(record: Record) -> bool:
    return record.has_annotated_moves and any(move.variations for move in record.moves)


def rule_loss(game: Game) -> set[str]:
    options = [f"--win-length {game.win_length}"] * (game.win_length != GOMOKU_LENGTH)
    options += ["--exact"] * game.exact
    return {f"the rule (read it back with {' '.join(options)})"} if options else set()
