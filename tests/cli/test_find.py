import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from in_process import ttt_without_a_process  # noqa: F401

import tttlang

CLUB = """\
(;GM[4]SZ[15]RU[renju]PB[Ann Õun]PW[Bo]DT[2024-03-15]RE[B+R];B[hh];W[ii];B[jj];W[ih])
(;GM[4]SZ[15]RU[renju]PB[Bo]PW[Anna]DT[2025-01-02]RE[B+T];B[ff];W[gg];B[hh];W[hg])
(;GM[4]SZ[15]RU[standard]PB[Cy 100%]PW[Ann Õun]DT[2024]RE[Draw];B[hh];W[gi](;B[ai])(;B[fj]))
(;GM[4]SZ[19]RU[freestyle]PB[Bo]PW[Ann Õun]RE[W+R];B[hh];W[ii];B[ba])
(;GM[4]SZ[15]RU[freestyle];B[hh];W[hi])
"""


@pytest.fixture
def find(ttt):
    Path("club").mkdir()
    Path("club/games.sgf").write_text(CLUB, "utf-8")
    return lambda *words: ttt("find", "club", *words)


def numbers(done):
    return [each["game"] for each in json.loads(done.stdout)["games"]]


def test_the_json(find):
    done = find("--moves", "h8 i7 j6", "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {
        "games": [{"source": str(Path("club/games.sgf")), "game": n} for n in (1, 2)],
        "next": [{"x": 8, "y": 7, "games": 2, "wins": 0, "draws": 0, "losses": 2}],
    }


def test_each_board_has_its_table_with_rows_as_the_user_counts_them(find):
    lines = [line.split() for line in find("--moves", "h8 i9").stdout.splitlines()]
    assert lines[0] == "Found 3 of 5 games.".split()  # noqa: SIM905
    assert lines[3][1:] == ["1", "Ann", "Õun", "-", "Bo", "2024-03-15", "1-0"]
    assert [" ".join(line) for line in lines[7:]] == [
        *("Next on 15x15 Games Wins Draws Losses", "o9 1 0 1 0", "j10 1 1 0 0", ""),
        *("Next on 19x19 Games Wins Draws Losses", "b1 1 0 0 1"),
    ]
    flipped = find("--moves", "h12 i11", "--flip-rows", "--size", "19x19")
    assert flipped.stdout.splitlines()[-1].split()[0] == "b19"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("--player ann", [1, 3, 4]),
        ("--player OUN --player bo", [1, 4]),
        ("--player %", []),
        ("--player 100%", [3]),
        ("--player ann --result win", [1, 4]),
        ("--player bo --result loss", [1, 4]),
        ("--result Black", [1, 2]),
        ("--result white", [4]),
        ("--result draw", [3]),
        ("--result unknown", [5]),
        ("--since 2024", [1, 2, 3]),
        ("--since 2024-3-16", [2]),
        ("--until 2024", [1, 3]),
        ("--until 2024-03", [1]),
        ("--rule renju", [1, 2]),
        ("--rule standard", [3]),
        ("--rule freestyle", [4, 5]),
        ("--size 19x19", [4]),
        ("--win-length 5", [1, 2, 3, 4, 5]),
        ("--win-length 4", []),
        ("--variant gomoku", [5]),
    ],
)
def test_filters(find, words, expected):
    assert numbers(find("--json", *words.split())) == expected


def test_a_filter_also_counts_in_the_next_moves(find):
    assert json.loads(find("--json", "--player", "anna").stdout)["next"] == [
        {"x": 6, "y": 6, "games": 1, "wins": 1, "draws": 0, "losses": 0}
    ]


def test_a_position_and_columns_are_tried_on_the_boards_that_they_fit(find):
    Path("club/small.ttt").write_text(
        "GAME connect-four\nPLAYER_CHOICE 1 c\nPLAYER_CHOICE 2 c\n"
        "GAME 3x3\nPLAYER_CHOICE 1 c3\nPLAYER_CHOICE 2 b2\n"
        "GAME 3x3\nMAX_STONES 3\nPLAYER_CHOICE 1 a3\nPLAYER_CHOICE 2 b2\n"
    )
    assert numbers(find("--json", "--moves", "55")) == [1]
    assert numbers(find("--json", "--position", "X../.O./...")) == [2, 3]
    assert numbers(find("--json", "--position", "X../.../...", "--moves", "b2")) == [2, 3]


def test_a_bad_game_is_reported_every_time_and_the_others_are_searched(find):
    Path("club/more.pos").write_text("h8h8\nh8i9\n")
    Path("club/notes.txt").write_text("These are the club's games.\n")
    first, second = (find("--moves", "h8 i9", "--json") for _ in range(2))
    assert (first.returncode, numbers(first)) == (1, [1, 3, 4, 2])
    assert first.stderr.startswith(f"{Path('club/more.pos')}:1:3: error[cell-taken]")
    assert (second.returncode, second.stdout, second.stderr) == (1, first.stdout, first.stderr)
    assert "notes.txt" not in first.stderr


def test_a_long_list_is_cut(find):
    Path("club/more.pos").write_text("a1\n" * 25)
    assert "and 5 more" in find("--moves", "a1").stdout
    assert find("--moves", "a1", "--all").stdout.count("more.pos") == 25


def test_the_games_found_are_written_whole_and_never_over_an_input(find, ttt):
    assert find("--moves", "h8 i9", "--out", "found.ttt").returncode == 0
    written, club = list(tttlang.load("found.ttt")), list(tttlang.load("club/games.sgf"))
    assert [(each.moves, each.tags) for each in written] == [
        (club[n].moves, club[n].tags) for n in (0, 2, 3)
    ]
    before = Path("found.ttt").read_bytes()
    assert "--force" in find("--out", "found.ttt").stderr
    assert find("--moves", "a1", "--out", "found.ttt", "--force").returncode == 1
    assert Path("found.ttt").read_bytes() == before
    assert "among the files" in find("--out", "club/../club/games.sgf", "--force").stderr
    assert Path("club/games.sgf").read_text("utf-8") == CLUB
    assert find("--result", "unknown", "--out", "-", "--to", "pos").stdout == "h8h9\n"


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("--moves h8h8", 1, "in --moves, move 2"),
        ("--moves ?", 2, "in --moves"),
        ("--since 2024-13", 2, "a date is such as"),
        ("--result win", 2, "needs a player"),
        ("--result won", 2, "the result is one of"),
        ("--out found.doc", 2, "cannot tell the format"),
        ("missing.sgf", 2, "cannot read missing.sgf"),
        ("-", 2, "standard input"),
    ],
)
def test_mistakes(find, words, status, message):
    done = find(*words.split())
    assert done.returncode == status and message in done.stderr


def test_a_position_of_another_board_is_told_which_boards_there_are(find):
    lines = find("--position", "X../.O./...").stdout.splitlines()
    assert lines == ["Found 0 of 5 games.", "The collection's boards: 15x15, 19x19."]


def test_a_folder_with_no_game(ttt):
    done = ttt("find", ".")
    assert (done.returncode, done.stderr) == (2, "ttt: there is no game in .\n")


@pytest.mark.parametrize(
    "words",
    [
        "--moves h8 --json --player ann --player bo --since 2020 --since 2024",
        "--all --rule renju --flip-rows --result black --moves h8i7",
        "--player --json",
        "--size 0x0",
        "--moves",
    ],
)
def test_the_shortcut_past_typer_changes_nothing(find, words):
    quick = find("--until", "9999", *words.split())
    through_typer = find("--until=9999", *words.split())
    assert vars(quick) | {"args": None} == vars(through_typer) | {"args": None}


@pytest.mark.slow
def test_a_search_of_an_index_loads_no_parser_and_no_pydantic(find):
    words = "--moves", "h8 i9", "--rule", "renju", "--json"
    find(*words)
    command = [sys.executable, "-X", "importtime", "-m", "tttlang", "find", "club", *words]
    done = subprocess.run(command, capture_output=True, text=True)
    assert numbers(done) == [1] and not re.search("pydantic|lark", done.stderr)
