"""Each kind of opponent, and what happens when one fails."""

from collections import Counter

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from rl.helpers import names, play_out

from tttlang import rl
from tttlang.arena import Entrant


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


def test_it_may_be_async_and_give_a_note():
    async def choose(game):
        return str(game.free_points()[0]), "the first"

    env = rl.GymEnv(opponent=choose, seat=1)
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
        (3, "answered 3, which is no move"),
        (None, "answered None, which is no move"),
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
