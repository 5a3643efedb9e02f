import io
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tttlang import Diagnostic
from tttlang.engine import DEFAULT_ENGINE
from tttlang.interpreter.runner import ScriptRunner
from tttlang.language.parser import parse_line, parse_lines
from tttlang.textio.characters import PLAIN_SPACES
from tttlang.textio.decoding import LineReader
from tttlang.textio.errors import Unreadable


class Trickle(io.BytesIO):
    """Gives one byte at a time, so that everything straddles a chunk's edge."""

    def read1(self, size=-1):
        return super().read1(1)


@pytest.mark.parametrize("stream", [io.BytesIO, Trickle])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_every_way_of_saving_reads_alike(stream, newline, encoding):
    lines = ["GAME 3x3", "", "PLAYER_NAME 1 Zoë 🐱\u2028\x0c", "EXIT"]
    text = ("\ufeff" if encoding == "utf-16-be" else "") + newline.join(lines)
    assert list(LineReader(stream(text.encode(encoding)))) == lines


def test_joined_files_with_mixed_encodings():
    reader = LineReader(io.BytesIO("é\n".encode("utf-8-sig") * 2 + "é€\n".encode("cp1252") * 2))
    assert list(reader) == ["é", "é", "é€", "é€"]
    assert reader.first_legacy_line == 3


def test_nul_marks_a_binary_file_only_near_its_start():
    with pytest.raises(Unreadable):
        list(LineReader(io.BytesIO(b"\n" * 65_535 + b"\0")))
    assert list(LineReader(io.BytesIO(b"\n" * 65_536 + b"\0")))[-1] == "\0"


def test_an_endless_line_is_cut_and_the_next_one_read():
    first, second = LineReader(io.BytesIO(b"x" * 5_000_000 + b"\nGAME 3x3"))
    assert 10_000 < len(first) < 200_000 and second == "GAME 3x3"


def test_the_spaces_are_those_of_unicode():
    spaces = {code for code in range(0x10000) if unicodedata.category(chr(code)) == "Zs"}
    assert {*PLAIN_SPACES, ord(" ")} == spaces | {ord("\t")}


WORDS = """
GAME PLAYERS WIN_LENGTH EXACT PLAYER_SIGN PLAYER_NAME FIRST_PLAYER RANDOM SEED START
PLAYER_CHOICE UNDO RESIGN SHOW EXPECT WINNER DRAW UNFINISHED TAG EXIT
RULE RENJU CARO ROW X.O NOTE VARIATION END_VARIATION MOVES PERFECT IN
PLAYER_BOT rules human HINT SOLVE SOLVED
3x3 2x1 0 1 2 3 -1 17 b2 a1 (1,2) ( ) , # " “ ” \\ "\\ud800" ... X 👩‍🚀 \u200b
"""
PIECES = [*WORDS.split(), "9" * 30]
VALID = ["GAME 3x3", "PLAYER_CHOICE 1 a1", "PLAYER_CHOICE 2 b2", "UNDO", "RESIGN 1", "EXIT"]
VALID += ["VARIATION", "END_VARIATION", "NOTE a", "ROW .X."]
near_lines = st.sampled_from(VALID) | st.lists(st.sampled_from(PIECES), max_size=4).map(" ".join)


@settings(max_examples=600)
@given(
    st.lists(
        st.one_of(near_lines.map(str.encode), near_lines.map(str.encode), st.binary(max_size=12)),
        max_size=12,
    ),
    st.sampled_from([b"", b"GAME 3x3\n", b"GAME 3x3\n", b"\xff\xfe"]),
)
def test_no_bytes_make_the_interpreter_raise(lines, start):
    data = start + b"\n".join(lines)
    try:
        events = list(
            ScriptRunner(DEFAULT_ENGINE).events(parse_lines(LineReader(io.BytesIO(data))))
        )
    except Unreadable:
        assert b"\0" in data
        return
    assert events
    for event in events:
        if isinstance(event, Diagnostic):
            shown = str(event).encode()
            assert event.line >= 1 and event.column >= 1 and b"\x1b" not in shown


@given(near_lines, st.sampled_from(["", "#", " # x", "#x", " ##"]))
def test_remembered_lines_parse_as_fresh_ones(line, comment):
    text = line + comment
    fresh = parse_line(text).statement
    assert [each.statement for each in parse_lines([text, text])] == ([fresh] * 2 if fresh else [])
