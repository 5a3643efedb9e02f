"""Opponents, mistakes, symmetries, pictures and the example."""

import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from reference import EXAMPLES, new_game

from tttlang import Game, Point, rl
from tttlang.arena import Entrant


def play_out(env, seed=0):
    """The agent takes the last cell that it may."""
    (seen, _), is_over = env.reset(seed=seed), False
    while not is_over:
        assert (env.action_masks() == seen["action_mask"]).all()
        seen, reward, is_over, *_ = env.step(seen["action_mask"].nonzero()[0][-1])
    return reward


def names(game):
    return " ".join(choice.point.name for choice in game.choices)


def test_random_replies_are_even_and_follow_the_seed():
    games = rl.VectorEnv(4000)

    def replies(seed):
        games.reset(seed=seed)
        return games.step(np.full(4000, 4))[0]["observation"][:, 1].reshape(4000, 9).argmax(1)

    counts = Counter(replies(0).tolist())
    assert sorted(counts) == [0, 1, 2, 3, 5, 6, 7, 8]
    assert all(420 < count < 580 for count in counts.values())
    assert (replies(0) == replies(0)).all() and (replies(0) != replies(5000)).mean() > 0.8


def test_a_built_in_bot_varies_from_game_to_game():
    env, games = rl.GymEnv(opponent="strong", seat=1), set()
    for seed in (0, None, None, None, None):
        assert play_out(env, seed) == -1
        games.add(env.game)
    assert len(games) > 1


def test_a_function_can_be_the_opponent():
    env = rl.GymEnv(opponent=lambda game: game.free_points()[0].name, seat=1)
    assert (play_out(env), names(env.game)) == (-1, "a1 c3 b1 b3 c1")


def test_so_can_a_file_and_it_is_stopped_by_close(tmp_path):
    import psutil

    bot, ledger = tmp_path / "bot.py", tmp_path / "pid"
    bot.write_text(
        f"import os, pathlib; pathlib.Path({str(ledger)!r}).write_text(str(os.getpid()))\n"
        "def choose(game): return game.free_points()[0]\n"
    )
    with rl.GymEnv(4, 4, players=3, opponent=f"py:{bot}:choose", seat=1) as env:
        for _ in range(2):
            assert (play_out(env), names(env.game)) == (1, "a1 d4 b1 c1 c4 d1 a2 b4")
        assert psutil.pid_exists(int(ledger.read_text()))
    assert not psutil.pid_exists(int(ledger.read_text()))


def test_so_can_a_gomocup_brain():
    with rl.GymEnv(9, 9, 5, opponent=Entrant("pbrain:pbrain-ttt", nodes=500), seat=None) as env:
        assert [play_out(env, seed) for seed in (0, 1)] == [-1, -1]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((1, 1), r"chose \(1,1\), which is not a free cell"),
        ((4, 1), r"chose \(4,1\), which is not a free cell"),
        (3, "answered 3, which is not a point"),
        (None, "answered None, which is not a point"),
    ],
)
def test_an_opponents_fault_is_an_error_and_no_reward(answer, words):
    for env, action in (
        (rl.GymEnv(opponent=lambda game: answer), 0),
        (rl.VectorEnv(2, opponent=lambda game: answer), [0, 0]),
    ):
        for _ in range(2):
            env.reset()
            with pytest.raises(rl.OpponentError, match=words):
                env.step(action)
            with pytest.raises(ResetNeeded):
                env.step(action)


def test_a_taken_cell_ends_the_game_at_the_movers_cost_alone():
    env = rl.env(4, 4, players=3)
    env.step(5)
    env.step(5)
    assert env.rewards == {"player_0": 0, "player_1": -1, "player_2": 0}
    assert env.last()[1:] == (-1, True, False, {"illegal_move": True})
    assert names(env.game) == "b2"
    for opponent in ("random", "rules", None):
        single = rl.GymEnv(opponent=opponent)
        single.reset()
        single.step(4)
        seen, *rest = single.step(4)
        assert (seen["action_mask"].any(), rest) == (0, [-1, True, False, {"illegal_move": True}])


@pytest.mark.parametrize("action", [-1, 9, 2**32, 1.0, None, "b2"])
def test_what_is_no_action_is_refused_and_changes_nothing(action):
    aec, single, vector = rl.env(), rl.GymEnv(), rl.VectorEnv(2)
    for env, given in ((aec, action), (single, action), (vector, [0, action])):
        env.reset()
        with pytest.raises((TypeError, ValueError), match=r"whole number|0 to 8"):
            env.step(given)
    assert aec.game == single.game == vector.games[0] == Game()


def test_a_step_needs_a_game():
    aec, single = rl.env(1, 1, 1), rl.GymEnv()
    for action in (0, None, None):
        aec.step(action)
    play_out(single)
    for env, action in ((aec, 0), (single, 0), (rl.GymEnv(), 0), (rl.VectorEnv(1), [0])):
        with pytest.raises(ResetNeeded):
            env.step(action)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: rl.env(101), "1 to 100, not 101"),
        (lambda: rl.env(3.0), "width is a whole number"),
        (lambda: rl.env(win_length=4), "no line of 4 fits"),
        (lambda: rl.env(players=3, rule="renju"), "renju is for two players"),
        (lambda: rl.env(render_mode="svg"), "render_mode is"),
        (lambda: rl.GymEnv(seat=2), "seat is 0 to 1"),
        (lambda: rl.GymEnv(seat=1, opponent=None), "leave `seat` out"),
        (lambda: rl.GymEnv(win_length=1, seat=None), "over before seat 1 has a move"),
        (lambda: rl.GymEnv(players=12, seat=9), "over before seat 9 has a move"),
        (lambda: rl.GymEnv(opponent="best"), "no bot named 'best'"),
        (lambda: rl.GymEnv(opponent=3), "an opponent is a spec"),
        (lambda: rl.GymEnv(opponent="pbrain:brain"), "two players and five in a row"),
        (lambda: rl.GymEnv(opponent=str(EXAMPLES / "class")), "an opponent is one bot"),
        (lambda: rl.VectorEnv(0), "num_envs is 1 to 100,000"),
        (lambda: rl.VectorEnv(10_001, 100, 100), "num_envs is 1 to 10,000"),
        (lambda: rl.VectorEnv(2).reset(seed=[1]), "need 2 seeds"),
        (lambda: rl.symmetries(rl.observe(Game()), [1, 2]), "each of the 9 actions"),
    ],
)
def test_wrong_settings_are_explained(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()


@pytest.mark.parametrize(("width", "height", "count"), [(4, 4, 8), (5, 3, 4)])
def test_symmetries_are_those_of_the_game(width, height, count):
    game = new_game(width, height, 3, players=3, moves="a1 b1 b3 c2")
    # This policy names each move's cell, so its image tells how to replay the game.
    policy = np.zeros(width * height)
    for number, (_, (x, y)) in enumerate(game.choices, 1):
        policy[(y - 1) * width + x - 1] = number
    twins = []
    for seen, turned in rl.symmetries(rl.observe(game), policy):
        twin = game.restart().play_all([rl.point_of(game, at) for at in turned.argsort()[-4:]])
        assert all((seen[key] == rl.observe(twin)[key]).all() for key in seen)
        twins.append(twin)
    assert (twins[0], len(set(twins))) == (game, count)
    assert {twin.symmetric_key for twin in twins} == {game.symmetric_key}

    batch = {key: np.stack([each, each]) for key, each in rl.observe(game).items()}
    for twin, (seen, nothing) in zip(twins, rl.symmetries(batch), strict=True):
        assert (seen["observation"][1] == rl.observe(twin)["observation"]).all() and nothing is None


def test_the_picture_has_a_colour_for_each_player_in_the_right_cell():
    env = rl.env(6, 3, players=16, render_mode="rgb_array")
    for action in range(1, 17):
        env.step(action)
    picture = env.render()
    assert picture.shape == (192, 384, 3)
    colours = [tuple(picture[64 * y + 20, 64 * x + 32]) for y in range(3) for x in range(6)]
    assert colours[0] == colours[17] and len(set(colours)) == 17


def test_text_is_drawn_as_the_game_draws_it(capsys):
    env = rl.GymEnv(opponent=lambda game: Point(1, 1), render_mode="human")
    env.reset()
    env.step(4)
    assert capsys.readouterr().out == f"{Game()}\n\n{Game().play('b2').play('a1')}\n\n"


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("library", ["numpy", "gymnasium", "pettingzoo"])
def test_without_the_extra_one_line_says_what_to_install(library):
    done = python("-c", f"import sys, tttlang; sys.modules[{library!r}] = None; tttlang.rl.env()")
    assert done.stderr.splitlines()[-1] == (
        "ModuleNotFoundError: tttlang.rl needs tttlang[rl]: "
        "in tttlang's folder, pip install '.[rl]'"
    )


def test_the_example_learns_perfect_play():
    done = python(EXAMPLES / "train_agent.py")
    first, *_, last = re.findall(r"([\d,]+) of 4,520 positions", done.stdout)
    assert (first, last) == ("2,651", "4,520")
