"""What other programs find in the SGF that we write."""

import pytest
from record_files import read, written
from sgfmill import sgf_grammar

import tttlang
from tttlang import Game, Player, Record


def test_under_renju_black_is_written_b():
    ada, bo = Player("Ada", "X"), Player("Bo", "O")
    game = Game(None, [ada, bo], rule="renju", first_player=bo).play("h8").resign(ada)
    root, move = sgf_grammar.parse_sgf_game(written("sgf", Record(game))[0].encode()).sequence
    assert (root["PB"], root["RE"], root["RU"]) == ([b"Bo"], [b"B+R"], [b"Renju"])
    assert move == {"B": [b"hh"]} and "PL" not in root


@pytest.mark.parametrize(
    ("date", "iso"),
    [
        *[(date, b"2026-03-01") for date in ("2026-03-01", "2026.03.01 05:00:03", "2026年3月1日")],
        *[(date, b"2026-03-01") for date in ("1.3.2026", "1 March 2026", "Mar 1, 2026")],
        ("2026-03", b"2026-03"),
        ("01/03/2026", None),
        ("last spring", None),
    ],
)
def test_dt_is_an_iso_date_and_the_tag_stays_as_written(date, iso):
    text, _ = written("sgf", Record(Game(), {"date": date}))
    assert sgf_grammar.parse_sgf_game(text.encode()).sequence[0].get("DT", [None]) == [iso]
    assert read("sgf", text).records[0].tags == {"date": date}


def test_an_sgf_never_names_a_winner_whom_its_moves_show_to_lose():
    (record,) = tttlang.loads("GAME 2x2\nWIN_LENGTH 2\nTAG result B+1\nRESIGN 1\n")
    text = tttlang.dumps(record, "sgf")
    assert "RE[W+R]" in text and "RE[B" not in text
    assert next(tttlang.loads(text)).tags == {"result": "B+1"}
