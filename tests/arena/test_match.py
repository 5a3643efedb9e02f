from collections import Counter

import pytest
from arena.helpers import GOMOKU, NEEDS_DASK, games_in, match
from pseudo_terminal import CTRL_C, Terminal
from reference import EXAMPLES


def test_standings_equal_the_record_and_seats_rotate(ttt):
    entrants = ["rules", "random", f"py:{EXAMPLES / 'my_bot.py'}:choose", "random"]
    result = match(ttt, *entrants, "--players", 3, "--size", 5, "--games", 6, "--out", "m.ttt")
    games = games_in(ttt)
    assert len(games) == 24 and result["entrants"][3]["name"] == "random #2"
    seats = Counter((p["name"], p["number"]) for game in games for p in game["players"])
    assert len(seats) == 12 and set(seats.values()) == {6}
    wins = Counter(game["players"][game["winner"] - 1]["name"] for game in games if game["winner"])
    for entrant in result["entrants"]:
        assert (
            entrant["wins"] == wins[entrant["name"]] and entrant["losses"] <= 18 - entrant["wins"]
        )


def test_gauntlet(ttt):
    result = match(ttt, "rules", "random", "medium", "--gauntlet", "--games", 3)
    assert [each["wins"] + each["draws"] + each["losses"] for each in result["entrants"]] == [
        6,
        3,
        3,
    ]


def test_sprt_stops_early_either_way(ttt):
    for entrants, stronger in ((["rules", "random"], True), (["random", "rules"], False)):
        result = match(ttt, *entrants, "--sprt", "--seed", 1)
        assert result["sprt"]["stronger"] is stronger and result["games"] < 200


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["random"], "need 2 to"),
        (["random", "stronk"], "no bot named"),
        (["random", "py:gone.py:choose"], "gone.py"),
        (["random", "py:os:nothing"], "nothing"),
        (["random", "pbrain:./gone", *GOMOKU], "no program"),
        (["random", "pbrain:pbrain-ttt"], "five in a row"),
        (["random", "rules", "--out", "old.ttt"], "--resume"),
        (["random", "rules", "--out", "old.ttt", "--resume"], "not written by ttt match"),
        pytest.param(
            ["random", "rules", "--scheduler", "127.0.0.1:abc"], "cannot reach", marks=NEEDS_DASK
        ),
        (["random", "old.py"], "write old.py as py:old.py:play"),
        (["A=random", "A=rules"], "two entrants are named A"),
        (["random", "rules", "--increment", "1"], "--increment needs --clock"),
        (["random", "rules", "--move-time", "nan"], "--move-time is a number from"),
        (["random", "rules", "--sprt", "--sprt-elo0", "30"], "--sprt-elo must be above"),
        (["random", "rules", "--report", "old.ttt"], "the name of a record"),
        (["random", "rules", "--report", "old.txt"], "not an HTML page"),
        (["random", "py:old.py:play", "--report", "old.py"], "one of the inputs"),
        (["random", "rules", "--report", "gone/r.html"], "cannot write gone/r.html: no such"),
        (["random", "rules", "--out", "gone/m.ttt"], "cannot write gone/m.ttt: no such"),
        (["random", "rules", "--log", "old.ttt"], "--log needs a folder"),
        (["random", "rules", "--openings", "old.txt"], "old.txt:2:1"),
    ],
)
def test_wrong_usage_plays_nothing(ttt, tmp_path, arguments, cause):
    (tmp_path / "old.ttt").write_text("GAME 3x3")
    (tmp_path / "old.txt").write_text("0,0\n5,5")
    (tmp_path / "old.py").write_text("def play(game): ...")
    done = ttt("match", *arguments)
    assert done.returncode and cause in done.stderr and not done.stdout
    assert len(list(tmp_path.iterdir())) == 3
    assert (tmp_path / "old.ttt").read_text() == "GAME 3x3"


def test_live_standings_and_ctrl_c(tmp_path):
    with Terminal("match", "rules", "random", "--games", 5_000_000, cwd=tmp_path) as terminal:
        terminal.wait_for("  random")
        terminal.send(CTRL_C)
        assert terminal.finish() == 130 and "95% interval" in terminal.text
