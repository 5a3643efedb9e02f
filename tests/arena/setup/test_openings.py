"""Where a match's games begin."""

import json
import re
from pathlib import Path

import pytest
from arena.helpers import GOMOKU, GOMOKU_RULES, brain, games_in, match, records, sent

import tttlang
from tttlang import Board, Point, Rules
from tttlang.arena import run_match
from tttlang.arena.setup.opening import Opening
from tttlang.arena.setup.schedule import Book, Schedule


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("o.txt", "\ufeff0,0, 1,-1\r\n\r\nA1b2\r\n"),
        ("o.sgf", "(;B[dd];W[ec])(;B[aa];W[bb])"),
    ],
)
def test_each_opening_is_played_from_every_seat(ttt, tmp_path, name, text):
    (tmp_path / name).write_text(text)
    match(ttt, "rules", "random", *GOMOKU, "--openings", name, "--out", "m.ttt")
    found = [
        (g["players"][0]["name"], [(c["x"], c["y"]) for c in g["choices"][:2]])
        for g in games_in(ttt)
    ]
    starts = [[(4, 4), (5, 3)], [(1, 1), (2, 2)]]
    assert found == [(first, start) for start in starts for first in ("rules", "random")]


def test_a_warning_about_the_openings_is_shown_and_the_match_goes_on(ttt, tmp_path):
    (tmp_path / "o.sgf").write_bytes("(;CA[UTF-8]C[天元];B[dd];W[ec])".encode("gbk"))
    done = ttt("match", "rules", "random", *GOMOKU, "--openings", "o.sgf", "--json")
    assert done.returncode == 0 and json.loads(done.stdout)["games"] == 2
    assert done.stderr.startswith("o.sgf:1:") and done.stderr.count("warning[encoding]") == 1


def test_random_openings_are_paired(ttt):
    match(ttt, "rules", "random", "--size", 9, "--games", 4, "--seed", 1, "--out", "m.ttt")
    a, b, c, d = (game["choices"][:3] for game in games_in(ttt))
    assert a == b != c == d


def test_openings_are_shuffled_turned_and_mirrored():
    Path("book.txt").write_text("a1b1\nb1d2\nc2d2\nb3a1\n")
    run_match(
        ["random"] * 2,
        GOMOKU_RULES,
        openings="book.txt",
        shuffle=True,
        transform=True,
        seed=1,
        out="m.ttt",
    )
    starts = [tttlang.Game(Board(7, 7), choices=()) for _ in range(64)]
    for number, record in enumerate(records()):
        for _, point in record.game.choices[:2]:
            starts[number] = starts[number].play(point)
    assert starts[::2] == starts[1::2] and len({game.key for game in starts}) == 32
    kinds = [game.symmetric_key for game in starts[::2]]
    assert kinds == kinds[:4] * 8 and len(set(kinds)) == 4
    assert kinds[0] != tttlang.Game(Board(7, 7)).play("a1").play("b1").symmetric_key


@pytest.mark.parametrize(
    ("rule", "number"), [("renju", 4), pytest.param("caro", 8, marks=pytest.mark.slow)]
)
def test_the_rule_and_a_starting_position_reach_every_kind_of_entrant(ttt, rule, number):
    rows = "".join(f"ROW {row}\n" for row in ["X.....O", "...X...", *["......."] * 5])
    Path("book.ttt").write_text(f"GAME 7x7\nRULE {rule}\n{rows}FIRST_PLAYER 2\n")
    Path("bot.py").write_text(
        f"def choose(game):\n    assert (game.rule, len(game.position)) == ('{rule}', 3)\n"
        "    return game.free_points()[-1]"
    )
    entrants = [f"Fake={brain('chatty')}", "py:bot.py:choose", "rules", "--gauntlet"]
    arguments = [*entrants, "--rule", rule, "--size", 7, "--openings", "book.ttt", "--notes"]
    match(ttt, *arguments, "--games", 1, "--out", "m.ttt")
    result = match(ttt, *arguments, "--out", "m.ttt", "--resume", "--log", "log")
    assert [each["forfeits"] for each in result["entrants"]] == [0, 0, 0]
    lines = sent("log/game-0002.log", "Fake")
    assert f"INFO rule {number}" in lines
    assert lines[lines.index("BOARD") :][:5] == ["BOARD", "0,0,2", "6,0,1", "3,1,2", "DONE"]
    notes = [move.note for move in records()[1].moves]
    assert re.fullmatch(r"\d+ ms: thinking", notes[0]) and re.fullmatch(r"\d+ ms", notes[1])
    assert {record.game.rule for record in records()} == {rule}


@pytest.mark.parametrize(
    ("board", "cells"),
    [(Board(5, 5), "b1 d1 b5 d5 a2 a4 e2 e4"), (Board(5, 4), "b1 d1 b4 d4")],
    ids=["square", "oblong"],
)
def test_the_order_of_the_images_is_that_which_saved_matches_have(board, cells):
    schedule = Schedule(Rules(board), 2, False, 1, 0)
    book = Book([Opening((Point(2, 1),))], schedule, shuffle=False, transform=True)
    assert [book.opening(n).moves[0].name for n in range(book.rounds)] == cells.split()
