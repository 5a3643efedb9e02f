"""Piskvork's records: who begins, and which rule a league stands for."""

import pytest
from record_files import PSQ_HEADER, read, written

from tttlang import Board, Game, Record


def test_the_second_seat_of_a_psq_can_begin():
    (game,) = read("psq", "Piskvorky 15x15, 0:0, 1\n9, 9\n\nAda\nBo\n15").games
    assert game.choices[0].player.name == "Bo"


@pytest.mark.parametrize("league", [None, "Renju", "Caro", "Standard", "Freestyle"])
@pytest.mark.parametrize(
    ("rule", "exact"),
    [(None, False), (None, True), ("renju", False), ("caro", False), ("caro", True)],
)
def test_a_psq_keeps_its_rule_or_says_so(league, rule, exact):
    game = Game(Board(15, 15), win_length=5, rule=rule, exact=exact).play("h8")
    text, lost = written("psq", Record(game, {"league": league} if league else {}))
    tells = any(loss.startswith("the rule") for loss in lost)
    (back,) = read("psq", text, **({"rule": rule, "exact": exact} if tells else {})).records
    assert back.game == game and "result" not in back.tags
    assert league is None or back.tags.get("league") == league or "the tag league" in lost
    assert not tells or (rule, exact) in [(None, True), ("caro", False)]


def test_a_league_gives_its_rule_or_a_warning_and_its_tag_changes_no_game():
    swap, ours = (read("psq", f"{PSQ_HEADER}8,8,0\n-1\n-1,{name}") for name in ("Swap2", "Ours"))
    assert swap.records[0].game.exact and not swap.diagnostics
    assert [each.code for each in ours.diagnostics] == ["unknown-rule"]
    tagged = Record(ours.records[0].game, {"league": "Swap2"})
    assert read("psq", written("psq", tagged)[0]).records[0].game == tagged.game
