"""The environments under further rules and from positions, held to the naive reference."""

import pickle
import random
from dataclasses import dataclass
from functools import reduce

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given, settings
from hypothesis import strategies as st
from pettingzoo.test import api_test, render_test, seed_test
from variant_reference import mixes, random_start, variant_games

from tttlang import Game, Point, Rules, rl
from tttlang.game.errors import Unsupported
from tttlang.game.rules import ALL_RULES
from tttlang.game.rules.base import SymmetricRule
from tttlang.language.named_games import NAMES
from tttlang.rl.planes import mask_of, planes_of

ID = "tttlang/TicTacToe-v0"


def marked(plane):
    return {(x + 1, y + 1) for y, x in zip(*plane.nonzero(), strict=True)}


def action_of(game, point):
    return (point[1] - 1) * game.board.width + point[0] - 1


def after(variant, moves):
    return reduce(Game.play, moves.split(), Game(variant=variant))


def assert_shows(seen, naive, seat):
    planes, seats = seen["observation"], naive.mix.players
    for turn in range(seats):
        owner = (seat + turn) % seats
        assert marked(planes[turn]) == {at for at, each in naive.board().items() if each == owner}
    assert marked(planes[seats]) == naive.mix.cells.keys() - naive.board().keys()
    assert marked(seen["action_mask"].reshape(planes.shape[1:])) == set(naive.legal())


def reward_in(naive, seat):
    return 0 if naive.winner is None else 1 if naive.winner == seat else -1


@settings(max_examples=50)
@given(mixes(most_cells=20), st.randoms(use_true_random=True))
def test_every_environment_follows_any_mix_of_rules(mix, rng):
    variant, naive = mix.statements(), mix.start()
    aec, single = rl.env(variant=variant), rl.GymEnv(variant=variant, opponent=None)
    vector = rl.VectorEnv(1, variant=variant, opponent=None)
    seen, many = single.reset()[0], vector.reset()[0]
    while not naive.ending:
        mover, point = naive.mover, rng.choice(naive.legal())
        assert aec.agent_selection == f"player_{mover}"
        assert_shows(seen, naive, mover)
        assert seen in single.observation_space
        for other in (aec.last()[0], rl.observe(aec.game), {k: it[0] for k, it in many.items()}):
            assert data_equivalence(seen, other, exact=True)
        action, naive = action_of(aec.game, point), naive.play(point)
        aec.step(action)
        seen, reward, is_over, *_ = single.step(action)
        many, rewards, ends, *_ = vector.step([action])
        assert reward == rewards[0] == reward_in(naive, mover)
        assert is_over == ends[0] == aec.terminations["player_0"] == bool(naive.ending)
    assert list(aec.rewards.values()) == [reward_in(naive, seat) for seat in range(mix.players)]


def assert_every_seat_sees_what_game_shows(start, rng):
    env, first = rl.env(position=start), start.players.index(start.to_move)
    while True:
        game = env.game
        for seat, agent in enumerate(env.possible_agents):
            seen, place = env.observe(agent), (first + seat) % len(game.players)
            assert data_equivalence(seen["observation"], planes_of(game, place), exact=True), game
            assert (
                seen["action_mask"] == mask_of(game) * (game.to_move == game.players[place])
            ).all()
        if game.outcome:
            return
        env.step(action_of(game, rng.choice(game.legal_points())))


def test_the_compiled_planes_equal_those_of_game_for_any_start_and_seat():
    for seed in range(60):
        start = random_start(rng := random.Random(seed), most_cells=20)
        if start.to_move and not (later := start.play(start.legal_points()[0])).outcome:
            assert_every_seat_sees_what_game_shows(rng.choice([start, later]), rng)
    for variant in ("ultimate", "GAME 7x7\nRULE RENJU\nMOVE_LIMIT 45"):
        start = Game(variant=variant)
        assert_every_seat_sees_what_game_shows(start.restart(None, start.players[1]), rng)


@pytest.mark.parametrize("variant", ["connect-four", "connect6", "pente"])
def test_each_game_of_a_batch_with_random_replies_equals_game(variant):
    env, rng = rl.VectorEnv(3, variant=variant, seat=None), np.random.default_rng(1)
    seen, _ = env.reset(seed=1)
    for _ in range(100):
        masks = seen["action_mask"]
        seen, _, ends, _, info = env.step((masks + rng.random(masks.shape)).argmax(1))
        assert not info
        for number, game in enumerate(env.games):
            assert ends[number] == bool(game.outcome)
            own = {key: rows[number] for key, rows in seen.items()}
            assert game.outcome or data_equivalence(own, rl.observe(game), exact=True)


@pytest.mark.parametrize("opponent", ["random", lambda game: game.legal_points()[-1]])
@pytest.mark.parametrize("variant", ["GAME 4x4\nTURN_LENGTH 2 FIRST 1", "notakto", "vanishing"])
def test_the_opponent_replies_until_it_is_the_agents_turn(variant, opponent):
    for seat in (0, 1):
        env = rl.GymEnv(variant=variant, opponent=opponent, seat=seat)
        for seed in range(5):
            (seen, _), is_over, own = env.reset(seed=seed), False, []
            while not is_over:
                assert env.game.to_move == (agent := env.game.players[seat])
                own.append(rl.point_of(env.game, action := seen["action_mask"].argmax()))
                seen, reward, is_over, *_ = env.step(action)
            assert own == [point for player, point in env.game.choices if player == agent]
            assert reward == {None: 0, agent: 1}.get(env.game.winner, -1)


def assert_keys_are_told_apart(start, rng, games):
    keys = {}
    for _ in range(games):
        game = start
        while game.to_move:
            assert keys.setdefault(rl.observe(game)["observation"].tobytes(), game.key) == game.key
            game = game.play(rng.choice(game.legal_points()))


@settings(max_examples=30)
@given(mixes(most_cells=9), st.randoms(use_true_random=True))
def test_positions_that_differ_never_look_alike(mix, rng):
    assert_keys_are_told_apart(mix.game(), rng, 15)


@pytest.mark.parametrize(
    ("variant", "one", "other"),
    [
        ("vanishing", "a1 b2 c1", "c1 b2 a1"),
        ("ultimate", "e4 d1 a2 b5", "a2 b5 e4 d1"),
        ("GAME 3x3\nMAX_STONES 1", "a1 b2", "c1 c2 a1 b2"),
    ],
)
def test_the_same_stones_look_different_if_the_rules_remember_more(variant, one, other):
    planes = [rl.observe(after(variant, moves))["observation"] for moves in (one, other)]
    assert (planes[0][:3] == planes[1][:3]).all() and (planes[0][3:] != planes[1][3:]).any()


def test_the_planes_stand_in_the_manuals_order():
    rules = "GAME 5x2\nBLOCKED e2\nTURN_LENGTH 2 FIRST 1\nMAX_STONES 3\nWIN_CAPTURES 2"
    seen = rl.observe(after(rules, "a1 b1 c1 a2 d1 c2"))["observation"]
    own, other, _, blocked, seat, own_pairs, pairs, own_ages, ages, limit, turn = seen
    assert (marked(own), marked(blocked)) == ({(3, 2)}, {(5, 2)})
    assert [set(each.flat) for each in (seat, own_pairs, pairs, limit, turn)] == [
        {number} for number in (1, 0, 1, 94, 1)
    ]
    assert (own_ages == own).all() and marked(ages) == marked(other)
    assert ages.tolist() == [[1, 0, 0, 3, 0], [2, 0, 0, 0, 0]]


def game_that_remembers(monkeypatch, first, remember):
    @dataclass(frozen=True)
    class Remembering(SymmetricRule):
        name, meaning = "REMEMBER", "it remembers"

        def begin(self, state):
            return first

        def apply(self, state, point):
            state.memory[Remembering] = remember(state.memory[Remembering], state.seat, point)

    monkeypatch.setitem(ALL_RULES, "REMEMBER", Remembering)
    return Game.under(Rules(added=(Remembering(),)))


@pytest.mark.parametrize(
    ("first", "remember"),
    [
        ((None, None), lambda last, seat, point: (point, last[1]) if seat else (last[0], point)),
        (None, lambda last, seat, point: point.x - 1),
        ((0, ()), lambda old, seat, point: (point.y, (*old[1], point)[-2:])),
    ],
)
def test_a_new_rule_is_shown_without_being_taught(monkeypatch, first, remember):
    game = game_that_remembers(monkeypatch, first, remember)
    assert_keys_are_told_apart(game, random.Random(1), 60)
    assert rl.observe(game.play("b2")) in rl.GymEnv(position=game).observation_space
    assert_every_seat_sees_what_game_shows(game, random.Random(1))


def test_a_memory_that_no_plane_can_hold_is_refused(monkeypatch):
    game = game_that_remembers(monkeypatch, "north", lambda *_: "south")
    with pytest.raises(Unsupported, match="cannot show what the rule REMEMBER remembers"):
        rl.GymEnv(position=game).reset()


@settings(max_examples=40)
@given(variant_games(most_cells=20))
def test_each_symmetry_is_the_observation_of_the_turned_game(pair):
    game, _ = pair
    numbers = np.arange(game.board.width * game.board.height)
    for seen, sources in rl.symmetries(rl.observe(game), numbers, rules=game.rules):
        images = sources.argsort()
        points = [rl.point_of(game, images[action_of(game, at)]) for _, at in game.choices]
        assert data_equivalence(seen, rl.observe(game.restart().play_all(points)), exact=True)


@pytest.mark.parametrize(("name", "count"), [("connect-four", 2), ("qubic", 4), ("ultimate", 8)])
def test_a_variants_symmetries_need_its_rules(name, count):
    game = Game(variant=name)
    assert len(rl.symmetries(rl.observe(game), rules=game.rules)) == count
    with pytest.raises(ValueError, match=r"give rules=env\.rules"):
        rl.symmetries(rl.observe(game))


@pytest.mark.parametrize("position", ["XX./O../...", after(None, "a1 a2 b1")])
def test_each_game_starts_from_the_position_and_seat_0_moves_first(position):
    env, aec = rl.GymEnv(position=position, opponent=lambda game: "c1"), rl.env(position=position)
    assert env.observation_space == rl.GymEnv().observation_space
    for _ in range(2):
        seen, _ = env.reset()
        assert (marked(seen["observation"][0]), env.game.to_move.sign) == ({(1, 2)}, "O")
        assert env.step(8)[1:3] == (-1, True)
    aec.step(8)
    aec.step(2)
    assert aec.rewards == {"player_0": -1, "player_1": 1}


def test_a_game_that_ends_before_the_agents_turn_is_played_again():
    env = rl.GymEnv(position="OO./XX./X..", seat=1)
    for seed in range(20):
        assert env.reset(seed=seed)[0]["action_mask"].any()
    with pytest.raises(ValueError, match="over before seat 1 has a move"):
        rl.GymEnv(position="OO./XX./X..", seat=1, opponent=lambda game: "c1").reset()


def test_a_free_cell_that_is_not_legal_forfeits():
    env = rl.GymEnv(variant="connect-four", opponent=lambda game: Point(1, 1))
    env.reset()
    assert env.step(0)[1:] == (-1, True, False, {"illegal_move": True})
    env.reset()
    with pytest.raises(rl.OpponentError, match=r"\(1,1\) is in mid-air"):
        env.step(41)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"variant": "connect4"}, "connect-four"),
        ({"variant": "misere", "players": 3}, "for two players"),
        ({"variant": "qubic", "position": "X../.../..."}, "3x3|columns"),
        ({"width": 4, "position": "X../.../..."}, "the position is 3x3, but the board is 4x3"),
        ({"position": "XXX/OO./..."}, "already over"),
        ({"position": Game(), "variant": "misere"}, "brings its own rules"),
        ({"variant": "pente", "opponent": "pbrain:x"}, "does not know the rule WIN_CAPTURES 5$"),
    ],
)
def test_wrong_settings_are_explained(arguments, words):
    with pytest.raises(ValueError, match=words):
        rl.GymEnv(**arguments)


def test_a_copy_goes_on_as_the_original_does_and_as_single_games_do():
    arguments = {"variant": "vanishing", "position": "X../.O./...", "seat": None}
    ours, theirs = (gymnasium.make_vec(ID, 3, mode, **arguments) for mode in (None, "sync"))
    seen, _ = ours.reset(seed=1)
    theirs.reset(seed=1)
    for _ in range(20):
        twin, actions = pickle.loads(pickle.dumps(ours)), seen["action_mask"].argmax(1)
        seen, *rest = ours.step(actions)
        for other in (twin, theirs):
            assert data_equivalence(other.step(actions), (seen, *rest), exact=True)


def test_the_picture_shows_the_stones_that_are_there_now():
    env = rl.env(variant="GAME 3x3\nMAX_STONES 1\nBLOCKED c3", render_mode="rgb_array")
    for action in (0, 1, 2):
        env.step(action)
    picture = env.render()
    a1, b1, c1, a2, *_, c3 = map(tuple, picture[24::128, 64::128].reshape(9, 3))
    assert a1 == a2 and len({a1, b1, c1, c3}) == 4


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name != "vanishing")) for name in NAMES],
)
def test_the_libraries_own_tests(name):
    api_test(rl.env(variant=name), num_cycles=200)
    seed_test(lambda: rl.env(variant=name))
    render_test(lambda render_mode: rl.env(variant=name, render_mode=render_mode))
    for seating in ({"seat": None}, {"opponent": None}):
        check_env(gymnasium.make(ID, variant=name, **seating).unwrapped)
