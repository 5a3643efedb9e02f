import csv
import json

import pytest

import tttlang
from tttlang.formats.options import ReadOptions
from tttlang.interpreter.results import pick
from tttlang.pipeline import run_file


@pytest.mark.parametrize("rule", ["five", "exact"])
def test_real_records_agree_with_the_independent_checker(corpus, rule):
    folder = corpus / "data/records"
    with open(folder / "expected.tsv", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    assert len(rows) == 46
    for row in rows:
        with open(folder / row["file"], "rb") as stream:
            picked = pick(run_file(stream, row["file"], ReadOptions(exact=rule == "exact")), 1)
        if picked.record and picked.record.game.rule:
            assert "result line" in row["notes"] or "2018" in row["file"], row
            continue  # The checker knows neither renju nor caro.
        errors = [f"{d.message} {d.help}" for d in picked.diagnostics if d.severity == "error"]
        if row["notes"].startswith("INVALID"):
            move = row["notes"].split()[2]
            assert ("not SGF" if move == "SGF" else f"move {move}: ") in errors[0], row
            continue
        game = picked.record.game
        moves, winner, end = (int(row[key]) for key in ("moves", f"{rule}_winner", f"{rule}_at"))
        assert str(game.board) == f"{row['width']}x{row['height']}", row
        assert (game.number_of(game.winner) if game.winner else 0) == winner, row
        assert game.move_count == (end or moves), row
        if 0 < end < moves:
            assert "fits the exact rule" in errors[0], row
        else:
            assert errors == [], row


def test_recorded_results_are_shown_as_recorded(corpus, ttt):
    folder = corpus / "data/records"
    output = ttt(
        "run", folder / "c-gomoku-cli-three-games.sgf", folder / "man-machine-2018.sgf"
    ).stdout
    assert "do not show: Wine (X) wins (Black win by time forfeit)" in output
    assert "do not show: Yixin (O) wins by resignation" in output
    assert "date: 2018-04-15" in output


def test_league_games_end_as_listed(corpus):
    with open(corpus / "data/league-results.tsv", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    assert len(rows) == 11
    for row in rows:
        names_no_league = row["file"].startswith("gomocup-")
        path = corpus / "data/records" / row["file"]
        ((game, _, _),) = tttlang.load(path, rule="renju" if names_no_league else None)
        assert f"{game.rule}{' exact' * game.exact}" == row["rule"], row
        winner = game.number_of(game.winner) if game.winner else 0
        assert (game.move_count, winner) == (int(row["moves"]), int(row["winner"])), row
        assert (game.foul or "") == row["foul"], row


@pytest.mark.slow
def test_endgames_given_as_rows_have_the_right_winners(corpus, ttt):
    with open(corpus / "data/endgames.csv", encoding="utf-8") as stream:
        _, *boards = csv.reader(stream)
    rows = "GAME 3x3\n" + "ROW {} {} {}\n" * 3
    script = "".join(rows.format(*("." if c == "b" else c for c in each[:9])) for each in boards)
    through_sgf = ttt("convert", "-", "-", "--to", "sgf", input=script).stdout
    for text in (script, through_sgf):
        games = list(map(json.loads, ttt("run", "--json", "-", input=text).stdout.splitlines()))
        assert len(games) == 958 and all(game["status"] != "unfinished" for game in games)
        assert [game["winner"] == 1 for game in games] == [b[9] == "positive" for b in boards]


def test_files_that_once_were_misread(corpus):
    def record(name):
        (only,) = tttlang.load(corpus / "faults" / name)
        return only

    with pytest.warns(UserWarning, match="Shift-JIS"):
        assert [move.note for move in record("no-charset.sgf").moves] == [None, None, "可能", None]
    assert record("declared-charset.sgf").game.black.name == "谢伟"
    assert record("empty-setup.sgf").game.move_count == 2
    puzzle = record("puzzle.sgf").game
    assert (len(puzzle.position), puzzle.to_move) == (6, puzzle.black)
    assert tttlang.run(tttlang.dumps(puzzle) + "EXPECT SOLVED WINNER 1 IN 2").ok
    pasted = record("pasted-moves.txt")
    assert (pasted.game.move_count, pasted.tags) == (5, {"place": "PlayOK", "result": "B+"})
    assert tttlang.Point.parse("g9") in record("renju-trap.sgf").moves[15].game.forbidden_points()
