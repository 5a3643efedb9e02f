"""SGF, game type 4.

What SGF has no property for goes into private ones, which other programs keep or ignore: XS the
signs, XR the player who resigned, and XT[key:value] the other tags. XD repeats an RE that only
says what the moves show, so that it does not come back as a tag.
"""

import re
import string
from collections.abc import Iterator

from sgfmill import sgf_grammar

from tttlang.formats import losses, sgf_syntax
from tttlang.formats.sgf_syntax import Item
from tttlang.formats.transcript import GOMOKU_LENGTH, BadRecord, CannotHold, Transcript
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.text import PLAIN_SPACES
from tttlang.game.values import Point, default_name
from tttlang.interpreter.interpreter import MAX_TAGS
from tttlang.language.lines import LineReader

_LETTERS = string.ascii_lowercase + string.ascii_uppercase
_COLOURS = {"B": 1, "W": 2}
_TAGS = {
    "DT": "date",
    "EV": "event",
    "RO": "round",
    "PC": "place",
    "GN": "title",
    "GC": "description",
    "ON": "opening",
    "RE": "result",
    "TE": "termination",
    "TM": "time",
    "BR": "black_rank",
    "WR": "white_rank",
    "AN": "annotator",
    "SO": "source",
    "US": "user",
    "CP": "copyright",
}
# The standard gives TE to a good move. Only c-gomoku-cli uses it for why a game ended.
_WRITTEN_TAGS = {key: name for name, key in _TAGS.items() if name != "TE"}
_READ = ("GM", "SZ", "RU", "PB", "PW", "PL", "XS", "XR", "XT", "XD")
_NEED_NO_KEEPING = ("FF", "CA", "AP", "ST")
# Real gomoku files also claim game type 1 (go) or 5.
_GAME_TYPES = ("4", "1", "5")
_NAMED_RULES = {"0": False, "freestyle": False, "1": True, "standard": True}
_NUMBERED_VARIANTS = {"4": "renju", "8": "caro", "9": "caro"}


def read(lines: LineReader) -> Iterator[Transcript]:
    lines.charset_of = sgf_syntax.declared_charset
    game = None
    try:
        for item in sgf_syntax.main_lines(lines):
            if item.name == sgf_syntax.OPEN:
                game = Transcript(item.place)
            elif game and item.name == sgf_syntax.CLOSE:
                yield game
                game = None
            elif game and not game.fault:
                try:
                    _take(game, item)
                except BadRecord as error:
                    game.fault = error.diagnostic
    except BadRecord as error:
        if game is None:
            raise
        game.fault = game.fault or error.diagnostic
        yield game


def _take(game: Transcript, item: Item) -> None:
    name, raw, place = item
    if name in _COLOURS:
        if not game.moves:
            game.first_player = _COLOURS[name]
        game.add_move(_point(game, item), place, _COLOURS[name])
        return
    if name in ("AB", "AW", "AE"):
        raise BadRecord(place, f"{name} sets stones with no order of play, so this is no game")
    if name not in _TAGS and name not in _READ:
        if name not in _NEED_NO_KEEPING:
            kinds = {"C": "comments", sgf_syntax.VARIATION: "variations"}
            game.omitted.add(kinds.get(name, "other SGF properties"))
        return
    value = _text(raw.encode("utf-8", "replace"))
    word = value.strip()
    if name == "GM" and word not in _GAME_TYPES:
        raise BadRecord(place, "this is a record of another game", "gomoku is GM[4]")
    if name == "SZ":
        if not (size := re.fullmatch(r"([0-9]{1,9})(?:\s*:\s*([0-9]{1,9}))?", word)):
            raise BadRecord(place, "this is not a size", "write SZ[15], or SZ[width:height]")
        game.size = int(size[1]), int(size[2] or size[1])
    elif name == "RU":
        game.rule = _stated_rule(word)
        if game.rule is None:
            game.variant = _NUMBERED_VARIANTS.get(word, word)
            game.tags["rules"] = value
    elif name in ("PB", "PW"):
        game.names[_COLOURS[name[1]]] = value
    elif name == "PL" and not game.moves:
        game.first_player = _COLOURS.get(word.upper(), 1)
    elif name == "XS" and len(game.signs) < 2:
        game.signs[len(game.signs) + 1] = value
    elif name == "XR" and word in ("1", "2"):
        game.resigned = int(word)
    elif name == "XD" and game.tags.get("result") == value:
        del game.tags["result"]
    elif name == "XT" and len(game.tags) <= MAX_TAGS:
        key, text = sgf_grammar.parse_compose(raw.encode("utf-8", "replace"))
        game.tags[_text(key)] = _text(text or b"")
    elif name in _TAGS and not (name == "TE" and word.isdigit()):
        game.tags[_TAGS[name]] = word if "\n" in raw else value


def _text(escaped: bytes) -> str:
    text: str = sgf_grammar.simpletext_value(escaped).decode()
    return text.translate(PLAIN_SPACES)


def _point(game: Transcript, item: Item) -> Point:
    letters = item.value.strip()
    if not letters:
        raise BadRecord(item.place, "this move is a pass, which the rules do not allow")
    if len(letters) != 2 or not all(letter in _LETTERS for letter in letters):
        raise BadRecord(item.place, "this is not a point", "a point is two letters, as in B[hh]")
    if max(game.size or (0,)) <= len(string.ascii_lowercase):
        letters = letters.lower()
    return Point(_LETTERS.index(letters[0]) + 1, _LETTERS.index(letters[1]) + 1)


def _stated_rule(words: str) -> tuple[int, bool] | None:
    if words.lower() in _NAMED_RULES:
        return GOMOKU_LENGTH, _NAMED_RULES[words.lower()]
    found = re.fullmatch(r"(exactly )?([0-9]{1,3}) in a row", words.lower())
    return (int(found[2]), bool(found[1])) if found else None


def _result_of(game: Game) -> str | None:
    """The RE value that says what the game itself shows."""
    if game.outcome is None:
        return None
    if game.winner is None:
        return "0"
    return f"{'BW'[game.number_of(game.winner) - 1]}+{'R' if game.outcome.resigned else ''}"


def write(record: Record) -> tuple[str, set[str]]:
    game, tags = record.game, dict(record.tags)
    board = game.board
    losses.require_two_players(game)
    if max(board.width, board.height) > len(_LETTERS):
        raise CannotHold(f"its board is {board}, and a side in SGF is {len(_LETTERS)} at most")
    size = str(board.width) if board.width == board.height else f"{board.width}:{board.height}"
    root = {
        "FF": ["4"],
        "GM": ["4"],
        "CA": ["UTF-8"],
        "SZ": [size],
        "RU": [_rule_words(game, tags)],
    }
    for number, player in enumerate(game.players, 1):
        if player.name != default_name(number):
            root[f"P{'BW'[number - 1]}"] = [player.name]
    if game.first_player != game.players[0]:
        root["PL"] = ["W"]
    if "result" not in tags and (result := _result_of(game)):
        root["RE"] = root["XD"] = [result]
    if game.outcome and game.outcome.resigned:
        root["XR"] = [str(game.number_of(game.outcome.resigned))]
    if losses.has_own_signs(game):
        root["XS"] = [player.sign for player in game.players]
    root |= {name: [tags.pop(key)] for key, name in _WRITTEN_TAGS.items() if key in tags}

    nodes = [{name: [sgf_grammar.escape_text(v.encode()) for v in vs] for name, vs in root.items()}]
    if tags:
        escaped = ([sgf_grammar.escape_text(part.encode()) for part in tag] for tag in tags.items())
        nodes[0]["XT"] = [sgf_grammar.compose(*parts) for parts in escaped]
    for player, (x, y) in game.choices:
        colour = "B" if player is game.players[0] else "W"
        nodes.append({colour: [(_LETTERS[x - 1] + _LETTERS[y - 1]).encode()]})
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = nodes
    return sgf_grammar.serialise_game_tree(tree).decode(), set()


def _rule_words(game: Game, tags: dict[str, str]) -> str:
    """The value of RU. A `rules` tag is taken out of `tags` if RU can be left to it."""
    if game.win_length != GOMOKU_LENGTH:
        return f"{'exactly ' if game.exact else ''}{game.win_length} in a row"
    if game.exact:
        return "Standard"
    if tags.get("rules", "").lower().startswith(("gomoku", "renju", "soosyrv")):
        return tags.pop("rules")
    return "Freestyle"
