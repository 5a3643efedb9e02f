"""Finds the main line of each game in an SGF file, with the place of every property.

sgfmill's parser is not used for this step: it holds the whole file, gives no line numbers, and
skips in silence whatever stands between games. Nesting is only counted, so it has no limit.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tttlang.formats.transcript import MAX_RECORD_LINE, BadRecord, Place
from tttlang.language.diagnostics import Span
from tttlang.language.lines import LineReader

_INSIDE = r"([^\\\]]*+(?:\\.[^\\\]]*+)*+\\?)(\])?"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z0-9]++)\s*+(?:\[{_INSIDE})?|\[{_INSIDE}|(\S))")
_REST_OF_VALUE = re.compile(_INSIDE)
_CHARSET = re.compile(r"(?<![A-Za-z])CA\[([-\w]{1,30})\]", re.A)

OPEN, CLOSE, VARIATION = "(", ")", "variation"


class Item(NamedTuple):
    """One value of a property, still escaped; or OPEN, CLOSE or VARIATION, with no value."""

    name: str
    value: str
    place: Place


def main_lines(lines: LineReader) -> Iterator[Item]:
    depth = 0
    on_main_line = expects_node = False
    for item in _tokens(lines):
        if depth == 0 and item.name != OPEN:
            help = "an SGF game begins with (; as in (;GM[4]SZ[15];B[hh])"
            raise BadRecord(item.place, "this is not SGF", help)
        if expects_node and item.name != ";":
            raise BadRecord(item.place, "this is not SGF: a ; must follow (")
        expects_node = item.name == OPEN
        if item.name == OPEN:
            depth += 1
            if depth == 1:
                on_main_line, opening = True, item.place
                yield item
            elif not on_main_line:
                yield item._replace(name=VARIATION)
        elif item.name == CLOSE:
            depth -= 1
            on_main_line = False
            if depth == 0:
                yield item
        elif on_main_line and item.name != ";":
            yield item
    if depth:
        help = f"the game that opens on line {opening.number} has no closing )"
        raise BadRecord(item.place, "the file is cut off after this", help)


def _tokens(lines: LineReader) -> Iterator[Item]:
    name: Item | None = None
    has_value = False
    unclosed: Item | None = None
    pieces: list[str] = []
    size = 0
    for number, text in enumerate(lines, 1):
        start = 0
        if unclosed and (rest := _REST_OF_VALUE.match(text)):
            pieces.append(rest[1])
            size += len(rest[1]) + 50
            if size > MAX_RECORD_LINE:
                raise BadRecord(unclosed.place, "this value is too long, or lacks its closing ]")
            if not rest[2]:
                continue
            yield unclosed._replace(value="\n".join(pieces))
            unclosed, start = None, rest.end()
        while token := _TOKEN.match(text, start):
            mark, word, value, closed, next_value, next_closed, stray = token.groups()
            start = token.end()
            length = len(token[0].lstrip())
            place = Place(number, text, Span(start - length + 1, length))
            if name and not has_value and next_value is None:
                raise BadRecord(name.place, "this is not SGF: a [value] must follow")
            if stray:
                raise BadRecord(place, "this is not SGF")
            if mark:
                name = None
                yield Item(mark, "", place)
                continue
            if word:
                name, has_value = Item(_property_name(word), "", place), False
            elif name is None:
                raise BadRecord(place, "this value belongs to no property")
            else:
                value, closed = next_value, next_closed
            if value is None:
                # Lets a word outside any game be refused as such, before its value is missed.
                yield Item(";", "", place)
            else:
                has_value = True
                if closed:
                    yield Item(name.name, value, place)
                else:
                    unclosed, pieces, size = Item(name.name, "", place), [value], 0
    if pending := unclosed or (None if has_value else name):
        raise BadRecord(pending.place, "the file is cut off here, or is not SGF")


def _property_name(word: str) -> str:
    # Old versions of the format pad names with small letters: AddBlack is AB.
    return word.upper() if word.isupper() or len(word) <= 2 else re.sub("[a-z]", "", word)


def declared_charset(line: str) -> str | None:
    """The encoding that the line's CA names: None without one, "" if it cannot be the true one."""
    found = _CHARSET.search(line) if "CA[" in line else None
    if not found:
        return None
    charset = {"gb2312": "gb18030", "gbk": "gb18030"}.get(found[1].lower(), found[1].lower())
    try:
        keeps_ascii = b"(;[]\\\\+".decode(charset, "replace") == "(;[]\\\\+"
    except (LookupError, ValueError):
        keeps_ascii = False
    return charset if keeps_ascii and not charset.startswith("utf") else ""
