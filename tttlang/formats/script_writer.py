"""A record as a .ttt script that replays it, with no bots and no random draws."""

import re
from collections.abc import Iterator

from tttlang.formats.writer import CannotHold, Writer, has_own_signs
from tttlang.game import Game, Move, Record
from tttlang.game.position_rows import write_rows
from tttlang.game.tree import all_notes
from tttlang.game.values import default_name
from tttlang.interpreter.interpreter import MAX_NOTE_LENGTH
from tttlang.language.printer import INDENT
from tttlang.language.quoting import format_sign, format_text
from tttlang.textio.decoding import MAX_LINE_LENGTH

NOT_IN_A_KEY = re.compile(r'[#"“”„]|[^\S\u2028\u2029]')
# A note's line is cut into pieces that fit a script's, even indented and with every mark escaped.
_NOTE_PIECE = MAX_LINE_LENGTH // 2 - 300


def setup_lines(game: Game) -> Iterator[str]:
    """The statements that set up a game's board, rule, players and starting position."""
    yield from game.rules.statements()
    own_signs = has_own_signs(game)
    for number, player in enumerate(game.players, 1):
        if player.name != default_name(number):
            yield f"PLAYER_NAME {number} {format_text(player.name)}"
        if own_signs:
            yield f"PLAYER_SIGN {number} {format_sign(player.sign)}"
    if game.position:
        yield from (f"ROW {format_text(row)}" for row in write_rows(game.position, game.board))
    if game.position or game.first_player != game.players[0]:
        yield f"FIRST_PLAYER {game.number_of(game.first_player)}"


def tag_line(key: str, value: str) -> str:
    """The TAG statement for a key and its value."""
    return f"TAG {key} {format_text(value)}"


def last_choice_line(game: Game) -> str:
    """The PLAYER_CHOICE statement for a game's latest choice."""
    assert game.last_choice
    return f"PLAYER_CHOICE {game.number_of(game.last_choice.player)} {game.last_choice.point}"


def script_lines(record: Record) -> Iterator[str]:
    """The lines of the script that replays a record."""
    game = record.game
    yield from setup_lines(game)
    yield from (tag_line(key, value) for key, value in record.tags.items())
    yield from _note_lines(record.note, "")
    yield "START"
    if record.has_annotated_moves:
        yield from _move_lines(record.moves, "")
    else:
        numbers = {player.sign: number for number, player in enumerate(game.players, 1)}
        for player, (x, y) in game.choices:
            yield f"PLAYER_CHOICE {numbers[player.sign]} ({x},{y})"
    if game.outcome and game.outcome.resigned:
        yield f"RESIGN {game.number_of(game.outcome.resigned)}"


class ScriptWriter(Writer):
    """Writes games as one script, with a blank line between them."""

    def text(self, record: Record) -> str:
        """The game's script. Raises CannotHold if the language's limits would refuse it."""
        lines, notes = list(script_lines(record)), all_notes(record).values()
        if max(map(len, lines)) > MAX_LINE_LENGTH:
            raise CannotHold(f"one of its lines would be over {MAX_LINE_LENGTH:,} characters long")
        if notes:
            written = sum(line.lstrip().startswith("NOTE ") for line in lines)
            was_cut = written > sum(note.count("\n") + 1 for note in notes)
            if was_cut and max(map(len, notes)) > MAX_NOTE_LENGTH - MAX_NOTE_LENGTH // _NOTE_PIECE:
                raise CannotHold("a note would be too long once its lines were cut to fit")
            self.lose({"the line breaks of notes (very long lines were cut in pieces)": was_cut})
        return "\n" * bool(self.count) + "".join(f"{line}\n" for line in lines)


def script_text(record: Record) -> str:
    """The script that replays a record, without a check of the language's limits."""
    return "".join(f"{line}\n" for line in script_lines(record))


def _move_lines(moves: tuple[Move, ...], indent: str) -> Iterator[str]:
    for move in moves:
        yield indent + last_choice_line(move.game)
        yield from _note_lines(move.note, indent)
        for variation in move.variations:
            yield f"{indent}VARIATION"
            yield from _move_lines(variation, indent + INDENT)
            yield f"{indent}END_VARIATION"


def _note_lines(note: str | None, indent: str) -> Iterator[str]:
    for text in () if note is None else note.split("\n"):
        line = f"{indent}NOTE {format_text(text)}"
        if len(line) <= MAX_LINE_LENGTH:
            yield line
            continue
        for start in range(0, len(text), _NOTE_PIECE):
            yield f"{indent}NOTE {format_text(text[start : start + _NOTE_PIECE])}"
