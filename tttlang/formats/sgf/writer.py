"""Writes games as SGF, with their notes and variations."""

import re
from contextlib import suppress
from datetime import datetime

from sgfmill import sgf_grammar

from tttlang.formats.options import ReadOptions
from tttlang.formats.sgf import properties as sgf
from tttlang.formats.writer import CannotHold, Writer, has_own_signs, require_two_players
from tttlang.game import Choice, Game, Move, Player, Point, Record
from tttlang.game.result_tags import colours, contradicts
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.values import default_name

# The standard gives TE to a good move. Only c-gomoku-cli uses it for why a game ended.
_WRITTEN_TAGS = {key: name for name, key in sgf.TAGS.items() if name not in ("TE", "DT")}
_SGF_DATES = re.compile(r"[0-9]{4}(-[0-9]{2}){0,2}(,[0-9]{2,4}(-[0-9]{2}){0,2})*")
_YEAR_FIRST = re.compile(r"([0-9]{4})\s*[-./年]\s*([0-9]{1,2})\s*[-./月]\s*([0-9]{1,2})(?![0-9])")
# 01/02/2026 is left out, because it means two days.
_DATE_FORMS = ("%Y %m %d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")


class SgfWriter(Writer):
    """Writes each game as one tree of an SGF collection."""

    def text(self, record: Record) -> str:
        """The game's tree. Raises CannotHold for more than two players, or too large a board."""
        game = record.game
        require_two_players(game)
        if max(game.board.width, game.board.height) > len(sgf.LETTERS):
            most = len(sgf.LETTERS)
            raise CannotHold(f"its board is {game.board}, and a side in SGF is {most} at most")
        black = colours(game)[0]
        root = sorted(_root(record).items(), key=lambda each: (each[0] != "FF", each[0]))
        pieces = [b"(", b";", *(_property(name, values) for name, values in root)]
        if record.has_annotated_moves:
            pieces += _line(record.moves, black)
        else:
            pieces += (piece for choice in game.choices for piece in _node(choice, black))
        text: str = sgf_grammar.block_format([*pieces, b")", b"\n"]).decode()
        return text


def _line(moves: tuple[Move, ...], black: Player) -> list[bytes]:
    """The pieces of a line of moves, with its variations.

    At a move with variations the tree forks, and the line itself goes on in the first child. So the
    variations come after the rest of the line, those of the last fork first.
    """
    pieces = []
    for move in moves:
        pieces += [b"("] * bool(move.variations) + _node(move.choice, black)
        if move.note is not None:
            pieces.append(_property("C", [_escaped(move.note)]))
    for move in reversed(moves):
        pieces += [b")"] * bool(move.variations)
        for variation in move.variations:
            line = _line(variation, black)
            # SGF has no fork before a child's first node, so such variations become siblings.
            pieces += line if variation[0].variations else [b"(", *line, b")"]
    return pieces


def _node(choice: Choice, black: Player) -> list[bytes]:
    colour = "B" if choice.player.sign == black.sign else "W"
    return [b";", f"{colour}[{_letters(choice.point)}]".encode()]


def _property(name: str, values: list[bytes]) -> bytes:
    return b"%s[%s]" % (name.encode(), b"][".join(values))


def _root(record: Record) -> dict[str, list[bytes]]:
    """The properties of a game's first node, with their values escaped."""
    game, tags = record.game, dict(record.tags)
    board, black = game.board, colours(game)[0]
    size = str(board.width) if board.width == board.height else f"{board.width}:{board.height}"
    root = {"FF": ["4"], "GM": ["4"], "CA": ["UTF-8"], "SZ": [size]} | _rule(game, tags)
    for colour, player in zip("BW", colours(game), strict=True):
        if player.name != default_name(game.number_of(player)):
            root[f"P{colour}"] = [player.name]
        if stones := [_letters(point) for owner, point in game.position if owner == player]:
            root[f"A{colour}"] = stones
    if game.position or game.first_player != black:
        root["PL"] = ["B" if game.first_player == black else "W"]
    if black != game.players[0]:
        root["XB"] = ["2"]
    if record.note is not None:
        root["C"] = [record.note]
    is_untrue = contradicts(game, tags)
    if (is_untrue or not tags.get("result")) and (result := _result_of(game)):
        root["RE"] = root["XD"] = [result]
    if game.outcome and game.outcome.resigned:
        root["XR"] = [str(game.number_of(game.outcome.resigned))]
    if has_own_signs(game):
        root["XS"] = [player.sign for player in game.players]
    if date := _iso_date(tags.get("date", "")):
        root["DT"] = [tags.pop("date") if date == tags["date"] else date]
    # Other programs believe RE, so a result that the moves contradict is kept only as our own tag.
    told = (key for key in _WRITTEN_TAGS if tags.get(key) and not (is_untrue and key == "result"))
    root |= {_WRITTEN_TAGS[key]: [tags.pop(key)] for key in told}

    node = {name: list(map(_escaped, values)) for name, values in root.items()}
    if tags:
        node["XT"] = [sgf_grammar.compose(*map(_escaped, tag)) for tag in tags.items()]
    return node


def _rule(game: Game, tags: dict[str, str]) -> dict[str, list[str]]:
    """The properties that state the rule. A `rules` tag that can serve as RU leaves `tags`."""
    if game.variant:
        return {"RU": [f"{sgf.VARIANT}{game.rules}"], "XV": list(game.variant)}
    own = ReadOptions(win_length=game.win_length, exact=game.exact, rule=game.rule)
    tagged = tags.get("rules", "")
    is_gomoku = own == sgf.FREESTYLE and tagged.lower().startswith("gomoku")
    if is_gomoku or (game.rule and sgf.named_rule(tagged) == own):
        return {"RU": [tags.pop("rules")]}
    if game.rule:
        name = "9" if game.exact else game.rule.title()
        return {"RU": [name], "XU": [name]}
    if game.win_length != GOMOKU_LENGTH:
        return {"RU": [f"{'exactly ' if game.exact else ''}{game.win_length} in a row"]}
    return {"RU": ["Standard" if game.exact else "Freestyle"]}


def _result_of(game: Game) -> str | None:
    """The RE value that says what the game itself shows."""
    if game.outcome is None:
        return None
    if game.winner is None:
        return "0"
    return f"{'BW'[colours(game).index(game.winner)]}+{'R' if game.outcome.resigned else ''}"


def _iso_date(text: str) -> str | None:
    """A date in the form that DT needs, or None if the text is no certain date."""
    if not text or _SGF_DATES.fullmatch(text):
        return text
    if found := _YEAR_FIRST.match(text.strip()):
        text = " ".join(found.groups())
    for form in _DATE_FORMS:
        with suppress(ValueError):
            return datetime.strptime(text.strip(), form).date().isoformat()
    return None


def _letters(point: Point) -> str:
    return sgf.LETTERS[point.x - 1] + sgf.LETTERS[point.y - 1]


def _escaped(text: str) -> bytes:
    escaped: bytes = sgf_grammar.escape_text(text.encode())
    return escaped
