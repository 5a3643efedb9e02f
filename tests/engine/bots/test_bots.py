from functools import cache

import pytest
from hypothesis import given, settings
from reference import best_for, crowded, endgames, games, minimax, new_game

import tttlang
from tttlang.engine import BadBot, choose_move, list_bots, solve

QUICK = ["random", "rules", "medium", "mcts:playouts=40", "strong:nodes=150"]


def results_of_every_line(spec, seat, seed):
    """Who wins, over every way of playing 3x3 against the bot."""

    @cache
    def walk(game):
        if game.outcome:
            return {game.winner and game.number_of(game.winner) - 1}
        if game.move_count % 2 == seat:
            return walk(game.play(choose_move(game, spec, seed=seed)))
        return set().union(*(walk(game.play(point)) for point in game.free_points()))

    return walk(new_game())


@pytest.mark.parametrize("spec", ["strong", "strong:depth=9"])
@pytest.mark.parametrize("seat", [0, 1])
def test_strong_loses_no_game_of_3x3(spec, seat):
    assert results_of_every_line(spec, seat, seed=seat) == {seat, None}


@pytest.mark.slow
def test_medium_can_usually_be_beaten():
    assert sum(0 in results_of_every_line("medium", 1, seed) for seed in range(10)) > 5


@pytest.mark.slow
@pytest.mark.parametrize("spec", ["strong", "strong:depth=9"])
@settings(max_examples=80)
@given(endgames(most_free=7) | crowded(most_free=6))
def test_strong_takes_the_fastest_win_and_the_slowest_loss(spec, game):
    truth = minimax(game)
    assert truth[choose_move(game, spec, seed=1)] == best_for(game.to_move, truth.values())


@settings(max_examples=50)
@given(endgames(most_free=6))
def test_mcts_proves_small_endgames(game):
    truth = minimax(game)
    move = choose_move(game, "mcts:playouts=20000", seed=1)
    assert truth[move][0] == best_for(game.to_move, truth.values())[0]


@pytest.mark.parametrize("spec", QUICK)
@settings(max_examples=60)
@given(games().filter(lambda game: game.outcome is None))
def test_bots_play_any_game_and_take_a_win_or_else_block(spec, game):
    after = game.play(choose_move(game, spec, seed=3))
    if spec == "random":
        assert after.move_count == game.move_count + 1
        return
    futures = [game.play(point) for point in game.free_points()]

    def is_safe(future):
        return future.outcome or not any(future.play(p).winner for p in future.free_points())

    if any(future.winner for future in futures):
        assert after.winner == game.to_move
    elif any(map(is_safe, futures)):
        assert is_safe(after)


def test_rules_goes_for_corner_then_centre_then_side():
    assert choose_move(new_game(), "rules") in [(1, 1), (3, 1), (1, 3), (3, 3)]
    assert choose_move(new_game(5, 5, 5, moves="a1 e1 a5 e5"), "rules") == (3, 3)
    assert {1, 5} & set(choose_move(new_game(5, 5, 5, moves="a1 e1 a5 e5 c3"), "rules"))


def test_strong_stops_an_open_three_and_finds_a_double_one():
    three = new_game(15, 15, 5, moves="h8 a1 i8 a15 j8")
    assert choose_move(three, "strong:nodes=3000") in [(7, 8), (11, 8)]
    attack = new_game(15, 15, 5, moves="h8 a1 i8 a15 j9 o1 j10 o15")
    assert solve(attack.play(choose_move(attack, "strong:nodes=20000"))).winner == attack.to_move


# The same expectation is checked compiled and uncompiled, which is what holds the two equal.
RECORDED = {
    "random": "b3h1g4d1a2a7g6b5a3b7b2a4f7c4e1b1c7h6g1b6d6c2a5h3",
    "rules": "h1a1h7a7d4e4d7a5g1e7d1h3f7a3c1b1c7b7e1a6a4f1h5h4",
    "medium": "d5e4c4b3d3d4e5c5e3f4g4f3f5g5d7h3e7b5b6f7b2h4h5c7",
    "mcts:playouts=150,threads=2": "c1g7e3b1f4c4g5d2a7f5e4d4b4a5h4d7d6h3e5a3g2f3h1d1",
    "strong:nodes=900": "d4e4c5e3e5d5c3b2c4c2f3f6e2c7f5b5b4d6e6g4d2f2e1a5",
}


def recorded_game(spec):
    script = f"GAME 8x7\nWIN_LENGTH 5 EXACT\nSEED 7\nPLAYER_BOT 1 {spec}\nPLAYER_BOT 2 {spec}"
    (game,) = tttlang.run(script).games
    return "".join(f"{'abcdefgh'[x - 1]}{y}" for _, (x, y) in game.choices[:24])


@pytest.mark.parametrize("spec", RECORDED)
def test_a_seed_gives_the_same_game_everywhere(spec):
    assert recorded_game(spec) == RECORDED[spec]


@pytest.mark.parametrize(
    "spec",
    [
        "stronk",
        "strong:deep=2",
        "strong:depth=0",
        "strong:time=nan",
        "mcts:playouts=1.5",
        "rules:x=1",
        "",
    ],
)
def test_bad_specs(spec):
    with pytest.raises(BadBot):
        choose_move(new_game(), spec)


def test_the_listing_has_every_bot_and_option(ttt):
    output = ttt("bots").stdout
    names = [name for bot in list_bots() for name in (bot.name, *(o.name for o in bot.options))]
    assert len(names) > 10 and all(name in output for name in names)


@pytest.mark.slow
def test_bots_in_the_shell_survive_a_resume_but_not_a_save(ttt, tmp_path):
    assert "Hint for Player 1" in ttt("shell", input="PLAYER_BOT 2 rules\nb2\nHINT").stdout
    done = ttt("shell", "--resume", input="b1\nSOLVE\nSAVE a.ttt")
    assert "Move 4: Player 2 (O) takes b3" in done.stdout and "perfect play" in done.stdout
    assert "BOT" not in (tmp_path / "a.ttt").read_text()
