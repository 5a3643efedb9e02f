"""Reads the set-up statements by which a record states a variant. They are users' text."""

from collections.abc import Sequence
from functools import lru_cache

from tttlang.formats.options import DEFAULT_READ_OPTIONS
from tttlang.formats.transcripts.transcript import BadRecord, Place, Transcript
from tttlang.game import Rules
from tttlang.interpreter.variants import variant_game
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE, ScriptError
from tttlang.language.parser import statement_of
from tttlang.textio.display import printable

# Even the largest board, with a BLOCKED for each row and all the shapes allowed, needs far fewer.
_MOST_STATEMENTS = 1000
_SHOWN = 40
_GIVES_RULES = ast.Players | ast.WinLength | ast.AnyRule


def take_variant(game: Transcript, statements: Sequence[str], place: Place) -> Rules:
    """Make these statements the rules that a record states, and return those. Raises BadRecord.

    The record's own size and number of players, where it has them, must be the same.
    """
    if len(statements) > _MOST_STATEMENTS:
        message = f"a variant has at most {_MOST_STATEMENTS:,} statements"
        raise BadRecord(place, message, code="too-large")
    try:
        rules = _rules(tuple(statements))
    except ScriptError as error:
        fault = error.diagnostics[0]
        shown = printable(fault.text[:_SHOWN]) + "…" * (len(fault.text) > _SHOWN)
        message = f"in the variant, at '{shown}': {fault.message}"
        raise BadRecord(place, message, fault.help, fault.code) from None
    if game.size not in (None, (rules.board.width, rules.board.height)):
        assert game.size
        message = "the record's board is {}x{}, but its variant's is {}"
        help = "the width counts the columns of all the layers" * (rules.geometry.layers > 1)
        raise BadRecord(place, message.format(*game.size, rules.board), help or None)
    if game.player_count not in (None, rules.seats):
        message = f"the variant is for {rules.seats} players, not {game.player_count}"
        raise BadRecord(place, message)
    game.stated = DEFAULT_READ_OPTIONS.under(rules)
    return rules


# The games of a file mostly share their variant.
@lru_cache(maxsize=16)
def _rules(statements: tuple[str, ...]) -> Rules:
    for number, text in enumerate(statements or [""], 1):
        line = ast.Line(number, text, statement_of(text))
        if error := line.syntax_error():
            raise ScriptError(error)
        # A ROW or a PLAYER_NAME would be passed over in silence, because only the rules are taken.
        if not isinstance(line.statement, _GIVES_RULES if number > 1 else ast.NewGame):
            message = "a variant is a GAME and then the statements of its rules"
            raise ScriptError(line.error("bad-record", message, NOWHERE))
    return variant_game(statements).rules
