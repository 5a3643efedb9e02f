"""A record as a .ttt script that replays it, with no bots and no random draws."""

from collections.abc import Iterator

from tttlang.formats.losses import has_own_signs
from tttlang.game.game import Game
from tttlang.game.record import Move, Record
from tttlang.game.rows import write_rows
from tttlang.game.values import default_name
from tttlang.language.lines import MAX_LINE_LENGTH
from tttlang.language.printer import INDENT, spell_sign, spell_text

# A note's line is cut into pieces that fit a script's, even indented and with every mark escaped.
_NOTE_PIECE = MAX_LINE_LENGTH // 2 - 300


def setup_lines(game: Game) -> Iterator[str]:
    yield f"GAME {game.board}"
    if len(game.players) != 2:
        yield f"PLAYERS {len(game.players)}"
    if game.rule:
        yield f"RULE {game.rule.upper()}"
    if game.exact or not game.rule:
        yield f"WIN_LENGTH {game.win_length}{' EXACT' if game.exact else ''}"
    own_signs = has_own_signs(game)
    for number, player in enumerate(game.players, 1):
        if player.name != default_name(number):
            yield f"PLAYER_NAME {number} {spell_text(player.name)}"
        if own_signs:
            yield f"PLAYER_SIGN {number} {spell_sign(player.sign)}"
    if game.position:
        yield from (f"ROW {spell_text(row)}" for row in write_rows(game.position, game.board))
    if game.position or game.first_player != game.players[0]:
        yield f"FIRST_PLAYER {game.number_of(game.first_player)}"


def tag_line(key: str, value: str) -> str:
    return f"TAG {key} {spell_text(value)}"


def last_choice_line(game: Game) -> str:
    assert game.last_choice
    return f"PLAYER_CHOICE {game.number_of(game.last_choice.player)} {game.last_choice.point}"


def script_lines(record: Record) -> Iterator[str]:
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


def script_text(record: Record) -> str:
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
        line = f"{indent}NOTE {spell_text(text)}"
        if len(line) <= MAX_LINE_LENGTH:
            yield line
            continue
        for start in range(0, len(text), _NOTE_PIECE):
            yield f"{indent}NOTE {spell_text(text[start : start + _NOTE_PIECE])}"
