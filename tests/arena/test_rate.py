import json
import re
from pathlib import Path

from arena.helpers import match

MOVES = ";B[hh];W[ii];B[jj]"


def rated(ttt, *arguments):
    done = ttt("rate", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    return result | {"entrants": {each["name"]: each for each in result["entrants"]}}


def test_a_saved_match_rates_as_it_did_when_played_in_any_format(ttt):
    Path("bot.py").write_text("def choose(game):\n    return game.free_points()[3]")
    game = ["--opening-moves", 1, "--draw-after", 8, "--seed", 3, "--jobs", 2]
    played = match(ttt, "rules", "py:bot.py:choose", "medium", *game, "--out", "m.ttt")
    assert played["entrants"][1]["forfeits"] and played["entrants"][0]["draws"]
    ttt("convert", "m.ttt", "m.sgf")
    for path in ("m.ttt", "m.sgf"):
        result = rated(ttt, path)
        assert result["entrants"] == {each["name"]: each for each in played["entrants"]}


def test_recorded_results_count_and_the_rest_are_reported(ttt):
    games = [
        "PB[A]PW[B]RE[B+1]TE[Black win by time forfeit]",
        "PB[B]PW[A]RE[W+R]",
        "PB[A]PW[B]RE[0]",
        "PB[A]PW[B]RE[0]",
        "PB[A]PW[B]",
        "PB[A]PW[A]RE[B+1]",
    ]
    Path("g.sgf").write_text("".join(f"(;GM[4]SZ[15]{tags}{MOVES})" for tags in games))
    result = rated(ttt, ".", "--report", "r.html")
    a, b = result["entrants"].values()
    assert (a["wins"], a["draws"], a["losses"], b["forfeits"]) == (2, 2, 0, 1)
    assert (result["games"], result["counted_games"]) == (4, 3)
    assert sum("Not rated: 1 game" in note for note in result["notes"]) == 2
    assert Path("r.html").read_text().count('<script type="application/json">') == 4


def test_players_who_never_met_even_by_way_of_others_are_not_compared(ttt):
    def notes(*pairs):
        games = (f"(;GM[4]SZ[15]PB[{a}]PW[{b}]RE[B+R]{MOVES})" for a, b in pairs)
        Path("g.sgf").write_text("".join(games))
        return rated(ttt, "g.sgf")["notes"]

    assert "3 groups that never met" in notes("AB", "CD", "EF", "DG")[0]
    assert notes("AB", "CD", "EF", "DA", "FC") == []


def test_it_fails_clearly(ttt):
    Path("games.txt").write_text("GAME 3x3\nPLAYER_CHOICE 1 b2\n")
    done = ttt("rate", "games.txt")
    assert done.returncode == 2 and "no games to rate" in done.stderr
    assert "would replace" in ttt("rate", "games.txt", "--report", "games.txt").stderr


def test_the_score_of_a_c_gomoku_cli_file_is_that_of_its_own_tags(ttt, corpus):
    path = corpus / "data/records/c-gomoku-cli-three-games.sgf"
    games = re.findall(r"PB\[(.*?)\]PW\[(.*?)\]RE\[(.)", path.read_text())
    winners = [black if side == "B" else white for black, white, side in games if side != "0"]
    result = rated(ttt, path)
    assert result["games"] == len(games) == 3
    wins = {name: entrant["wins"] for name, entrant in result["entrants"].items()}
    assert wins == {name: winners.count(name) for game in games for name in game[:2]}


def test_games_with_few_moves_are_repeats_only_if_their_tags_are_alike(ttt):
    games = [f"RO[{round}]{MOVES}" for round in (1, 2, 3, 3)]
    Path("g.sgf").write_text("".join(f"(;GM[4]SZ[15]PB[A]PW[B]RE[B+R]{each})" for each in games))
    assert rated(ttt, "g.sgf")["counted_games"] == 3
