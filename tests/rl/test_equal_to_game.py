"""Each environment is held equal to `Game`, under every rule and for every number of players."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import all_cells, new_game, setups

from tttlang import Game, rl

NAMED = [
    {"rule": "renju"},
    {"rule": "caro"},
    {"rule": "caro", "exact": True},
    {"exact": True},
]


def settings_of(game):
    size = {"width": game.board.width, "height": game.board.height}
    line = {"win_length": game.win_length, "exact": game.exact, "rule": game.rule}
    return size | line | {"players": len(game.players)}


def action_of(game, point):
    return all_cells(game).index(point)


def seen_by(game, seat):
    """The arrays, spelled out from what the manual says of them."""
    owners = [game.player_at(cell) for cell in all_cells(game)]
    order = [*game.players[seat:], *game.players[:seat], None]
    planes = np.array([[owner == each for owner in owners] for each in order])
    free = game.free_points() if game.to_move == game.players[seat] else []
    allowed = set(free) - set(game.forbidden_points()) or set(free)
    return (
        planes.reshape(-1, game.board.height, game.board.width).tolist(),
        [cell in allowed for cell in all_cells(game)],
    )


def as_lists(observation, row=...):
    return observation["observation"][row].tolist(), observation["action_mask"][row].tolist()


def reward_in(game, seat):
    return 0 if game.winner is None else 1 if game.winner == game.players[seat] else -1


def follow(game, choose):
    """Plays the same moves in a `Game` and in each environment, and gives the last game."""
    game, seats = Game.under(game.rules), len(game.players)
    aec, single = rl.env(**settings_of(game)), rl.GymEnv(**settings_of(game), opponent=None)
    vector = rl.VectorEnv(2, **settings_of(game), opponent=None)
    aec.reset()
    seen, many = single.reset()[0], vector.reset()[0]
    while True:
        seat = game.move_count % seats
        expected = seen_by(game, seat)
        assert aec.agent_selection == f"player_{seat}"
        assert as_lists(aec.last()[0]) == as_lists(rl.observe(game)) == expected
        assert as_lists(seen) == as_lists(many, 1) == expected
        assert as_lists(aec.observe(f"player_{(seat - 1) % seats}")) == seen_by(game, seat - 1)
        assert aec.game == single.game == vector.games[1] == game
        assert list(aec.rewards.values()) == [reward_in(game, each) for each in range(seats)]
        assert list(aec.terminations.values()) == [game.outcome is not None] * seats
        if game.outcome:
            return game
        point = choose(game)
        action, game = action_of(game, point), game.play(point)
        assert rl.point_of(game, action) == point
        aec.step(action)
        seen, reward, is_over, *_ = single.step(action)
        many, rewards, ends, *_ = vector.step([action, action])
        assert reward == rewards[1] == reward_in(game, seat)
        assert is_over == ends[1] == (game.outcome is not None)


@settings(max_examples=60)
@given(setups())
def test_any_board_and_line(setup):
    game, points = setup
    follow(game, lambda game: points[game.move_count])


@pytest.mark.parametrize("players", range(2, 17))
def test_every_number_of_players(players):
    rng = random.Random(players)
    follow(new_game(7, 5, 2, players=players), lambda game: rng.choice(game.free_points()))


def heeding_fouls(rng, care):
    def choose(game):
        avoided = game.forbidden_points() if rng.random() < care else ()
        free = game.free_points()
        return rng.choice([point for point in free if point not in avoided] or free)

    return choose


@pytest.mark.parametrize("rule", NAMED, ids=str)
@settings(max_examples=8)
@given(st.integers(5, 8), st.integers(5, 8), st.randoms(use_true_random=True))
def test_every_named_rule(rule, width, height, rng):
    follow(new_game(width, height, 5, **rule), heeding_fouls(rng, 0.8))


SIX = "a1 a3 b1 c3 c1 e3 e1 a5 f1 c5 d1"
CLOSED = "b1 a1 c1 g1 d1 a3 e1 c3 f1"
WHITES_SIX = "a7 a1 a3 b1 c3 c1 e3 e1 a5 f1 c5 d1"


@pytest.mark.parametrize(
    ("rule", "moves", "winner", "foul"),
    [
        ({}, SIX, "X", None),
        ({"exact": True}, SIX, None, None),
        ({"rule": "caro"}, SIX, "X", None),
        ({"rule": "caro", "exact": True}, SIX, None, None),
        ({"rule": "caro"}, CLOSED, None, None),
        ({"rule": "renju"}, CLOSED, "X", None),
        ({"rule": "renju"}, WHITES_SIX, "O", None),
        ({"rule": "renju"}, SIX, "O", "overline"),
        ({"rule": "renju"}, "c4 a1 d4 g1 e3 a7 e5 g7 e4", "O", "double-three"),
        ({"rule": "renju"}, "a4 a1 b4 g1 c4 a7 d1 g7 d2 b1 d3 f7 d4", "O", "double-four"),
    ],
)
def test_the_moves_on_which_the_rules_differ(rule, moves, winner, foul):
    played = new_game(7, 7, 5, moves=moves, **rule)
    assert (played.winner and played.winner.sign, played.foul) == (winner, foul)
    points = iter(choice.point for choice in played.choices)
    follow(played, lambda game: next(points, game.free_points()[-1]))


def test_where_every_free_cell_is_a_foul_black_may_choose_it():
    moves = "e1 c3 a3 d2 g2 d3 e3 g3 g1 f2 d1 a2 b2 c2 f1 b3 b1 e2 a1 f3 c1"
    played = new_game(7, 3, 5, moves=moves, rule="renju")
    assert played.foul == "overline"
    assert rl.observe(played.undo())["action_mask"].nonzero()[0].tolist() == [2]
    follow(played, lambda game: played.choices[game.move_count].point)


def test_observe_takes_a_game_from_any_position_and_first_player():
    game = Game.from_position("XX./.O./...").play("c1")
    assert as_lists(rl.observe(game)) == seen_by(game, 0)
    game = new_game(4, 3, 3, players=3, first=2, moves="a1 d3")
    assert as_lists(rl.observe(game)) == seen_by(game, 1)


def games_against(opponent, game, steps, count=4):
    """Checks every step against a bot, from any seat, and gives the games that ended."""
    vector = rl.VectorEnv(count, **settings_of(game), opponent=opponent, seat=None)
    (seen, _), rng = vector.reset(seed=1), random.Random(1)
    rewards, ends, seats, ended = [0] * count, [False] * count, [None] * count, []
    for _ in range(steps):
        for row, game in enumerate(vector.games):
            if seats[row] is None:
                seats[row] = game.move_count
            assert as_lists(seen, row) == seen_by(game, seats[row])
            assert (rewards[row], ends[row]) == (reward_in(game, seats[row]), bool(game.outcome))
            if game.outcome:
                ended.append((game, seats[row]))
                seats[row] = None
        actions = [rng.choice([*mask.nonzero()[0]] or [0]) for mask in seen["action_mask"]]
        seen, rewards, ends, *_ = vector.step(actions)
    return ended


@pytest.mark.parametrize("opponent", ["random", "rules"])
@pytest.mark.parametrize("players", [2, 3, 5])
def test_against_a_bot(opponent, players):
    ended = games_against(opponent, new_game(7, 6, 3, players=players), 60)
    assert {seat for _, seat in ended} == set(range(players))
    assert {reward_in(*each) for each in ended} >= ({-1, 1} if opponent == "random" else {-1})


@pytest.mark.parametrize("rule", NAMED, ids=str)
def test_against_a_bot_under_a_named_rule(rule):
    ended = games_against("random", new_game(7, 7, 5, **rule), 80)
    assert len(ended) >= 8
    for game, _ in ended:
        before = game.undo()
        assert not game.foul or len(before.forbidden_points()) == len(before.free_points())
