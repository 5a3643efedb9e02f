import json

from hypothesis import given, settings
from playwright.sync_api import expect
from reference import EXAMPLES, best_for, minimax, new_game, setups
from terminal import RIGHT, Terminal

from tttlang import Game
from tttlang.engine import review


def marks(moves, **rules):
    return [verdict.mark for verdict in review(new_game(moves=moves, **rules), seconds=60).verdicts]


def test_each_mark():
    assert marks("b2 b1") == ["best", "blunder"]
    assert marks("b2 b1 b3")[2] == "missed win"
    assert marks("b2 a1 b1 c1")[3] == "lets the opponent win next move"
    assert marks("b2 b1 a1 c1 a3")[3:] == ["lets the opponent win next move", "slower win"]
    assert marks("b2 a1", width=4)[1] == "faster loss"


def test_a_move_that_is_a_little_worse_by_estimate_is_fair():
    game = new_game(15, 15, 5, moves="h8 h9 a1")
    assert review(game, seconds=0.2).verdicts[-1][2:4] == ("fair", False)


def test_the_renju_trap_is_a_win_because_the_block_is_forbidden():
    moves = "h8 h7 i10 j7 g6 g8 j5 g10 f9 i8 h9 g7 k7 f7 i7 g11 d7 g9"
    before = new_game(15, 15, 5, moves=moves, rule="renju").undo().undo().undo()
    game = Game.under(before.rules, None, before.to_move, before.choices)
    trap, no_block, five = review(game.play("g11").play("d7").play("g9"), seconds=5).verdicts
    assert [each[2:] for each in (trap, no_block, five)] == [("best", True, None)] * 3
    foul = review(game.play("g11").play("g9"), seconds=5).verdicts[-1]
    assert (foul.mark, foul.proven) == ("faster loss", True)


@settings(max_examples=25)
@given(setups(max_side=3, max_players=2))
def test_proven_verdicts_agree_with_a_naive_minimax(setup):
    game, cells = setup
    positions = []
    for cell in cells:
        if game.outcome is None:
            positions.append(game)
            game = game.play(cell)
    result = review(game, seconds=60)
    lost_it = None
    for position, verdict in list(zip(positions, result.verdicts, strict=True))[1:]:
        truth = minimax(position)
        best, played = best_for(position.to_move, truth.values()), truth[verdict.choice.point]
        assert verdict.proven and (verdict.mark == "best") == (played == best)
        assert played == best or truth[verdict.better][0] == best[0]
        if game.winner not in (None, position.to_move) and best[0] != game.winner:
            lost_it = verdict.number
    assert lost_it is None or result.losing_move.number == lost_it


def test_with_three_players_only_plain_facts_are_proven():
    result = review(new_game(5, 5, players=3, moves="a1 e5 c4 b1 e2 a5 c1"), seconds=0.05)
    assert [verdict.proven for verdict in result.verdicts] == [False] * 5 + [True] * 2
    assert (result.losing_move.number, result.losing_move.better) == (6, (3, 1))


def test_every_view_shows_the_same_marks(ttt, tmp_path, page):
    classic = EXAMPLES / "classic.ttt"
    losing = json.loads(ttt("review", classic, "--json", "--move-time", 60).stdout)["losing_move"]
    assert (losing["number"], losing["mark"], losing["proven"]) == (2, "blunder", True)
    words = "blunder (proven); better: "
    assert words in ttt("review", classic).stdout
    assert words in ttt("replay", classic, "--review", "--at", 2).stdout
    with Terminal("replay", classic, "--review", cwd=tmp_path) as terminal:
        terminal.wait_for("b1??")
        terminal.send(RIGHT * 2)
        terminal.wait_for(words)
    ttt("convert", classic, "a.html", "--review")
    page.goto((tmp_path / "a.html").as_uri())
    page.get_by_role("button", name="b1??").click()
    expect(page.locator("#verdict")).to_contain_text(words)
