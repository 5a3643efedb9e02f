"""Reviews of variants, against the naive reference."""

import random

import pytest
from variant_reference import Mix, best_value, perfect_play

from tttlang import Game
from tttlang.engine import COMPILED, review

LETS_WIN = "lets the opponent win next move"


def played(variant, moves):
    return Game(variant=variant).play_all(moves.split())


def rank(seat, value):
    return 0 if value[0] is None else 1 if value[0] == seat else -1


def lets_win(naive, point):
    after = naive.play(point)
    wins = (after.play(at).winner == after.mover for at in after.legal())
    return after.mover != naive.mover and any(wins)


@pytest.mark.parametrize(
    "mix",
    [
        Mix(3, 2, turn=(2, 1)),
        Mix(3, 2, words=("MISERE", "SHARED"), turn=(2, 1)),
        Mix(3, 2, length=2, words=("MISERE",)),
        Mix(3, 2, lose_length=2, turn=(2, 1)),
        Mix(3, 2, words=("SHARED",)),
        Mix(3, 3, words=("GRAVITY",), blocked=((0, 0, 0), (2, 0, 0))),
    ],
    ids=lambda mix: " ".join(mix.statements()),
)
def test_every_mark_is_true(mix):
    rng, solved = random.Random(1), {}
    for _ in range(5):
        game, positions = mix.game(), [mix.start()]
        while not game.outcome:
            game = game.play(point := rng.choice(game.legal_points()))
            positions.append(positions[-1].play(point))
        found = review(game, nodes=10**6)
        for verdict, chance, naive in zip(found.verdicts, found.chances, positions, strict=False):
            values = solved[naive] = solved.get(naive) or perfect_play(naive)
            seat, point = naive.mover, verdict.choice.point
            best = best_value(seat, values.values())
            had, has = rank(seat, best), rank(seat, values[point])
            assert verdict.proven and chance == (1 + has) / 2
            if verdict.mark == LETS_WIN:
                assert lets_win(naive, point) and not lets_win(naive, verdict.better)
            elif has < had:
                assert verdict.mark == ("missed win" if had == 1 else "blunder")
            elif had and values[point] != best:
                assert verdict.mark == ("slower win" if had == 1 else "faster loss")
            else:
                assert (verdict.mark, verdict.better) == ("best", None)
            assert not verdict.better or rank(seat, values[verdict.better]) == had
        if losing := found.losing_move:
            assert losing.choice.player != game.winner and found.chances[losing.number - 1] == 0


def test_what_is_not_proved_is_estimated_and_has_no_chance():
    found = review(played("connect-four", "a b a b a c a"), nodes=2000)
    assert [verdict[2:] for verdict in found.verdicts[5:]] == [
        (LETS_WIN, True, (1, 3)),
        ("best", True, None),
    ]
    assert not found.verdicts[0].proven
    assert found.chances == (None,) * 5 + (0, 1) and found.losing_move.number == 6


@pytest.mark.skipif(not COMPILED, reason="the default is smaller without a compiler")
def test_by_default_connect_four_is_proved_far_from_its_end():
    # The position is from Test_L2_R1, and the marks follow from BitBully's scores.
    game = played("connect-four", "d g f a a e e f g e d a b g b b b")
    start = Game.under(game.rules, None, game.to_move, game.choices)
    verdicts = (review(start.play(point)).verdicts[0] for point in sorted(start.legal_points()))
    assert [each.mark for each in verdicts if each.proven] == [
        "missed win",
        "missed win",
        "missed win",
        "best",
        "slower win",
        "best",
        "slower win",
    ]


@pytest.mark.slow
@pytest.mark.skipif(not COMPILED, reason="the default is smaller without a compiler")
def test_the_best_defence_is_not_blamed_for_a_game_that_was_lost_before_it():
    # The first player wins after d, as is published, and the reply d holds out longest.
    found = review(
        played("connect-four", "d d d d d d c e b a b b b b c c e c c c g b g a f f g g e e f")
    )
    assert found.verdicts[1].mark != "blunder" and found.losing_move is None


def test_a_quiet_move_far_from_the_play_is_not_best():
    verdict = review(played("pente", "j10 j11 a1"), nodes=20_000).verdicts[2]
    assert verdict.mark == "fair" and verdict.better


def test_a_needless_losing_move_is_a_blunder_even_where_nothing_else_is_proved():
    game = played("squava", "a1 e5 b1 e3 c1")
    last = review(game, nodes=500).verdicts[-1]
    assert (last.mark, last.proven) == ("blunder", False) and not game.undo().play(
        last.better
    ).outcome


def test_with_three_players_only_wins_and_blocks_are_proved():
    game = played("GAME 5x4\nPLAYERS 3\nRULE GRAVITY", "a c e a c e b b d")
    verdicts = review(game, nodes=100).verdicts
    assert not any(verdict.proven for verdict in verdicts[:4])
    assert [verdict.mark for verdict in verdicts[5:7]] == [LETS_WIN, "missed win"]
