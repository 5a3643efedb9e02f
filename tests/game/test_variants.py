import pickle
import random
from collections import Counter
from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from variant_reference import Mix, mixes, perfect_play, random_mix, variant_endgames, variant_games

from tttlang import Board, Choice, Game, IllegalChoice, NotAllowed, OffBoard, Player, Rules
from tttlang.game.errors import Unsupported
from tttlang.game.rules.board import Gravity
from tttlang.game.rules.lines import Exact
from tttlang.language.named_games import NAMES


def played(variant, moves):
    return reduce(Game.play, moves.split(), Game(variant=variant))


def assert_equal(game, naive):
    assert {at: game.number_of(who) - 1 for at, who in game.stones().items()} == naive.board()
    assert (game.legal_points(), game.ending) == (naive.legal(), naive.ending)
    assert game.lifted == naive.lifted
    if naive.ending:
        assert game.winner == (None if naive.winner is None else game.players[naive.winner])
        assert game.outcome.line in (naive.lines or [None])
    else:
        assert game.to_move == game.players[naive.mover]


@settings(max_examples=250)
@given(mixes(), st.randoms(use_true_random=True))
def test_any_mix_of_rules_is_played_as_the_reference_plays_it(mix, rng):
    game, naive, movers = mix.game(), mix.start(), []
    while not naive.ending:
        assert_equal(game, naive)
        for refused in rng.sample(sorted(set(mix.cells) - set(naive.legal()) | {(0, 1)}), 1):
            with pytest.raises(IllegalChoice):
                game.play(refused)
        point = rng.choice(naive.legal())
        assert_equal(game.play(point).undo(), naive)
        movers.append(game.players[naive.mover])
        game, naive = game.play(point), naive.play(point)
    assert_equal(game, naive)
    assert [choice.player for choice in game.choices] == movers
    assert game.last_choice == game.choices[-1]


def test_the_random_mixes_reach_every_ending():
    rng, endings = random.Random(1), set()
    for _ in range(400):
        naive = random_mix(rng).start()
        while not naive.ending:
            naive = naive.play(rng.choice(naive.legal()))
        endings.add(naive.ending)
    assert endings == {"line", "captures", "misere", "lose-length", "move-limit", "full"}


@settings(max_examples=150)
@given(mixes(most_cells=12), st.randoms(use_true_random=True))
def test_rules_are_refused_just_when_nothing_fits_on_the_board(mix, rng):
    cells = list(mix.cells.values())
    mix = replace(mix, blocked=(*mix.blocked, *rng.sample(cells, rng.randint(0, len(cells)))))
    if mix.can_be_won():
        assert mix.game().legal_points() == mix.start().legal()
    else:
        with pytest.raises(ValueError, match="no-line-fits"):
            mix.game()


@settings(max_examples=60)
@given(variant_games(), st.randoms(use_true_random=True))
def test_a_game_comes_back_from_its_statements_its_repr_and_a_pickle(pair, rng):
    game, naive = pair
    opening, *others = naive.mix.statements()
    rng.shuffle(others)
    assert Game(variant=[opening, *others]).rules == game.rules
    assert Game(choices=game.choices, variant=game.rules.statements()) == game
    assert pickle.loads(pickle.dumps(game)) == game
    assert pickle.loads(pickle.dumps(game.rules)) == game.rules
    assert eval(repr(game), vars(__import__("tttlang"))) == game


@settings(max_examples=40)
@given(variant_endgames(most_free=6))
@pytest.mark.slow
def test_positions_with_equal_keys_have_equal_values(pair):
    values, pending, seen = {}, [pair], set()
    while pending and len(seen) < 60:
        game, naive = pending.pop(0)
        if not naive.ending and naive not in seen:
            seen.add(naive)
            found = [
                value if value[0] is not None else None for value in perfect_play(naive).values()
            ]
            assert values.setdefault(game.key, found) == found
            assert values.setdefault((game.symmetric_key,), Counter(found)) == Counter(found)
            pending += [(game.play(at), naive.play(at)) for at in naive.legal()]
    assert values


@pytest.mark.parametrize(
    ("variant", "one", "other"),
    [
        ("vanishing", "a1 b2 c1 a3", "c1 b2 a1 a3"),
        ("ultimate", "e4 e2 e6 e8 d5 b5 f5", "e6 e8 e4 e2 f5 h5 d5"),
        ("GAME 4x4\nMAX_STONES 1", "a1 b2", "c3 d4 a1 b2"),
    ],
)
def test_a_key_tells_apart_what_the_stones_do_not_show(variant, one, other):
    assert played(variant, one).key != played(variant, other).key


def test_only_the_symmetries_that_the_rules_keep_are_ignored():
    assert played("connect-four", "a").symmetric_key == played("connect-four", "g").symmetric_key
    low, high = (
        Game.from_position(rows, variant="RULE GRAVITY") for rows in (".../X..", "X../...")
    )
    assert low.symmetric_key != high.symmetric_key
    assert played("vanishing", "a1 b2").symmetric_key == played("vanishing", "c3 b2").symmetric_key


def test_qubic_has_76_lines():
    geometry = Game(variant="qubic").rules.geometry
    full = [bytearray([1] * 18)] * 6
    runs = {frozenset(run.cells) for at in geometry.points() for run in geometry.runs(full, at, 4)}
    assert len(runs) == 76


def test_a_cell_may_be_spelt_as_in_a_script():
    assert played("connect-four", "d D").last_choice.point == (4, 5)
    assert played("qubic", "(2,3,4)").last_choice.point == (14, 3)
    with pytest.raises(NotAllowed, match=r"would fall to \(4,6\)"):
        played("connect-four", "d1")
    with pytest.raises(OffBoard):
        played("qubic", "(5,1,1)")


def test_free_points_are_those_that_nobody_has_taken_whether_or_not_they_are_legal():
    game = played("GAME 2x2\nWIN_LENGTH 2\nRULE GRAVITY\nBLOCKED a1", "b")
    assert (game.free_points(), game.legal_points()) == ([(1, 1), (2, 1), (1, 2)], [(2, 1), (1, 2)])
    assert game.player_at("a1") is None


def test_the_other_arguments_change_a_variant():
    ada, bo = Player("Ada", "A"), Player("Bo", "B")
    game = Game(Board(8, 7), [ada, bo], [Choice(ada, (1, 7))], win_length=5, variant="connect_four")
    assert game.variant == ("GAME 8x7", "WIN_LENGTH 5", "RULE GRAVITY")
    assert game.to_move == bo
    assert Game(variant="gomoku", exact=True).rules == Rules(Board(15, 15), 5, True)
    assert Game(variant="PLAYERS 3\nROW X..\nROW ...\nROW ...").to_move.sign == "O"


@pytest.mark.parametrize("text", ["connect4", "RULE FLAT", "GAME 3x3\nSOLVE", "GAME 3x3\nGAME 4x4"])
def test_a_wrong_variant_is_a_value_error_that_names_its_line(text):
    with pytest.raises(ValueError, match=rf"<string>:{text.count(chr(10)) + 1}:\d+: error"):
        Game(variant=text)


def test_equal_rules_have_one_spelling():
    one = Game(variant="GAME 4x4\nWIN_SHAPE x./xx/..\nMAX_STONES 3\nTURN_LENGTH 1\nWIN_SHAPE .X/XX")
    assert one.variant == ("GAME 4x4", "WIN_SHAPE XX/X.", "MAX_STONES 3", "MOVE_LIMIT 100")
    assert [name for name in NAMES if Game(variant=name).variant is None] == list(NAMES[:4])


def test_code_that_lists_the_rules_it_knows_is_refused_any_other():
    rules = Mix(words=("GRAVITY",), exact=True).game().rules
    assert rules.has_only(Exact, Gravity) and not rules.has_only(Exact)
    with pytest.raises(Unsupported, match="a test does not know the rule RULE GRAVITY"):
        rules.require_only(Exact, by="a test")


def test_the_rules_say_in_plain_words_what_loses():
    rules = Game(variant="GAME pente\nRULE MISERE").rules
    assert str(rules) == "19x19, misère, 5 in a row loses, capturing 5 pairs loses"
