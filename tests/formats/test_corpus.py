import csv

import pytest

from tttlang.formats.assumptions import Assumptions
from tttlang.formats.reading import pick, read_events


@pytest.mark.parametrize("rule", ["five", "exact"])
def test_real_records_agree_with_the_independent_checker(corpus, rule):
    folder = corpus / "data/records"
    with open(folder / "expected.tsv", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    assert len(rows) == 46
    for row in rows:
        with open(folder / row["file"], "rb") as stream:
            picked = pick(read_events(stream, row["file"], Assumptions(exact=rule == "exact")), 1)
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
            assert ("caro" if "caro" in row["file"] else "--exact") in errors[0], row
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
