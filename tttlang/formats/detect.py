"""Tells from the start of a file what kind it is, where its name does not or cannot."""

import io
import os
import re
from collections.abc import Iterable
from typing import BinaryIO, cast

from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import (
    FORMATS,
    MOVE_LIST,
    OWN_FORMATS,
    RETURN_GAME,
    SCRIPT,
    extension,
)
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
# How each kind of record begins, from the surest to the least sure. None can begin a script.
_OPENINGS = {
    "sgf": r"\(\s*;",
    "jsonl": r'\{\s*"',
    "psq": r"(?i)piskvorky\s",
    "sav": r"(?:[0-9]{1,2}\s*\n\s*){2}(?:0\s*$|[0-9]{1,3}\s*\n\s*[0-9]{1,2}[ \t]+[0-9])",
    "rec": r"(?:[^\n]++\s++){2}(?:[0-9]{1,2},[0-9]{1,2}(?:,[0-9]++)?\s++){2}",
    MOVE_LIST: rf"{_HEADERS}{_NOTES}{_CELL}(?:[A-Za-z][0-9]|\{{|$)",
    "c4": r"[1-9]++(?:[ \t]++-?[0-9]++)?[ \t]*+(?:\n|$)",
}
# Gomotur's name for a game that the second of its two players began.
_RETURN_GAME_NAME = r"[0-9]{4}.{4}[0-9][02468]\."
_SHARED_EXTENSIONS = ("xml", "gz", "lib", "rec", "sav", "c4", "txt", "pgn", "playok")


def with_head(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """Return enough of a file to recognise it by, and a stream that still begins with that."""
    head = b""
    # A pipe is not kept waiting for more than its first line that tells. That of XML, of gzip, of a
    # note or of a lone number does not.
    tells = rf"{_HEADERS}(?![<\x1f0-9]|\{{(?!\s*\"))[^\r\n]+[\r\n]"
    while len(head) < _HEAD and not re.match(tells, head_text(head)):
        if not (data := read_some(stream, _HEAD - len(head))):
            return head, io.BytesIO(head)
        head += data
    return head, cast(BinaryIO, _Rewound(head, stream))


def kind_of(head: bytes, name: str, given: str | None) -> str:
    """Return the name of a file's format, which may be SCRIPT or MOVE_LIST.

    `given` is the format that the user named. Raises Unreadable for a known kind of file that we do
    not read.
    """
    head, suffix = head[:_HEAD], extension(name)
    text = _text_of(head)
    # A script may have been saved under any name.
    is_scripted = bool(re.search(rf"(?m)^{GAME_LINE}", text))
    if head.startswith(RENLIB):
        return "lib"
    if not is_scripted and re.match(_RIF, text):
        return "rif"
    other = next((kind for start, kind in _SIGNATURES.items() if head.startswith(start)), None)
    if other:
        is_archive = head.startswith(b"PK")  # Word's files are zip archives too.
        raise Unreadable(f"it is {_OTHER_EXTENSIONS.get(suffix, other) if is_archive else other}")
    if given != SCRIPT and re.match(_PLAYOK, text):
        return "playok"
    if given not in (SCRIPT, "playok") and re.match(_NUMBERED, text):
        return MOVE_LIST
    if given or suffix in OWN_FORMATS:
        kind = given or suffix
    elif suffix in FORMATS and not is_scripted and re.search(r"(?m)^[^\S\n]*+[^\s#]", text):
        kind = _opening_of(text, ("sgf", "jsonl", "psq")) or suffix
    elif suffix in _OTHER_EXTENSIONS and not is_scripted and not _opening_of(text):
        raise Unreadable(f"it is {_OTHER_EXTENSIONS[suffix]}")
    else:
        kind = _opening_of(text, ("sgf", "jsonl", "psq") if is_scripted else _OPENINGS) or SCRIPT
    is_return_game = kind == "rec" and re.match(_RETURN_GAME_NAME, os.path.basename(name))
    return RETURN_GAME if is_return_game else kind


def _text_of(head: bytes) -> str:
    """Return the text that a file begins with, unpacked if it is a gzipped database."""
    if head.startswith(GZIP):
        import zlib

        try:
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD)
        except zlib.error:
            return ""
    return unify_newlines(head_text(head))


def _opening_of(text: str, kinds: Iterable[str] = _OPENINGS) -> str | None:
    return next((kind for kind in kinds if re.match(_OPENINGS[kind], text.lstrip())), None)


def holds_records(path: str, or_pasted: bool = False) -> bool:
    """Return whether a file of a folder, whose extension other programs use too, holds records.

    Pasted moves and column strings do not say which game they are of, and count only `or_pasted`.
    """
    if (suffix := extension(path)) not in _SHARED_EXTENSIONS:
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
    return kind in ("rif", "lib", suffix) or (or_pasted and kind in (MOVE_LIST, "c4"))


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
