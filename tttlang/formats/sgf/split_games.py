"""Cuts an SGF file into its games, and decodes each.

The two cannot be done apart. In Shift-JIS, GBK and Big5 a character's second byte can be `\\` or
`]`, so where a game ends depends on its encoding, which it may name anywhere or not at all. A game
that is not UTF-8 is therefore scanned once for each way of pairing bytes. A wrong way gives itself
away: it leaves a `]` outside any value, or swallows the next property's `[` into a value.

sgfmill's parser is not used for this: it holds the whole file and gives no line numbers.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import accumulate
from typing import BinaryIO, NamedTuple

from tttlang.formats.transcripts.transcript import BadRecord, Place
from tttlang.language.diagnostics import Diagnostic, Span, encoding_warning
from tttlang.textio.decoding import (
    BOM,
    Decoder,
    can_decode,
    codec_named,
    from_legacy,
    has_undecoded_bytes,
)

MAX_GAME_BYTES = 50_000_000
# The bytes that begin a character of two, in each way of pairing.
_SINGLE, _JAPANESE, _CHINESE = b"", rb"\x81-\x9f\xe0-\xfc", rb"\x81-\xfe"
_PAIRINGS = {"cp932": _JAPANESE, "gb18030": _CHINESE, "cp950": _CHINESE, "cp949": _CHINESE}
_NAMES = {"cp932": "Shift-JIS", "gb18030": "GBK", "cp950": "Big5"}
_GAME_START = re.compile(rb"\(\s*+(;|\Z)")
_CHARSET = re.compile(rb"(?<![A-Za-z])CA\s*\[\s*([-\w]{1,30})\s*\]")
_STRAY_MOVE = re.compile(r";\s*[BW]\[[A-Za-z]{2}\]")


class GameText:
    """One game, from its `(` to its `)`, or a stretch of text between games."""

    def __init__(self, text: str, line: int, before: str) -> None:
        """`before` is what precedes it on its first line."""
        self.text = text
        self.warnings: list[Diagnostic] = []
        self._line, self._before = line, before

    def place(self, start: int, end: int) -> Place:
        """Where this stretch of the text stands in the file."""
        index = bisect_right(self._starts, start) - 1 if start else 0
        text = self._lines[index] if start else self._before + self.text.partition("\n")[0]
        column = start - self._starts[index] if start else len(self._before)
        length = max(1, min(end - start, len(text) - column))
        return Place(self._line + index, text, Span(column + 1, length))

    @cached_property
    def _lines(self) -> list[str]:
        return (self._before + self.text).split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        lengths = (len(line) + 1 for line in self._lines)
        return list(accumulate(lengths, initial=-len(self._before)))


class _Scan(NamedTuple):
    """Where a game ends under one pairing of bytes, and the signs that the pairing is wrong."""

    end: int
    is_broken: bool
    swallowed: int


def game_texts(stream: BinaryIO, code_page: str | None = None) -> Iterator[GameText]:
    """Give the decoded text of each game in an SGF file.

    What stands before, between and after the games is passed over, as other programs do.
    `code_page` is for a game that is not UTF-8 and names no encoding.
    """
    file = _SgfStream(stream, code_page)
    game, first_word = None, None
    warnings: list[Diagnostic] = []
    while True:
        for skipped in file.skip_to_game():
            if not game and not first_word and (word := re.search(rf"[^\s{BOM}]+", skipped.text)):
                first_word = skipped.place(*word.span())
            if not warnings and (move := _STRAY_MOVE.search(skipped.text)):
                message = "this move stands outside any game, and is skipped"
                place = skipped.place(*move.span())
                warnings.append(place.warning("outside-game", message, "look for a stray )"))
        if game:
            game.warnings += warnings
            warnings = []
            yield game
        if file.is_at_end:
            break
        game = file.take_game()
    if first_word and not game:
        help = "an SGF game begins with (; as in (;GM[4]SZ[15];B[hh])"
        raise BadRecord(first_word, "this is not SGF", help)


class _SgfStream:
    """Reads an SGF file a game at a time, and holds little more than that game."""

    def __init__(self, stream: BinaryIO, code_page: str | None) -> None:
        self._decoder, self._code_page = Decoder(stream), code_page
        self._pieces = iter(self._decoder)
        self._data, self._at = b"", 0
        self._line, self._before = 1, ""
        self._charset: str | None = None
        """What the latest CA named. A game without one follows the game before it."""
        self._is_marked_unicode = False
        self._has_warned = False

    @property
    def is_at_end(self) -> bool:
        return self._at == len(self._data)

    def skip_to_game(self) -> Iterator[GameText]:
        while True:
            found = _GAME_START.search(self._data, self._at)
            end = found.start() if found else len(self._data)
            yield self._take(self._data[self._at : end].decode("utf-8", "replace"), end)
            if (found and found[1]) or not self._read_more():
                return

    def take_game(self) -> GameText:
        data = self._bytes(self._scan(_SINGLE, gives_up=True))
        text = data.decode("utf-8", "surrogateescape")
        if has_undecoded_bytes(text):
            return self._take_legacy()
        declared = _declared(data)
        self._charset = declared or self._charset
        if not (text.isascii() or self._is_marked_unicode or _is_truly_utf8(text, data, declared)):
            text = data.decode(self._charset or "utf-8")
        return self._take(text, self._at + len(data))

    def _take_legacy(self) -> GameText:
        """Take a game that is not UTF-8, in the encoding that it names or that fits it best."""
        # A wrong pairing can run on to the file's end, so at first each gives up at a doubt.
        for gives_up in (True, False):
            scans = {each: self._scan(each, gives_up) for each in (_SINGLE, _JAPANESE, _CHINESE)}
            best = min(scans.values(), key=lambda scan: scan[1:])
            if not best.is_broken:
                break
        sound = [leads for leads, scan in scans.items() if scan[1:] == best[1:]]
        data = self._bytes(best)
        self._charset = _declared(data) or self._charset
        declared = None if self._charset == "utf-8" else self._charset
        if not declared and self._code_page and can_decode(data, self._code_page):
            declared = self._code_page
        charset = declared or _guessed(data, sound)
        leads = _PAIRINGS.get(charset or "", _SINGLE)
        if leads in sound:
            data = self._bytes(scans[leads])
        end = self._at + len(data)
        if leads and leads not in sound:
            # Its writer escaped bytes, not characters, so some backslashes stand inside one.
            data = re.sub(rb"(?s)\\.|([%s])\\?(.)" % leads, _without_escape, data)
        if charset:
            text = data.decode(charset, "replace")
        else:
            lines = data.decode("utf-8", "surrogateescape").split("\n")
            text = "\n".join(map(from_legacy, lines))
        game = self._take(text, end)
        if not (declared or self._has_warned):
            self._has_warned = True
            game.warnings.append(_encoding_warning(game, charset))
        return game

    def _scan(self, leads: bytes, gives_up: bool) -> _Scan:
        """Finds the game's end, counted from its start, with bytes paired in this way."""
        while True:
            depth, is_broken, swallowed = 0, False, 0
            for found in _delimiters(leads).finditer(self._data, self._at):
                if mark := found[1]:
                    depth += (mark == b"(") - (mark == b")")
                    is_broken |= mark == b"]"
                    if depth == 0:
                        return _Scan(found.end() - self._at, is_broken, swallowed)
                elif found[2] and b"[" in found[2]:
                    swallowed += found[2].count(b"[")
                    if gives_up and found[0].endswith(b"]") and not can_decode(found[2], "utf-8"):
                        return _Scan(found.end() - self._at, True, swallowed)
            size = len(self._data) - self._at
            if size > MAX_GAME_BYTES:
                message = f"this game is over {MAX_GAME_BYTES:,} bytes long, or lacks its closing )"
                raise BadRecord(Place.whole_line(self._line, ""), message, code="too-large")
            if not self._read_more():
                return _Scan(size, True, swallowed)

    def _bytes(self, scan: _Scan) -> bytes:
        return self._data[self._at : self._at + scan.end]

    def _take(self, text: str, end: int) -> GameText:
        taken = GameText(text, self._line, self._before)
        _, newline, last = text.rpartition("\n")
        self._line += text.count("\n")
        # A diagnostic shows little of what comes before its culprit, so a long line is let go.
        self._before = (last if newline else self._before + last).removeprefix(BOM)[-10_000:]
        self._at = end
        return taken

    def _read_more(self) -> bool:
        """Read on, and return False at the end of the file.

        It at least doubles what is held, so that scanning a long game anew costs little.
        """
        kept = self._data[self._at :]
        pieces, size = [kept], 0
        for piece in self._pieces:
            is_utf16 = not self._decoder.is_utf8
            self._is_marked_unicode |= is_utf16 or (not self._data and piece.startswith(BOM))
            pieces.append(piece.encode("utf-8", "replace" if is_utf16 else "surrogateescape"))
            size += len(pieces[-1])
            if size > len(kept):
                break
        self._data, self._at = b"".join(pieces), 0
        return size > 0


@cache
def _delimiters(leads: bytes) -> re.Pattern[bytes]:
    """Passes over plain values to the next bracket, or the next value that needs a closer look."""
    pair = rb"[%s][\x40-\xfe]|" % leads if leads else b""
    plain = rb"[^][()]*+(?:\[[^][\\%s]*+\][^][()]*+)*+" % leads
    value = rb"(?:%s\\(?:%s.)|[^]\\])*+" % (pair, pair)
    return re.compile(rb"(?s)%s(?:([]()])|\[(%s)\]?|\Z)" % (plain, value))


def _without_escape(found: re.Match[bytes]) -> bytes:
    return found[1] + found[2] if found[1] else found[0]


def _declared(data: bytes) -> str | None:
    found = _CHARSET.search(data)
    return codec_named(found[1].decode().lower()) if found else None


def _is_truly_utf8(text: str, data: bytes, declared: str | None) -> bool:
    """Return whether a game that decodes as UTF-8 is that, whatever its CA says.

    A short name in GBK can pass for UTF-8 too. It then reads as letters of two bytes, where real
    Chinese or Japanese in UTF-8 has three.
    """
    return (
        declared not in _PAIRINGS or max(text) >= "\u0800" or not can_decode(data, declared or "")
    )


def _guessed(data: bytes, sound: list[bytes]) -> str | None:
    """Return the likeliest codec for a game that names none, or None for Windows-1252."""
    if _SINGLE in sound:
        # In GB2312 both bytes of a character are high, which accented Latin letters seldom are.
        return "gb18030" if can_decode(data, "gb2312") else None
    candidates = [name for name, leads in _PAIRINGS.items() if leads in sound and name in _NAMES]
    return next((name for name in candidates if can_decode(data, name)), candidates[0])


def _encoding_warning(game: GameText, charset: str | None) -> Diagnostic:
    first = next((at for at, character in enumerate(game.text) if not character.isascii()), 0)
    place = game.place(first, first + 1)
    help = "name its encoding, as in CA[Shift_JIS], or save it as UTF-8"
    if charset is None:
        return encoding_warning(place.number, place.text)._replace(help=help)
    message = f"this game is not UTF-8, and was read as {_NAMES[charset]}"
    return place.warning("encoding", message, help)
