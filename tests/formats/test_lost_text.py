"""No tag, name or note is left out or altered without a warning that says where and why."""

import io
import json

import pytest
from record_files import PSQ_HEADER, read

import tttlang
from tttlang import Board, Game, Record

LONG = "x" * 10_050
PSQ = f"{PSQ_HEADER}8,8,0\n"


def json_game(**keys):
    return "\n" + json.dumps({"width": 3, "height": 3, "choices": [], **keys})


@pytest.mark.parametrize(
    ("kind", "text", "line", "warning"),
    [
        ("sgf", f"(;SZ[15]\nEV[{LONG}];B[hh])", 2, "[too-large]: the tag event is left out"),
        ("sgf", f"(;\nRU[{'Renju ' * 2000}]\n;B[hh])", 2, "[too-large]: the tag rules is left out"),
        ("sgf", f"(;\nXT[{LONG}:a]\n;B[hh])", 2, "[too-large]: the tag xxx"),
        ("pos", f'[Black "A"]\n[Event "{LONG}"]\n1. h8', 2, "[too-large]: the tag event"),
        ("psq", f"{PSQ}-1\n1,Standard{LONG}\n", 4, "[too-large]: the tag league"),
        ("jsonl", json_game(tags={"event": LONG}), 2, "[too-large]: the tag event"),
        ("sgf", "(;EV[a]\n;B[hh]EV[b])", 2, "[set-twice]: the tag event"),
        ("sgf", "(;EV[a]\nXT[event:b])", 2, "[set-twice]: the tag event"),
        ("sgf", "(;XT[a:1]\nXT[a:2])", 2, "[set-twice]"),
        ("sgf", "(;PB[Ada]\nPB[Bo])", 2, "[set-twice]"),
        ("pos", '[Black "Ada"]\n[Black "Bo"]\n1. h8', 2, "[set-twice]: this player's name"),
        ("pos", '[Result "1-0"]\n1. h8 0-1', 2, "[set-twice]: the tag result"),
        ("jsonl", json_game(tags={"a b": "1", "a_b": "2"}), 2, "[set-twice]: the tag a_b"),
        ("sgf", "(;B[aa](;W[bb])\n(;W[cc]GN[Mine]))", 2, "[bad-variation]: GN is left out"),
        (
            "sgf",
            "(;B[aa](;W[bb])(;W[cc];B[];W[dd]\n;PB[Ada]))",
            2,
            "[bad-variation]: PB is left out",
        ),
        ("sgf", "(;B[aa](;W[bb])(;W[cc];B[];W[dd]\n;C[x]\n))", 2, "[bad-variation]: this note"),
        ("sgf", "(;B[aa](;W[bb])(;\nC[x]\nAB[ee]))", 2, "[bad-variation]: this note"),
        ("sgf", "(;B[aa](;W[bb])\n(;C[x]\n))", 2, "its variation has no move"),
        ("sgf", "(;B[aa](;C[x])\n(;W[bb]C[y]))", 2, "[bad-variation]: this note"),
        ("sgf", "(;B[aa]\nC[a\x07b])", 2, "[encoding]: a note cannot hold U+0007"),
        ("sgf", "(;\nPB[a\u202eb]\n)", 2, "[encoding]: a name cannot hold U+202E"),
        ("psq", f"{PSQ}Ada\nB\x07o\n-1\n", 4, "[encoding]: a name cannot hold U+0007"),
        ("jsonl", json_game(tags={"a": "\x1b"}), 2, "[encoding]: a tag cannot hold U+001B"),
        ("jsonl", json_game(note="\x1b"), 2, "[encoding]: a note cannot hold U+001B"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_lost_text_gets_one_warning_with_its_file_and_line(tmp_path, kind, text, line, warning):
    (path := tmp_path / f"a.{kind}").write_text(text, "utf-8")
    with pytest.warns(UserWarning) as caught:
        (record,) = tttlang.load(path)
    (told,) = (str(each.message) for each in caught)
    assert told.startswith(f"{path}:{line}:") and warning in told
    result = tttlang.run(path)
    assert result.records == (record,) and list(map(str, result.diagnostics)) == [told]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "text",
    [
        "(;EV[]EV[a]EV[a]PB[Ada]PB[Ada])",
        "(;DT[2026-03-01]XT[date:1 March 2026])",
        "(;B[aa](;W[bb])(;W[cc]TE[1]C[a\tb\nc])(;C[]))",
        json_game(note="a\r\nb"),
    ],
)
def test_no_warning_where_nothing_is_lost(text):
    assert len(list(tttlang.loads(text))) == 1


def test_check_warns_and_passes(ttt):
    done = ttt("check", "-", input=f"(;EV[{LONG}];B[hh])")
    assert done.returncode == 0 and "<stdin>:1:3: warning[too-large]" in done.stdout + done.stderr


def test_a_writer_tells_of_lost_notes_however_much_else_it_has_lost():
    games = [Game(Board(side, 3)).play("a1") for side in range(3, 27)]
    assert "notes" in tttlang.save([*games, Record(games[0], note="Mine.")], io.StringIO(), "pos")


@pytest.mark.parametrize(
    ("kind", "text"), [("sgf", "(;PB[A\u00a0B])"), ("psq", PSQ_HEADER + "A\u00a0B\nC")]
)
def test_spaces_copied_from_a_web_page_become_plain_ones(kind, text):
    assert read(kind, text).games[0].players[0].name == "A B"
