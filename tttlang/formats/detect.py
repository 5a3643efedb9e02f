"""Tells from the start of a file what kind it is, where its name does not or cannot."""

import io
import re
from typing import BinaryIO, cast

from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import FORMATS, MOVE_LIST, SCRIPT, extension
from tttlang.language.named_games import NAMES
from tttlang.textio.decoding import head_text, read_some
from tttlang.textio.errors import Unreadable

_HEAD = 1 << 16
_TAKES = "ttt reads .ttt, .sgf, .psq, .pos and .jsonl"
_AS_TEXT = "save it as plain text (UTF-8)"
_RENLIB = f"a RenLib library; export it as SGF, because {_TAKES}"
_RIF = f"a RenjuNet database; export its games as SGF, because {_TAKES}"
_SIGNATURES = {
    b"\xffRenLib": _RENLIB,
    b"{\\rtf": f"an RTF document; {_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": f"a Word or other Office document; {_AS_TEXT}",
    b"%PDF-": "a PDF document; copy its text into a plain text file",
    b"PK\x03\x04": "a zip archive; unpack it, and give the files or their folder",
    b"\x1f\x8b": "a gzip archive; unpack it first",
}
_OTHER_EXTENSIONS = {
    "lib": _RENLIB,
    "rif": _RIF,
    "sav": f"another program's saved game; copy its moves as a pos string, because {_TAKES}",
    "docx": f"a Word document; {_AS_TEXT}",
    "odt": f"a word processor's document; {_AS_TEXT}",
}
# None of these can begin a script.
_OPENINGS = {"sgf": r"\(\s*;", "jsonl": r'\{\s*"', "psq": r"(?i)piskvorky\s"}
_NAMES = "|".join(name.replace("-", "[-_]") for name in NAMES)
GAME_LINE = rf"[^\S\r\n]*(?ai:GAME)\s+(?:[0-9]+\s*[xX×*]|(?ai:{_NAMES})\s*(?:#|\r|$))"
"""A pattern for the line that opens a game, by which a script is known under any name."""
_HEADERS = r'(?:\s*+\[\w+\s+["“][^\r\n]*+)*+\s*+'


def with_head(stream: BinaryIO) -> tuple[bytes, BinaryIO]:
    """Return enough of a file to recognise it by, and a stream that still begins with that."""
    head = b""
    # A pipe is not kept waiting for more than its first line that tells.
    while len(head) < _HEAD and not re.match(rf"{_HEADERS}[^\r\n]+[\r\n]", head_text(head)):
        if not (data := read_some(stream, _HEAD - len(head))):
            return head, io.BytesIO(head)
        head += data
    return head, cast(BinaryIO, _Rewound(head, stream))


def kind_of(head: bytes, name: str, given: str | None) -> str:
    """Return the name of a file's format, which may be SCRIPT or MOVE_LIST.

    `given` is the format that the user named. Raises Unreadable for a known kind of file that we do
    not read.
    """
    text, suffix = head_text(head[:_HEAD]), extension(name)
    other = next((kind for start, kind in _SIGNATURES.items() if head.startswith(start)), None)
    if other:
        is_archive = head.startswith(b"PK")  # Word's files are zip archives too.
        raise Unreadable(f"it is {_OTHER_EXTENSIONS.get(suffix, other) if is_archive else other}")
    if given != SCRIPT and re.match(rf"{_HEADERS}1\s*[.)]\s*[A-Za-z][0-9]", text):
        return MOVE_LIST
    if given or suffix in FORMATS:
        return given or suffix
    for kind, opening in _OPENINGS.items():
        if re.match(opening, text.lstrip()):
            return kind
    # A script may have been saved under any name.
    if suffix in _OTHER_EXTENSIONS and not re.search(rf"(?m)(^|\r){GAME_LINE}", text):
        raise Unreadable(f"it is {_OTHER_EXTENSIONS[suffix]}")
    return SCRIPT


def holds_only_cells(head: bytes) -> bool:
    """Return whether a file begins with nothing but cells, such as h8 i9 j10.

    Such a file is read as a script unless its name or the user says pos.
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
