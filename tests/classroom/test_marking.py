import csv
import io
import json
import os
import re

import pytest
from reference import EXAMPLES, minimax

import tttlang

POSITION = "GAME 3x3\nROW XO.\nROW .X.\nROW ..O\n"
RIGHT = "PLAYER_CHOICE 1 a3\nPLAYER_CHOICE 2 a2\nPLAYER_CHOICE 1 c1\n"


def lines_of(game):
    return "".join(f"PLAYER_CHOICE {game.number_of(p)} {at.name}\n" for p, at in game.choices)


def gradebook(done):
    rows = csv.DictReader(io.StringIO(done.stdout))
    return {row["source"].replace(os.sep, "/"): row for row in rows}


def test_a_teachers_whole_round(ttt, tmp_path):
    (folder := tmp_path / "class").mkdir()
    key = ttt("puzzles", "--count=3", "--seed=1", "--solve-time=60").stdout
    (folder / "key.ttt").write_text(key)
    assert ttt("convert", "class/key.ttt", "handout.ttt", "--handout").returncode == 0
    handout = (tmp_path / "handout.ttt").read_text()
    assert not re.search(r"(?m)^(PLAYER_CHOICE|EXPECT)", handout)
    records = tttlang.run(key).records
    first, second, third = right = [lines_of(record.game) for record in records]

    def answered(*answers):
        parts = re.split(r"(?m)^# Your moves.*\n", handout)
        return "".join(part + answer for part, answer in zip(parts, answers, strict=False))

    bad = records[1].start
    values = minimax(bad)
    bad = bad.play(next(cell for cell in values if values[cell] != (bad.to_move, 3)))
    while not bad.outcome:
        bad = bad.play(bad.free_points()[0])
    loser = 3 - records[0].game.number_of(records[0].game.winner)
    bots = "PLAYER_BOT 1 strong\nPLAYER_BOT 2 strong\n"
    work = {
        "right.ttt": (answered(*right), "111", ""),
        "exits.ttt": (answered(*(each + "EXIT\n" for each in right)), "111", ""),
        "hw.ttt.txt": (answered(*right), "111", ""),
        "hw.txt": ("A line of a letter\n" * 9 + answered(*right), "111", "is not a statement"),
        "blank.ttt": (handout, "000", "game 1 was not played out"),
        "wrong.ttt": (answered(first, lines_of(bad) + "EXIT\n", third), "101", "game 2: expected"),
        "bots.ttt": (answered(bots, second, third), "011", "bot"),
        "saved.ttt": (answered(first, second, "TAG bot2 strong\n" + third), "110", "bot"),
        "resigns.ttt": (answered(f"RESIGN {loser}\n", second, third), "011", "resigned"),
        "short.ttt": (answered(first, second), "110", "game 3 is missing"),
        "typo.ttt": (answered(first, "oops\n" + second, third), "101", "oops"),
        "other.ttt": (POSITION + RIGHT, "000", "another position"),
        "easier.ttt": (answered(*right).replace("LENGTH 3", "LENGTH 3 EXACT", 1), "011", "rule"),
        "empty.ttt": ("", "000", "no game"),
    }
    for name, (text, _, _) in work.items():
        (folder / name).write_text(
            text, "utf-16" if name == "hw.ttt.txt" else "utf-8", newline="\r\n"
        )
    (folder / "photo.jpg").write_bytes(b"\xff\xd8\0")

    done = ttt("check", "class", "--against", "class/key.ttt", "--csv")
    rows = gradebook(done)
    assert done.returncode == 1 and set(rows) == {f"class/{name}" for name in work}
    assert f"passed over class{os.sep}photo.jpg" in done.stderr
    for name, (_, marks, fault) in work.items():
        row = rows[f"class/{name}"]
        assert row["game_1"] + row["game_2"] + row["game_3"] == marks, name
        assert row["score"] == str(marks.count("1")) and fault in row["fault"], name
        assert row["ok"] == ("false" if fault else "true"), name


@pytest.mark.slow
def test_only_the_claims_after_the_keys_last_move_count(ttt, tmp_path):
    (tmp_path / "key.ttt").write_text(
        f"{POSITION}EXPECT UNFINISHED\n{RIGHT}EXPECT MOVES 3\n"
        "VARIATION\nPLAYER_CHOICE 1 b3\nEXPECT UNFINISHED\nEND_VARIATION\nEXIT\nEXPECT DRAW\n"
    )
    other_way = "PLAYER_CHOICE 1 a2\nPLAYER_CHOICE 2 a3\nPLAYER_CHOICE 1 c2\n"
    slow = RIGHT.replace("c1", "b3") + "PLAYER_CHOICE 2 c2\nPLAYER_CHOICE 1 c1\n"
    for moves, marks in [(other_way, [True]), (slow, [False])]:
        done = ttt("check", "-", "--against=key.ttt", "--json", input=POSITION + moves)
        assert json.loads(done.stdout.splitlines()[-1])["marks"] == marks


@pytest.mark.slow
def test_a_key_that_is_wrong_or_checks_nothing(ttt, tmp_path):
    (tmp_path / "key.ttt").write_text(POSITION + RIGHT + "EXPECT DRAW\n")
    done = ttt("check", "-", "--against=key.ttt", "--csv", input=POSITION + RIGHT)
    assert (done.returncode, done.stdout) == (1, "") and "key.ttt:8" in done.stderr
    (tmp_path / "key.ttt").write_text(POSITION + RIGHT)
    done = ttt("check", "-", "--against=key.ttt", input=POSITION + RIGHT)
    assert done.returncode == 0 and "any finished game will pass" in done.stderr


def test_a_name_is_no_formula_and_an_unreadable_file_has_its_row(ttt, tmp_path):
    (tmp_path / "=1+1;=2.ttt").write_bytes(b"%PDF-1.7")
    done = ttt("check", "=1+1;=2.ttt", "--against", EXAMPLES / "puzzle.ttt", "--csv")
    assert done.stdout.splitlines()[1].startswith(
        '"\'=1+1;=2.ttt","false",0,0,"unreadable: it is a PDF'
    )


def test_a_keys_claims_about_positions_are_checked_where_they_belong(ttt, tmp_path):
    start = "GAME 3x3\nROW XX.\nROW OO.\nROW ...\n"
    refused = "EXPECT ERROR cell-taken\nPLAYER_CHOICE 1 a1\n"
    won, slow = "PLAYER_CHOICE 1 c1\n", "PLAYER_CHOICE 1 a3\nPLAYER_CHOICE 2 c2\n"
    ended = "EXPECT ERROR game-over\nRESIGN 1\nEXPECT CELL c1 1\n"
    key = f"{start}EXPECT TURN 1\nEXPECT BEST c1\n{refused}{start}{refused}{won}{ended}"
    (tmp_path / "key.ttt").write_text(key)
    (tmp_path / "right.ttt").write_text(f"{start}{refused}{won}" * 2)
    (tmp_path / "wrong.ttt").write_text(f"{start}{slow}" * 2)
    done = ttt("check", "right.ttt", "wrong.ttt", "--against", "key.ttt", "--csv")
    assert [row["score"] for row in gradebook(done).values()] == ["2", "0"]
    ttt("convert", "key.ttt", "handout.ttt", "--handout")
    assert not re.search(r"EXPECT|c1|\(3,1\)", (tmp_path / "handout.ttt").read_text())
