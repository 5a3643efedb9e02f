"""The base class of every format's writer, and the checks of what a format cannot hold.

Whatever would make it another game is refused. What only describes the game is left out and
listed, so that the user can be told.
"""

from typing import TextIO

from tttlang.formats.options import DEFAULT_READ_OPTIONS, OptionName, ReadOptions
from tttlang.game import Game, Record
from tttlang.game.result_tags import RESULT_TAGS
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.rules.lines import Caro, Exact
from tttlang.game.rules.renju import Renju
from tttlang.game.tree import all_notes
from tttlang.game.values import default_players


class CannotHold(ValueError):
    """The format has no way to write this game."""


class OneGameOnly(CannotHold):
    """The format holds one game, and was given a second."""


class Writer:
    """Writes games to a stream, one by one. Each format supplies `text`."""

    def __init__(
        self, stream: TextIO, source: str = "", options: ReadOptions = DEFAULT_READ_OPTIONS
    ):
        self.stream, self.source, self.options = stream, source, options
        self.count = 0
        self.lost: set[str] = set()
        """What was left out because the format has no place for it."""

    def add(self, record: Record) -> None:
        """Write one game. Raises CannotHold if it would be read back as another."""
        self.stream.write(self.text(record))
        self.count += 1

    def finish(self) -> None:
        """Write what follows the last game."""

    def text(self, record: Record) -> str:
        """One game, spelt in this format."""
        raise NotImplementedError

    def lose(self, losses: dict[str, bool]) -> None:
        """List as lost each of these things that the game has."""
        self.lost |= {what for what, applies in losses.items() if applies}

    def lose_annotations(self, record: Record) -> None:
        """List the record's notes and variations as lost, if it has any."""
        branches = record.has_annotated_moves and any(move.variations for move in record.moves)
        self.lose({"notes": any(all_notes(record).values()), "variations": branches})

    def lose_rule(self, game: Game) -> None:
        """List the rule as lost, with the options that restore it, unless it is plain gomoku."""
        settings: dict[OptionName, object] = {}
        if game.win_length != GOMOKU_LENGTH:
            settings["win_length"] = game.win_length
        if game.rule:
            settings["rule"] = game.rule
        if game.exact:
            settings["exact"] = True
        self.lose({f"the rule (read it back with {self.options.spell(settings)})": bool(settings)})


def require_two_players(game: Game) -> None:
    """Raise CannotHold unless the game has two players."""
    if len(game.players) != 2:
        raise CannotHold(f"it has {len(game.players)} players, and the format has only two")


def require_only_moves(game: Game) -> None:
    """Raise CannotHold unless the moves of two players are all there is to the game."""
    if not game.rules.has_only(Exact, Renju, Caro):
        message = "it is a variant, whose rules the format cannot record; ttt, sgf and jsonl can"
        raise CannotHold(message)
    require_two_players(game)
    if game.position:
        raise CannotHold("it starts from a position, which the format cannot record")
    if game.outcome and game.outcome.resigned:
        raise CannotHold("it ends in a resignation, which the format cannot record")


def has_own_signs(game: Game) -> bool:
    """Whether any player's sign is not the default."""
    return [p.sign for p in game.players] != [p.sign for p in default_players(len(game.players))]


def has_own_names(game: Game) -> bool:
    """Whether any player's name is not the default."""
    return [p.name for p in game.players] != [p.name for p in default_players(len(game.players))]


def meaningful_tags(record: Record) -> dict[str, str]:
    """The tags, less those that were emptied to say that no result is recorded."""
    return {key: text for key, text in record.tags.items() if text or key not in RESULT_TAGS}
