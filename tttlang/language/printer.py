"""Statements in their canonical spelling."""

import json

from tttlang.language import ast
from tttlang.language.lines import PLAIN_SPACES

_QUOTES = '"“”„'


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def spell_text(text: str, always_quote: bool = False) -> str:
    """Bare where that reads back the same, and otherwise in quotes."""
    reads_back = (
        text
        and text[0] not in _QUOTES
        and text == text.strip(" ").translate(PLAIN_SPACES)
        and " # " not in f" {text} "
    )
    return text if reads_back and not always_quote else quoted(text)


def spell_sign(sign: str) -> str:
    bare = sign and sign[0] not in _QUOTES and "#" not in sign[1:]
    has_space = " " in sign.translate(PLAIN_SPACES)
    return sign if bare and not has_space and min(sign) >= " " else quoted(sign)


def spell(statement: ast.Statement, quote_text: bool = False) -> str:
    match statement:
        case ast.PlayerChoice(_, player, cell):
            return f"PLAYER_CHOICE {player.value} {cell.point}"
        case ast.NewGame(_, width, height):
            return f"GAME {width}x{height}"
        case ast.Players(_, count):
            return f"PLAYERS {count.value}"
        case ast.WinLength(_, length, exact):
            return f"WIN_LENGTH {length.value}{' EXACT' if exact else ''}"
        case ast.PlayerSign(_, player, sign):
            return f"PLAYER_SIGN {player.value} {spell_sign(sign.value)}"
        case ast.PlayerName(_, player, name):
            return f"PLAYER_NAME {player.value} {spell_text(name.value, quote_text)}"
        case ast.FirstPlayer(_, first):
            return f"FIRST_PLAYER {first.value if first else 'RANDOM'}"
        case ast.Seed(_, seed):
            return f"SEED {seed.value}"
        case ast.PlayerBot(_, player, spec):
            return f"PLAYER_BOT {player.value} {spec.value}"
        case ast.Undo(_, steps):
            return f"UNDO {steps.value}" if steps else "UNDO"
        case ast.Resign(_, player):
            return f"RESIGN {player.value}"
        case ast.Expect(_, solved, status, winner):
            claim = f"WINNER {winner.value}" if winner else status.upper()
            return f"EXPECT {'SOLVED ' if solved else ''}{claim}"
        case ast.Tag(_, key, value):
            return f"TAG {key.value} {spell_text(value.value, quote_text)}"
        case ast.Bare(_, word):
            return word
        case ast.Placeholder():
            return "..."
    raise ValueError(f"a script cannot hold {statement!r}")
