"""Tells from the start of a file what kind it is, where its name does not or cannot."""

import io
import os
import re
from typing import BinaryIO, cast

from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import (
    FORMATS,
    MOVE_LIST,
    OWN_FORMATS,
    RETURN_GAME,
    SCRIPT,
    SHARED_EXTENSIONS,
    extension,
)
from tttlang.game.values import MIN_PLAYERS
from tttlang.language.named_games import NAMES
from tttlang.textio.decoding import head_text, read_some, unify_newlines
from tttlang.textio.errors import Unreadable

GZIP, RENLIB = b"\x1f\x8b", b"\xffRenLib\xff"
OLD_RENLIB = b"\x78"
"""The oldest libraries have no header, and begin with the move h8."""
_HEAD = 1 << 16
_AS_TEXT = "save it as plain text (UTF-8)"
_SIGNATURES = {
    b"{\\rtf": f"an RTF document; {_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"a Word or other Office document; {_AS_TEXT}",
    b"%PDF-": "a PDF document; copy its text into a plain text file",
    b"PK\x03\x04": "a zip archive; unpack it, and give the files or their folder",
    GZIP: "a gzip archive; unpack it first",
}
_OTHER_EXTENSIONS = {
    "docx": f"a Word document; {_AS_TEXT}",
    "odt": f"a word processor's document; {_AS_TEXT}",
    "xml": "an XML document, but no RenjuNet database",
}
_NAMES = "|".join(name.replace("-", "[-_]") for name in NAMES)
GAME_LINE = rf"[^\S\r\n]*(?ai:GAME)\s+(?:[0-9]+\s*[xX×*]|(?ai:{_NAMES})\s*(?:#|\r|$))"
"""A pattern for the line that opens a game, by which a script is known under any name."""
_HEADERS = r'(?:\s*+\[\w+\s+["“][^\r\n]*+)*+\s*+'
_NOTES = r'(?:\{(?!\s*")[^}]*+\}\s*+)*+'
_CELL = r"[A-Za-z][0-9]++[\s,;]*+"
_NUMBERED = rf"{_HEADERS}{_NOTES}1\s*[.)]\s*[A-Za-z][0-9]"
_PLAYOK = r'(?:\s*+\[\w+\s+["“][^\n]*+)*?\s*+\[(?i:GameType)\s+["“][0-9]'
_RIF = r"(?s)(?=\s*+<)(?>.*?<database[\s>]).*?<(?:countries|rules|players|tournaments|games)[\s/>]"
# None of these can begin a script.
_SURE_OPENINGS = {"sgf": r"\(\s*;", "jsonl": r'\{\s*"', "psq": r"(?i)piskvorky\s"}
_LIKELY_OPENINGS = {
    "sav": r"(?:[0-9]{1,2}[ \t]*+\n\s*+){2}(?:0\s*+$|[0-9]{1,3}[ \t]*+\n\s*+[0-9]++[ \t]++[0-9])",
    "rec": r"(?:[^\n]++\s++){2}(?:[0-9]{1,2},[0-9]{1,2}(?:,[0-9]++)?\s++){2}",
    MOVE_LIST: rf"{_HEADERS}{_NOTES}{_CELL}(?:[A-Za-z][0-9]|\{{|$)",
    "c4": r"[1-9]++(?:[ \t]++-?[0-9]++)?[ \t]*+(?:\n|$)",
}
# Gomotur's name for a game that the second of its two players began.
_RETURN_GAME_NAME = r"[0-9]{4}.{4}[0-9][02468]\."


def with_head(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """Return enough of a file to recognise it by, and a stream that still begins with that."""
    head = b""
    # A pipe is not kept waiting for more than its first line that tells. That of XML, of gzip, of a
    # note, or of bare cells or digits does not.
    tells = rf'{_HEADERS}(?![<\x1f]|\{{(?!\s*")|[A-Za-z]?[0-9]++(?!\s*[.)]))[^\r\n]+[\r\n]'
    while len(head) < _HEAD and not re.match(tells, head_text(head)):
        if not (data := read_some(stream, _HEAD - len(head))):
            return head, io.BytesIO(head)
        head += data
    return head, cast(BinaryIO, _Rewound(head, stream))


def kind_of(head: bytes, name: str, given: str | None) -> str:
    """Return the name of a file's format, which may be SCRIPT, MOVE_LIST or RETURN_GAME.

    `given` is the format that the user named. Raises Unreadable for a known kind of file that we do
    not read.
    """
    head, suffix = head[:_HEAD], extension(name)
    text = _text_of(head)
    if head.startswith(RENLIB):
        return "lib"
    if re.match(_RIF, text):
        return "rif"
    other = next((kind for start, kind in _SIGNATURES.items() if head.startswith(start)), None)
    if other:
        is_archive = head.startswith(b"PK")  # Word's files are zip archives too.
        raise Unreadable(f"it is {_OTHER_EXTENSIONS.get(suffix, other) if is_archive else other}")
    if given != SCRIPT and re.match(_PLAYOK, text):
        return "playok"
    if given not in (SCRIPT, "playok") and re.match(_NUMBERED, text):
        return MOVE_LIST
    kind = given or (suffix if suffix in OWN_FORMATS else _kind_of_text(text.lstrip(), suffix))
    is_return_game = kind == "rec" and re.match(_RETURN_GAME_NAME, os.path.basename(name))
    return RETURN_GAME if is_return_game else kind


def _kind_of_text(text: str, suffix: str) -> str:
    """Return the format of a file whose name does not settle it."""
    if kind := _first_match(_SURE_OPENINGS, text):
        return kind
    # A script may have been saved under any name, or be no more than comments so far.
    if re.search(rf"(?m)^{GAME_LINE}", text) or not re.search(r"(?m)^[^\S\n]*+[^\s#]", text):
        return SCRIPT
    if suffix in FORMATS:
        return suffix
    if suffix in _OTHER_EXTENSIONS:
        raise Unreadable(f"it is {_OTHER_EXTENSIONS[suffix]}")
    kind = _first_match(_LIKELY_OPENINGS, text) or SCRIPT
    return "pos" if kind == MOVE_LIST and _has_a_game_a_line(text) else kind


def _first_match(openings: dict[str, str], text: str) -> str | None:
    return next((kind for kind, opening in openings.items() if re.match(opening, text)), None)


def _has_a_game_a_line(text: str) -> bool:
    """Return whether lines of bare cells repeat one, which those of a wrapped game cannot.

    Lines of one or two moves are more likely a table, and a repeat in them a mistake.
    """
    for paragraph in re.split(r"\n\s*\n", text.lower()):
        lines = [re.findall("[a-z][0-9]++", line) for line in paragraph.split("\n")]
        if any(mark in paragraph for mark in "{-*"):  # No pos string has notes or results.
            return False
        is_table = max(map(len, lines)) <= MIN_PLAYERS
        cells = [cell for line in lines for cell in set(line)]
        if is_table:
            cells = [line[0] for line in lines if len(line) > 1]
        if len(set(cells)) < len(cells):
            return True
    return False


def _text_of(head: bytes) -> str:
    """Return the text that a file begins with, unpacked if it is a gzipped database."""
    if head.startswith(GZIP):
        import zlib

        try:
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD)
        except zlib.error:
            return ""
    return unify_newlines(head_text(head))


def holds_records(path: str, or_pasted: bool = False) -> bool:
    """Return whether a file of a folder, whose extension other programs use too, holds records.

    Text that was only pasted into a file, such as a list of moves, counts only if `or_pasted`.
    """
    if (suffix := extension(path)) not in SHARED_EXTENSIONS:
        return False
    try:
        with open(path, "rb") as stream:
            head = stream.read(_HEAD)
        kind = kind_of(head, "", None)
    except (OSError, Unreadable):
        return False
    if suffix == "lib" and head.startswith(OLD_RENLIB) and b"\0" in head:
        return True
    if kind == "playok":  # The site's other games have the same form.
        return bool(re.search(r'(?i)GameType\s+["“]61\b', _text_of(head)))
    return kind in ("rif", "lib", suffix) or (or_pasted and kind != SCRIPT)


def holds_only_cells(head: bytes) -> bool:
    """Return whether a file begins with nothing but cells, such as h8 i9 j10.

    Under the name .ttt, such a file is read as a script unless the user says pos.
    """
    return bool(re.fullmatch(r"(?:[\s,]*+[A-Za-z][0-9]++)++[\s,]*+", head_text(head)))


class _Rewound:
    """A stream with its head put back in front, because a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int) -> bytes:
        return self._head.read(size) or read_some(self._rest, size)


def is_script(data: bytes, name: str, options: ReadOptions) -> bool:
    """Return whether `run_file` would read this file as a script."""
    try:
        return kind_of(data, name, options.format) == SCRIPT
    except Unreadable:
        return False
