"""The printer, which turns statements back into text, in their canonical spelling."""

import json

from tttlang.language import ast
from tttlang.textio.characters import PLAIN_SPACES

INDENT = "  "
_QUOTES = '"“”„'


def quoted(text: str) -> str:
    """The text as a string in quotes, with JSON's escapes."""
    return json.dumps(text, ensure_ascii=False)


def format_text(text: str, always_quote: bool = False) -> str:
    """Write a name, a note or a tag's value: bare if that reads back the same, else in quotes."""
    reads_back = (
        text
        and text[0] not in _QUOTES
        and text == text.strip(" ").translate(PLAIN_SPACES)
        and " # " not in f" {text} "
    )
    return text if reads_back and not always_quote else quoted(text)


def format_sign(sign: str) -> str:
    """Write a sign: bare if that reads back the same, else in quotes."""
    bare = sign and sign[0] not in _QUOTES and "#" not in sign[1:]
    has_space = " " in sign.translate(PLAIN_SPACES)
    return sign if bare and not has_space and min(sign) >= " " else quoted(sign)


def format_statement(statement: ast.Statement, quote_text: bool = False) -> str:
    """Write a statement as a line of a script. `quote_text` puts any text in quotes."""
    match statement:
        case ast.PlayerChoice(_, player, cell):
            return f"PLAYER_CHOICE {player.value} {cell}"
        case ast.NewGame(_, width, height, _, layers, name):
            return f"GAME {name or f'{width}x{height}'}{f'x{layers}' * (layers != 1 and not name)}"
        case ast.Players(_, count):
            return f"PLAYERS {count.value}"
        case ast.WinLength(_, length, exact):
            return f"WIN_LENGTH {length.value}{' EXACT' if exact else ''}"
        case ast.Rule(_, rule):
            return f"RULE {rule.upper()}"
        case ast.NumberedRule(_, word, number, first):
            return f"{word} {number.value}" + (f" FIRST {first.value}" if first else "")
        case ast.Blocked(_, cells):
            return f"BLOCKED {' '.join(map(str, cells))}"
        case ast.WinShape(_, shape):
            return f"WIN_SHAPE {shape.value}"
        case ast.Row(_, _, written):
            return f"ROW {written}"
        case ast.PlayerSign(_, player, sign):
            return f"PLAYER_SIGN {player.value} {format_sign(sign.value)}"
        case ast.PlayerName(_, player, name):
            return f"PLAYER_NAME {player.value} {format_text(name.value, quote_text)}"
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
        case ast.ExpectMoves(_, count):
            return f"EXPECT MOVES {count.value}"
        case ast.ExpectPerfect(_, whose):
            return f"EXPECT PERFECT {whose.value}" if whose else "EXPECT PERFECT"
        case ast.ExpectTurn(_, player):
            return f"EXPECT TURN {player.value}"
        case ast.ExpectCell(_, cell, owner):
            return f"EXPECT CELL {cell} {owner.value if owner else 'FREE'}"
        case ast.ExpectBest(_, cells):
            return f"EXPECT BEST {' '.join(map(str, cells))}"
        case ast.ExpectError(_, code):
            return f"EXPECT ERROR {code.value}"
        case ast.Note(_, text):
            return f"NOTE {format_text(text.value, quote_text)}"
        case ast.Expect(_, solved, status, winner, _, moves):
            claim = f"WINNER {winner.value}" if winner else status.upper()
            claim += f" IN {moves.value}" if moves else ""
            return f"EXPECT {'SOLVED ' if solved else ''}{claim}"
        case ast.Tag(_, key, value):
            return f"TAG {key.value} {format_text(value.value, quote_text)}"
        case ast.Start() | ast.Show() | ast.Hint() | ast.Solve() | ast.Exit() | ast.Variation():
            return type(statement).__name__.upper()
        case ast.EndVariation():
            return "END_VARIATION"
        case ast.Placeholder():
            return "..."
    raise ValueError(f"a script cannot hold {statement!r}")


def format_line(statement: ast.Statement | None, comment: str | None) -> str:
    """Write a line that has a statement, a comment, both or neither."""
    if statement is None or comment is None:
        return format_statement(statement) if statement else comment or ""
    # After bare text only "# " starts a comment, so "#note" needs the text quoted.
    tight = comment.translate(PLAIN_SPACES)[1:2] not in ("", " ")
    return f"{format_statement(statement, quote_text=tight)}  {comment}"


def keyword_of(statement: ast.Statement) -> str:
    """The word that the statement begins with."""
    return format_statement(statement).split()[0]
