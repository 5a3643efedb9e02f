"""Turns what the grammar matched into statements."""

import json
import re
from typing import Any, Literal, cast

from lark import Token

from tttlang.game import Point
from tttlang.game.rules.shapes import Shapes
from tttlang.game.values import MAX_NAME_LENGTH, column_number
from tttlang.language import ast
from tttlang.language.diagnostics import CODES, Span
from tttlang.language.named_games import find_name, size_of, unknown_name_help
from tttlang.textio.characters import REFUSED_CHARACTER, code_point

MAX_DIGITS = 20
_STATUS: dict[str, Literal["won", "draw", "unfinished"]] = {
    "WINNER": "won",
    "DRAW": "draw",
    "UNFINISHED": "unfinished",
}
_BARE: dict[str, type[ast.Statement]] = {
    "start": ast.Start,
    "show": ast.Show,
    "hint": ast.Hint,
    "solve": ast.Solve,
    "exit": ast.Exit,
    "variation": ast.Variation,
    "end_variation": ast.EndVariation,
    "placeholder": ast.Placeholder,
}


class BadValue(Exception):
    """The line fits the grammar, but one of its values cannot be taken."""

    def __init__(
        self,
        code: Literal["syntax", "too-large"],
        message: str,
        span: Span,
        help: str | None = None,
    ) -> None:
        self.invalid = ast.Invalid(span, code, message, help)


def span_of(first: Token, last: Token | None = None) -> Span:
    """The stretch of the line that a token covers, or that runs from it to `last`."""
    start = first.start_pos or 0
    last = last or first
    return Span(start + 1, (last.start_pos or 0) + len(last.rstrip(" ")) - start)


def build(rule: str, parts: list[Any], source: str) -> ast.Statement:
    """Make the statement for a rule of the grammar, from the tokens that it matched.

    `source` is the line with its own spaces, which quoted strings keep. Raises BadValue.
    """
    if rule == "short_move":
        cell = _cell(parts[0].children)
        return ast.ShortMove(cell.span, cell)
    keyword = span_of(parts[0])
    shape: list[Any] = [rule, *parts[1:]]
    match shape:
        case "player_choice", player, place:
            return ast.PlayerChoice(keyword, _number(player), _cell(place.children))
        case "game", size:
            return _new_game(keyword, size)
        case "players", count:
            return ast.Players(keyword, _number(count))
        case "win_length", length, exact:
            return ast.WinLength(keyword, _number(length), exact is not None)
        case "rule", name:
            return ast.Rule(keyword, name.type.lower())
        case "numbered_rule", number, *first:
            # Only TURN_LENGTH has the two further parts, FIRST and its number.
            own_first = _number(first[-1]) if first and first[-1] else None
            return ast.NumberedRule(keyword, parts[0].type, _number(number), own_first)
        case "blocked", *places:
            return ast.Blocked(keyword, tuple(_cell(place.children) for place in places))
        case "win_shape", shape:
            return ast.WinShape(keyword, _shape(shape))
        case "row", cells:
            row = _text(cells, source)
            start = row.span.column - 1
            return ast.Row(keyword, row, source[start : start + row.span.length])
        case "player_sign", player, sign:
            return ast.PlayerSign(keyword, _number(player), _unquoted(sign, source))
        case "player_name", player, name:
            return ast.PlayerName(keyword, _number(player), _name(name, source))
        case "first_player", player:
            return ast.FirstPlayer(keyword, None if player.type == "RANDOM" else _number(player))
        case "seed", seed:
            return ast.Seed(keyword, _number(seed))
        case "undo", steps:
            return ast.Undo(keyword, steps and _number(steps))
        case "resign", player:
            return ast.Resign(keyword, _number(player))
        case "expect", *words:
            return _expect(keyword, [word for word in words if word is not None])
        case "expect_moves", _, count:
            return ast.ExpectMoves(keyword, _number(count))
        case "expect_perfect", word, player:
            return ast.ExpectPerfect(keyword, player and _number(player), span_of(word, player))
        case "expect_turn", _, player:
            return ast.ExpectTurn(keyword, _number(player))
        case "expect_cell", _, place, player:
            owner = None if player.type == "FREE" else _number(player)
            return ast.ExpectCell(keyword, _cell(place.children), owner)
        case "expect_best", word, *places:
            cells = tuple(_cell(place.children) for place in places)
            return ast.ExpectBest(keyword, cells, span_of(word, places[-1].children[-1]))
        case "expect_error", _, code:
            return ast.ExpectError(keyword, _code(code))
        case "note", text:
            return ast.Note(keyword, _text(text, source))
        case "tag", key, value:
            return ast.Tag(keyword, _text(key, source), _text(value, source))
        case "player_bot", player, spec:
            return ast.PlayerBot(keyword, _number(player), _text(spec, source))
        case "help" | "save" | "load", argument:
            return ast.ShellCommand(keyword, parts[0].type, argument and _text(argument, source))
        case ("pad_move",):
            return ast.ShortMove(keyword, _number(parts[0]))
        case ("redo" | "list",):
            return ast.ShellCommand(keyword, parts[0].type)
        case _:
            return _BARE[rule](keyword)


def _new_game(keyword: Span, token: Token) -> ast.NewGame:
    name = find_name(token)
    if token.type == "GAME_NAME" and not name:
        message = f"there is no game called '{token[:30]}'"
        raise BadValue("syntax", message, span_of(token), unknown_name_help(token))
    size = size_of(name) if name else [_integer(n, token) for n in re.findall("[0-9]+", token)]
    width, height, layers, *_ = *size, 1
    return ast.NewGame(keyword, width, height, span_of(token), layers, name)


def _shape(token: Token) -> ast.Text:
    try:
        Shapes.of(token)
    except ValueError as error:
        help = "write its rows without spaces, as in WIN_SHAPE XX/X."
        raise BadValue("syntax", str(error), span_of(token), help) from None
    return ast.Text(token.upper(), span_of(token))


def _code(token: Token) -> ast.Text:
    if not (token.isascii() and token.lower() in CODES):
        from difflib import get_close_matches

        (nearest,) = get_close_matches(token[:40].lower(), CODES, n=1, cutoff=0)
        message = f"no error has the code '{token[:30]}'"
        raise BadValue("syntax", message, span_of(token), f"did you mean {nearest}?")
    return ast.Text(token.lower(), span_of(token))


def _expect(keyword: Span, words: list[Token]) -> ast.Expect:
    solved = words[0].type == "SOLVED"
    status = _STATUS[words[1 if solved else 0].type]
    winner, moves, *_ = *(_number(word) for word in words if word.type == "NUMBER"), None, None
    return ast.Expect(keyword, solved, status, winner, span_of(words[0], words[-1]), moves)


def _integer(digits: str, token: Token) -> int:
    if len(digits.lstrip("-")) > MAX_DIGITS:
        message = f"a number has at most {MAX_DIGITS} digits"
        raise BadValue("too-large", message, span_of(token))
    return int(digits)


def _number(token: Token) -> ast.Number:
    return ast.Number(_integer(token, token), span_of(token))


def _cell(tokens: list[Token]) -> ast.Cell:
    span = span_of(tokens[0], tokens[-1])
    inner = tokens[1:-1] if tokens[0].type == "OPEN" else tokens
    if len(inner) == 2:
        return ast.Cell(Point(*(_integer(token, token) for token in inner)), span)
    if len(inner) == 3:
        x, y, z = (_integer(token, token) for token in inner)
        return ast.Cell(Point(x, y), span, f"({x},{y},{z})")
    if inner[0].type == "COLUMN":
        return ast.Cell(Point(column_number(inner[0]), 0), span, inner[0].lower())
    letters = inner[0].rstrip("0123456789")
    if len(letters) > MAX_DIGITS:
        message = f"a column has at most {MAX_DIGITS} letters"
        raise BadValue("too-large", message, span)
    row = _integer(inner[0][len(letters) :], inner[0])
    return ast.Cell(Point(column_number(letters), row), span)


def _unquoted(token: Token, source: str) -> ast.Text:
    span = span_of(token)
    if token.type != "STRING":
        return ast.Text(token.rstrip(" "), span)
    inside = source[span.column : span.column + span.length - 2]
    try:
        return ast.Text(cast(str, json.loads(f'"{inside}"', strict=False)), span)
    except ValueError:
        help = r"the escapes are \" \\ \/ and \u with four hex digits"
        raise BadValue("syntax", "this string has a bad escape", span, help) from None


def _text(token: Token, source: str) -> ast.Text:
    text = _unquoted(token, source)
    if refused := REFUSED_CHARACTER.search(text.value):
        message = f"text cannot hold {code_point(refused[0])}"
        help = "remove it: control characters and direction overrides can garble a display"
        raise BadValue("syntax", message, text.span, help)
    return text


def _name(token: Token, source: str) -> ast.Text:
    name = _text(token, source)
    if len(name.value) > MAX_NAME_LENGTH:
        message = f"a name has at most {MAX_NAME_LENGTH} characters, not {len(name.value)}"
        raise BadValue("too-large", message, name.span)
    return name
