"""RenjuNet's database: XML with lists of rules, players and tournaments, and then the games.

It is parsed as it is read, so memory grows with those lists and not with the games.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from gzip import BadGzipFile, GzipFile
from typing import BinaryIO, cast
from xml.parsers import expat

from tttlang.formats.detect import GZIP, with_head
from tttlang.formats.options import ReadOptions
from tttlang.formats.pos import CELL
from tttlang.formats.transcripts.rule_names import RENJU, STANDARD, take_rule
from tttlang.formats.transcripts.transcript import (
    MAX_MOVES,
    MAX_RECORD_LINE,
    BadRecord,
    Place,
    TooLarge,
    Transcript,
)
from tttlang.game import Point
from tttlang.game.row_numbers import flipped
from tttlang.game.rules import GOMOKU_BOARD
from tttlang.language.diagnostics import Diagnostic, Span, encoding_warning
from tttlang.textio.decoding import BOM, Decoder, codec_named, from_legacy, has_undecoded_bytes

_LISTED = ("rule", "opening", "player", "tournament")
_GOMOKU_RULES = ("7", "11", "28")
_RESULTS = {"1": "B+", "0": "W+", "0.5": "Draw"}
_COLUMNS = "abcdefghijklmnopqrstuvwxyz"
_POINTS = {
    f"{letter}{row}": flipped(Point(x, row), GOMOKU_BOARD)
    for x, letter in enumerate(_COLUMNS, 1)
    for row in range(100)
}
_WORD = re.compile(rf"{CELL}|[^\s,]+")
_GAME = re.compile(r"<game\s")
# The parser is given a line at a time, and each game begins a piece even if all are on one line.
_PIECE = re.compile(r"[^\n][^\n<]*+(?:<(?!game\s)[^\n<]*+)*+\n?|\n")
_INDENT = 100
_MOST_DEPTH = 100


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read the games of a database, which may be gzipped."""
    head, stream = with_head(stream)
    if head.startswith(GZIP):
        stream = cast(BinaryIO, GzipFile(fileobj=stream))
    return _Database(options).games(stream)


def _pieces(stream: BinaryIO) -> Iterator[Place]:
    """Cut a file's text into lines, and before each game. Raises BadRecord for a damaged gzip."""
    number, column, rest = 1, 1, ""

    def place(text: str) -> Place:
        nonlocal number, column
        here = Place(number, text, Span(column, len(text)))
        number, column = (number + 1, 1) if text[-1] == "\n" else (number, column + len(text))
        return here

    try:
        for text in filter(None, Decoder(stream)):
            *whole, rest = _PIECE.findall(rest + text)
            yield from map(place, whole)
            if len(rest) > MAX_RECORD_LINE // 10:
                yield place(rest)
                rest = ""
    except (EOFError, zlib.error, BadGzipFile):
        message = "the gzip archive is cut off or damaged here"
        raise BadRecord(Place(number, "", Span(column, 1)), message) from None
    if rest:
        yield place(rest)


def _shown(piece: Place, start: int = 0, length: int | None = None) -> Place:
    """The place of a stretch of a piece. Far into a line, it has no text to show."""
    column, text = piece.span.column, piece.text.rstrip("\n")
    shown = " " * (column - 1) + text if column <= _INDENT else ""
    return Place(piece.number, shown, Span(column + start, length or max(1, len(text))))


class _Database:
    """Feeds a file to Expat, and makes a transcript of each game that it tells of."""

    def __init__(self, options: ReadOptions) -> None:
        self._code_page = options.encoding
        self._lists: dict[str, dict[str, dict[str, str]]] = {kind: {} for kind in _LISTED}
        self._piece = Place(1, "", Span(1, 1))
        self._game: Transcript | None = None
        self._ready: list[Transcript] = []
        self._warnings: list[Diagnostic] = []
        self._has_warned = self._is_in_games = self._has_root = False
        self._text: list[str] | None = None
        """That of the `move` or `info` which is open."""
        self._text_pieces: list[Place] = []
        self._item_size = self._depth = 0
        self._parser: expat.XMLParserType | None = self._new_parser()
        """None from a fault in a game until the next game."""

    def games(self, stream: BinaryIO) -> Iterator[Transcript]:
        is_blank = True
        for piece in _pieces(stream):
            if is_blank:  # XML allows nothing before its declaration, but people paste it so.
                piece = piece._replace(text=piece.text.lstrip(f"{BOM} \t\n"))
                is_blank = not piece.text
            if (self._game or not self._parser) and _GAME.match(piece.text):
                self._resume()
            if self._parser and piece.text:
                self._feed(self._parser, piece)
            if self._ready:
                yield from self._ready
                self._ready.clear()
        if self._parser and not is_blank:
            try:
                self._parser.Parse(b"", True)
            except expat.ExpatError:
                raise BadRecord(_shown(self._piece), "the file is cut off after this") from None
            yield from self._ready

    def _new_parser(self) -> expat.XMLParserType:
        self._depth = 0
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._take_text
        parser.XmlDeclHandler = self._take_declaration
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        return parser

    def _resume(self) -> None:
        """Begin again at a game. No XML parser goes on after a fault, so this takes a new one."""
        if self._game:
            self._fail(self._game.place.error("this game has no closing </game>"))
        self._parser = self._new_parser()
        self._parser.Parse(b"<database><games>")

    def _feed(self, parser: expat.XMLParserType, piece: Place) -> None:
        if has_undecoded_bytes(piece.text):
            named = self._code_page and from_legacy(piece.text, self._code_page)
            fits = named and "\ufffd" not in named
            piece = piece._replace(text=from_legacy(piece.text, self._code_page if fits else None))
            if not (fits or self._has_warned):
                self._warnings.append(encoding_warning(piece.number, _shown(piece).text))
                self._has_warned = True
        self._piece = piece
        self._item_size += len(piece.text)
        try:
            if self._item_size > MAX_RECORD_LINE:
                raise TooLarge(f"an entry of a database has at most {MAX_RECORD_LINE:,} characters")
            parser.Parse(piece.text.encode(errors="surrogatepass"))
        except (expat.ExpatError, TooLarge) as error:
            if isinstance(error, TooLarge):
                fault = error.at(_shown(piece))
            else:
                fault = BadRecord(
                    _shown(piece), f"this is not XML: {expat.ErrorString(error.code)}"
                )
            if not self._is_in_games:
                raise fault from None
            self._fail(fault.diagnostic)

    def _fail(self, fault: Diagnostic) -> None:
        """Give up the game that is being read."""
        self._ready.append(Transcript(_shown(self._piece), fault=fault))
        self._parser = self._game = self._text = None
        self._item_size = 0

    def _take_declaration(self, version: str, encoding: str | None, standalone: int) -> None:
        if (codec := codec_named((encoding or "utf-8").lower())) != "utf-8":
            self._code_page = codec or self._code_page

    def _refuse_entity(self, *_: object) -> None:
        raise BadRecord(_shown(self._piece), "entities of a file's own are not read")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > _MOST_DEPTH:
            raise TooLarge(f"elements nest at most {_MOST_DEPTH} deep")
        if self._game:
            if name in ("move", "info"):
                self._text, self._text_pieces = [], []
        elif not self._has_root and name != "database":
            help = "its first element is <database>"
            raise BadRecord(_shown(self._piece), "this is not a RenjuNet database", help)
        elif name == "game":
            self._item_size, self._is_in_games = 0, True
            self._game = self._new_game(attributes)
        elif name in self._lists and "id" in attributes:
            self._item_size = 0
            self._lists[name][attributes["id"]] = attributes
        else:
            self._has_root = True
            self._is_in_games |= name == "games"

    def _take_text(self, text: str) -> None:
        if self._text is not None:
            self._text.append(text)
            if not self._text_pieces or self._text_pieces[-1] is not self._piece:
                self._text_pieces.append(self._piece)

    def _end(self, name: str) -> None:
        self._depth -= 1
        game = self._game
        if not game:
            self._is_in_games &= name != "games"
        elif name == "game":
            self._ready.append(game)
            self._game = None
        elif name in ("move", "info") and self._text is not None:
            text, self._text = "".join(self._text).strip(), None
            if name == "move":
                _take_moves(game, text, self._text_pieces)
            elif text:
                game.main_line.add_note(0, game.as_note(text, game.place))

    @cached_property
    def _names(self) -> dict[str, str]:
        """Each player's name. Namesakes get their ids, or they would count as one player."""
        names = {
            key: " ".join(f"{player.get('name', '')} {player.get('surname', '')}".split())
            for key, player in self._lists["player"].items()
        }
        uses = Counter(names.values())
        return {key: name + f" (id {key})" * (uses[name] > 1) for key, name in names.items()}

    def _new_game(self, given: dict[str, str]) -> Transcript:
        place = _shown(self._piece)
        game = Transcript(place, (GOMOKU_BOARD.width, GOMOKU_BOARD.height), warnings=self._warnings)
        self._warnings = []

        def listed(kind: str, key: str | None) -> dict[str, str]:
            if key and key != "0" and key not in self._lists[kind]:
                game.warn(place, "bad-record", f"the database lists no {kind} {key:.20} above")
            return self._lists[kind].get(key or "", {})

        for player, colour in enumerate(("black", "white"), 1):
            if listed("player", key := given.get(colour, "")) and (name := self._names.get(key)):
                game.set_name(player, name.strip(), place)
        tournament = listed("tournament", given.get("tournament"))
        rule = given.get("rule") or tournament.get("rule", "")
        rule_name = self._lists["rule"].get(rule, {}).get("name", "")
        _take_rule(game, rule, rule_name)
        score = given.get("bresult", "").strip()
        result = _RESULTS.get(score.replace(",", ".").removesuffix(".0"), "")
        if score and not result:
            game.fault = place.error("this game's bresult is not 1, 0.5 or 0")
        tags = {
            "event": tournament.get("name"),
            "date": _date(tournament),
            "round": given.get("round"),
            "rules": rule_name,
            "opening": self._lists["opening"].get(given.get("opening", ""), {}).get("name"),
            "result": result,
            "swap": given.get("swap"),
            "alt": given.get("alt"),
            "id": given.get("id"),
        }
        for key, value in tags.items():
            if value:
                game.set_tag(key, value, place)
        if given.get("btime", "").strip("0") or given.get("wtime", "").strip("0"):
            game.omitted.add("the players' times")
        return game


def _take_rule(game: Transcript, key: str, name: str) -> None:
    """Give a game its rule. RenjuNet's gomoku is exactly five, and its other rules are renju."""
    if name:
        take_rule(game, name, game.place)
    if key in _GOMOKU_RULES or "gomoku" in name.lower():
        game.stated, game.unknown_rule = game.stated or STANDARD, None
    elif not game.stated:
        game.stated = RENJU
        if key != "1":
            game.unknown_rule = name or key or "?", game.place


def _date(tournament: dict[str, str]) -> str:
    """A tournament's first day, or as much of that as is known."""
    year, month = tournament.get("year", ""), tournament.get("month", "")
    day = tournament.get("start", "")
    if not day.strip("0-"):
        day = f"{year}-{month:0>2}" if year.strip("0") else ""
    return day.partition("-00")[0]


def _take_moves(game: Transcript, text: str, pieces: list[Place]) -> None:
    words = text.split(maxsplit=MAX_MOVES)
    try:
        points = [_POINTS[word] for word in words]
    except KeyError:  # Capitals, commas, or something that is no move.
        words = [found[0] for found in _WORD.finditer(text)][:MAX_MOVES]
        points = []
        for word, place in zip(words, _places(words, pieces), strict=True):
            if word.lower() not in _POINTS:
                game.fault = place.error("this is not a move", "moves are cells, as in h8 h9 j10")
                break
            points.append(_POINTS[word.lower()])
    game.main_line.extend((), points, _places(words[: len(points)], pieces))


def _places(words: list[str], pieces: list[Place]) -> Iterator[Place]:
    """Find each word in the pieces that it came from. This runs only for a message."""
    index, start = 0, max(0, pieces[0].text.find("<move")) if pieces else 0
    for word in words:
        while (found := pieces[index].text.find(word, start)) < 0 and index + 1 < len(pieces):
            index, start = index + 1, 0
        start = found + len(word) if found >= 0 else len(pieces[index].text)
        yield _shown(pieces[index], max(found, 0), len(word))
