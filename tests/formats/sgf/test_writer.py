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
        *[(dates, dates.encode()) for dates in ("1996-05,06", "1996-12-27,28,1997-01-03,02-04")],
        *[(date, None) for date in ("2026-02-30", "2026-13", "2026,05", "2026-03,123")],
        ("01/03/2026", None),
        ("last spring", None),
    ],
)
def test_dt_is_an_iso_date_and_the_tag_stays_as_written(date, iso):
    text, _ = written("sgf", Record(Game(), {"date": date}))
    assert sgf_grammar.parse_sgf_game(text.encode()).sequence[0].get("DT", [None]) == [iso]
    assert read("sgf", text).records[0].tags == {"date": date}


def root_of(record):
    """The first node as sgfmill reads it, once the record has been seen to read back the same."""
    text, _ = written("sgf", record)
    (back,), warnings = read("sgf", text)
    assert (back.game, back.tags, warnings) == (record.game, record.tags, ())
    root = sgf_grammar.parse_sgf_game(text.encode()).sequence[0]
    return {name: values[0].decode() for name, values in root.items()}


@pytest.mark.parametrize(
    ("time", "real"),
    [
        *[(time, "600") for time in ("600", "10 min", "10m", "600 S", "0:10:00")],
        *[("0.50", "0.50"), ("1h 30m", "5400"), ("0.1 minutes", "6")],
        *[(time, None) for time in ("5+3", "5:00", "1e3", "nan", "٣", "500 ms", "5m + 3s", "")],
    ],
)
def test_tm_is_a_number_of_seconds(time, real):
    assert root_of(Record(Game(), {"time": time})).get("TM") == real


@pytest.mark.parametrize(
    ("result", "value"),
    [
        *[(result, result) for result in ("B+", "W+12.5", "B+Time", "0", "Draw", "Void", "?")],
        *[("1-0", "B+"), ("0–1", "W+"), ("1/2-1/2", "0"), ("draw", "0"), ("void", "Void")],
        *[("B", "B+"), ("w+resign", "W+Resign"), ("b+ t", "B+T"), ("W+five in a row", "W+")],
        *[(result, None) for result in ("adjourned", "*", "2-0", "")],
    ],
)
def test_re_has_a_form_that_the_standard_lists(result, value):
    assert root_of(Record(Game(), {"result": result})).get("RE") == value


def test_a_score_counts_only_if_black_begins_and_the_moves_agree():
    game = Game()
    white_begins = Game(first_player=game.players[1])
    assert "RE" not in root_of(Record(white_begins, {"result": "1-0"}))
    for result in ("1-0", "adjourned"):
        assert root_of(Record(game.resign(game.players[0]), {"result": result}))["RE"] == "W+R"


@pytest.mark.parametrize(
    ("tags", "value"),
    [
        ({"termination": "gave up"}, "W+R"),
        ({"termination": "timeout"}, "W+T"),
        ({"forfeit": "1", "termination": "Player 1 forfeits: it ran out of time"}, "W+T"),
        ({"forfeit": "1", "termination": "Player 1 forfeits: it crashed: time forfeit"}, "W+F"),
        ({"forfeit": "1", "forfeit_kind": "time", "result": "W+R"}, "W+T"),
        ({"forfeit": "1", "forfeit_kind": "crash", "result": "W+Forfeit"}, "W+Forfeit"),
    ],
)
def test_a_forfeit_is_no_resignation(tags, value):
    game = Game()
    assert root_of(Record(game.resign(game.players[0]), tags))["RE"] == value


def test_an_sgf_never_names_a_winner_whom_its_moves_show_to_lose():
    (record,) = tttlang.loads("GAME 2x2\nWIN_LENGTH 2\nTAG result B+1\nRESIGN 1\n")
    text = tttlang.dumps(record, "sgf")
    assert "RE[W+R]" in text and "RE[B" not in text
    assert next(tttlang.loads(text)).tags == {"result": "B+1"}
