"""A record that is damaged gets a diagnostic, never an exception."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from record_files import LIBRARY, PSQ_HEADER, SAMPLES, read, written
from reference import new_game

from tttlang import Record
from tttlang.formats.registry import FORMATS
from tttlang.textio.characters import REFUSED_CHARACTER
from tttlang.textio.errors import Unreadable

STONES = '{"width":3,"height":3,"choices":[],"position":[%s]}'


@pytest.mark.parametrize(
    ("kind", "text", "line", "cause"),
    [
        ("psq", "GAME 3x3", 1, "not a Piskvork record"),
        ("psq", PSQ_HEADER + "8,8,0\n9,", 3, "not a whole move"),
        ("psq", PSQ_HEADER + "8,8,10\n9,1", 3, "cut off"),
        ("psq", PSQ_HEADER + "8,8,10\nYIXI", 3, "cut off"),
        ("psq", PSQ_HEADER + "8,8,0\noops\n9,9,0\n-1", 3, "not a whole move"),
        ("psq", "Piskvorky 3x3, 0:0, 0\n1,1", 1, "--win-length 3"),
        ("psq", "Piskvorky 120x80, 0:0, 0\n", 1, "1 to 100"),
        ("sgf", "Match: 4", 1, "begins with (;"),
        ("sgf", "(;SZ[15]\n;B[hh]", 2, "cut off"),
        ("sgf", "(;SZ[15]\n;B[h\n", 2, "cut off"),
        ("sgf", "(;SZ[15]\n;B", 2, "cut off"),
        ("sgf", "(;GM[3])", 1, "another game"),
        ("sgf", "(;SZ[15];W[cc]\n;AB[aa])", 2, "after play has begun"),
        ("sgf", "(;SZ[5]\nAB[aa:af])", 2, "(1,6) is off the 5x5 board"),
        ("sgf", "(;AB[aa:ae]AW[ba:be])", 1, "have a winning line"),
        ("sgf", "(;B[aa](;W[bb])\n(;W[cc];B[aa]))", 2, "move 3: (1,1) is already taken"),
        ("sgf", "(;B[aa](;W[bb])\n(;B[cc]))", 2, "move 2: it is not the turn"),
        ("sgf", f"(;B[aa]\nC[{'x' * 100_001}])", 2, "at most 100,000"),
        ("pos", "1. h8 h9\n3. a1 a2", 2, "a line may be missing"),
        ("pos", "1. h8 h9\n2. a1 3. a2", 2, "a line may be missing"),
        ("pos", "1. h8 h9 1-0\na1", 2, "after the result"),
        ("pos", "1. h8 swap", 1, "not a move"),
        ("jsonl", '{"width":5,"height":5,"rule":"go"}', 1, '"rule" must be'),
        ("jsonl", STONES % '{"player":3,"x":1,"y":1}', 1, "no player 3"),
        ("jsonl", STONES % ",".join(['{"player":1,"x":1,"y":1}'] * 2), 1, "(1,1) twice"),
        ("sgf", "(;B[aa]\n;W[]\n;B[bb])", 2, "pass"),
        ("sgf", "(;B[aa]\n;B[bb])", 2, "move 2: it is not the turn"),
        ("sgf", "(;B[ss])", 1, "--size 20x20"),
        ("sgf", "", 1, "no game"),
        ("pos", "h8\nh8i", 2, "not a whole move"),
        ("pos", "a1a3b1b3c1c3d1d5f1f5g1g5e1h9", 1, "--exact"),
        ("pos", "b1a1c1g1d1a5e1c5f1e5", 1, "--rule caro,"),
        ("pos", "a1a3b1b3c1c3d1d5e1f5f1", 1, "--win-length 6"),
        ("pos", "1. h8 {so\nfar h9", 1, "no closing }"),
        ("pos", "1. h8 h9\n1... a1", 2, "a line may be missing"),
        ("rif", "<html/>", 1, "not a RenjuNet database"),
        ("lib", "!<arch>", 1, "not a RenLib library"),
        ("lib", LIBRARY[:12], 1, "cut off"),
        ("lib", LIBRARY.replace(b"\4", b"\5"), 1, "version 3.5"),
        ("lib", LIBRARY + b"\x78\0\x70\0", 1, "byte 23 of the library is not a cell"),
        ("rec", "Ann\nBo\n7,7,0\n8,", 4, "not a whole move"),
        ("rec", "Ann\nBo\n7,7,0\n0\n8,8,0", 5, "after the end code"),
        ("rec", "Ann\n", 1, "cut off"),
        ("sav", "15\n15\n2\n7 7\n", 3, "cut off after 1"),
        ("sav", "15\n15\n1\n7 7\n8 8", 5, "beyond the 1"),
        ("sav", "level 3", 1, "not a game of Yixin-Board"),
        ("c4", "44\n4x", 2, "not a column"),
        ("c4", "4444444", 1, "move 7"),
        ("c4", "48", 1, "off the 7x6 board"),
        ("jsonl", '{"width": 3, "hei', 1, "not JSON"),
        ("jsonl", '\n{"width": "3"}', 2, '"width" must be a whole number'),
        ("jsonl", "[" * 100_000, 1, "too deep"),
        ("jsonl", '{"width":3,"height":3,"choices":[],"status":"draw"}', 1, "expected a draw"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_records_name_line_and_cause(kind, text, line, cause):
    (diagnostic,) = read(kind, text).diagnostics
    assert diagnostic.line == line and cause in f"{diagnostic.message} {diagnostic.help}"


@pytest.mark.parametrize(
    "kind", [pytest.param(kind, marks=[pytest.mark.slow] * (kind == "ttt")) for kind in FORMATS]
)
@settings(max_examples=200)
@given(data=st.data())
def test_no_damage_makes_a_reader_raise(kind, data):
    game = new_game(15, 15, 5, moves="a1 a2 b1 b2 c1 c2 d1 d2 e1")
    record = Record(game, {"date": "today", "league": "Renju"})
    text = SAMPLES.get(kind) or written(kind, record)[0].encode()
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(
        st.binary(max_size=3) | st.sampled_from([b"0", b"-", b"99", b"\n", b"\\", b"]"])
    )
    try:
        result = read(kind, text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :])
    except Unreadable:
        return
    assert result.records or not result.ok
    for record in result.records:
        assert not REFUSED_CHARACTER.search(json.dumps(record.tags, ensure_ascii=False))
        assert read("ttt", written("ttt", record)[0]).records[0][:2] == record[:2]
