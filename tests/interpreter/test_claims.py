import pytest
from hypothesis import given, settings
from variant_reference import best_value, perfect_play, variant_endgames

from tttlang import Game, dumps, events, run

B2 = "PLAYER_CHOICE 1 b2"


@pytest.mark.parametrize(
    ("script", "place", "words"),
    [
        ("EXPECT TURN 2", "2 expect-failed", "Player 1 (X) is to move"),
        ("RESIGN 1|EXPECT TURN 1", "3 expect-failed", "resigned"),
        ("EXPECT CELL a1 3", "2 unknown-player", "no player 3"),
        ("EXPECT CELL a1 1", "2 expect-failed", "found none"),
        (f"{B2}|EXPECT CELL b2 FREE", "3 expect-failed", "the stone of Player 1"),
        ("EXPECT CELL (1,1,2) FREE", "2 off-board", "off the 3x3 board"),
        (f"{B2}|EXPECT BEST a1 b1", "3 expect-failed", "EXPECT BEST a1 c1 a3 c3"),
        ("RESIGN 1|EXPECT BEST a1", "3 expect-failed", "resigned"),
        ("EXPECT BEST 1,1", "2 syntax", "needs its brackets"),
        (f"EXPECT ERROR cell-taken|{B2}", "2 expect-failed", "is allowed"),
        ("EXPECT ERROR cell-taken|UNDO", "2 expect-failed", "found nothing-to-undo"),
        ("EXPECT ERROR already-started|START", "2 expect-failed", "the next statement is START"),
        ("EXPECT ERROR game-over|EXIT", "2 expect-failed", "no statement follows"),
        ("EXPECT ERROR game-over|GAME 3*3", "3 syntax", "with an x"),
        ("EXPECT ERROR celltaken", "2 syntax", "did you mean cell-taken?"),
    ],
)
def test_a_false_claim_says_what_is_so(script, place, words):
    (found,) = run(f"GAME 3x3|{script}".replace("|", "\n")).diagnostics
    assert f"{found.line} {found.code}" == place
    assert words in f"{found.message} {found.help}"


def test_an_expected_error_changes_nothing_even_in_a_variation():
    script = f"GAME 3x3|{B2}|VARIATION|EXPECT ERROR bad-variation|UNDO|PLAYER_CHOICE 1 a1"
    script += "|END_VARIATION|EXPECT ERROR cell-taken|# why|PLAYER_CHOICE 2 b2|EXPECT TURN 2"
    seen = []
    result = run(script.replace("|", "\n"), observer=seen.append)
    assert (result.diagnostics, result.games) == ((), (Game().play("b2"),))
    refused = [each.code for each in seen if isinstance(each, events.Refused)]
    assert refused == ["bad-variation", "cell-taken"]


@settings(max_examples=40)
@given(variant_endgames())
def test_the_best_choices_are_those_of_the_reference(pair):
    game, naive = pair
    values = perfect_play(naive)
    winner, plies = best_value(naive.mover, values.values())
    best = [at for at, (w, n) in values.items() if w == winner and (w is None or n == plies)]
    others = [at for at in values if at not in best]
    for cells in filter(None, [best, best[1:], best + others[:1]]):
        claim = f"EXPECT BEST {' '.join(f'({x},{y})' for x, y in cells)}"
        assert run(dumps(game) + claim).ok == (cells == best)


def test_a_run_of_dots_gets_one_warning():
    script = f"GAME 3x3|{B2}|.||...|PLAYER_CHOICE 2 a1|…|."
    assert [each.line for each in run(script.replace("|", "\n")).diagnostics] == [3, 7]


@pytest.mark.parametrize(
    ("players", "last", "fixed"),
    [(3, "&", "PLAYER_SIGN 3 &"), (4, "&", None), (3, "O", None), (2, "&", None)],
)
def test_a_sign_that_is_set_twice_is_moved_only_if_it_can_be_one_other_players(
    players, last, fixed
):
    signs = f"PLAYER_SIGN 1 *\nPLAYER_SIGN 2 O\nPLAYER_SIGN 2 {last}"
    (warning,) = run(f"GAME 5x5\nPLAYERS {players}\n{signs}").diagnostics
    assert (warning.fix and warning.fix.applied_to(warning.text)) == fixed
