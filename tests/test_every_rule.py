"""Every rule goes through every command, so a new rule is tested on the day that it is written."""

import json
import random

import pytest
from in_process import ttt_without_a_process  # noqa: F401

import tttlang
from tttlang.game.rules import ALL_RULES
from tttlang.language.keywords import KEYWORDS

# A small game for each rule. Any other is its example from the help, on 3x3.
SETUPS = {
    "GAME": "GAME 2x2x2\nWIN_LENGTH 2",
    "EXACT": "GAME 4x2\nWIN_LENGTH 3 EXACT",
    "RENJU": "GAME 6x1\nRULE RENJU",
    "CARO": "GAME 7x1\nRULE CARO",
    "ULTIMATE": "GAME 4x4\nWIN_LENGTH 2\nRULE ULTIMATE\nMOVE_LIMIT 6",
    "MAX_STONES": "GAME 3x3\nMAX_STONES 3\nMOVE_LIMIT 9",
}
BOTS = ("random", "rules", "medium", "mcts:playouts=30", "strong:nodes=500", "minimax")


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name != "GRAVITY")) for name in ALL_RULES],
)
def test_every_command_plays_the_rule_or_refuses_it_in_one_line(name, ttt, tmp_path):
    start = tttlang.Game(variant=SETUPS.get(name) or f"GAME 3x3\n{KEYWORDS[name].example}")
    assert name in [rule.name for rule in start.rules.all_rules]
    rng, game = random.Random(name), start
    while not game.outcome:
        game = game.play(rng.choice(game.legal_points()))
    late = start.play_all([point for _, point in game.choices[: max(1, game.move_count - 3)]])
    tttlang.save(game, "game.ttt")
    tttlang.save(late, "late.ttt")

    def output(*arguments, **options):
        done = ttt(*arguments, **options)
        assert done.returncode == 0, (arguments, done.stderr)
        return done.stdout

    assert str(game.rules) in output("run", "--trace", "game.ttt")
    assert str(game.rules) in output("replay", "game.ttt")
    output("fmt", "--check", "game.ttt")
    for kind in ("ttt", "jsonl", "sgf", "psq", "pos", "svg", "html"):
        done = ttt("convert", "game.ttt", f"copy.{kind}")
        if kind in ("psq", "pos"):
            assert (done.returncode, done.stderr.count("\n")) == (1, 1) or not game.variant
        elif kind in ("svg", "html"):
            assert done.returncode == 0 and (tmp_path / f"copy.{kind}").stat().st_size
        else:
            assert [record.game for record in tttlang.load(f"copy.{kind}")] == [game]

    winner = json.loads(output("solve", "--json", "late.ttt"))["winner"]
    assert (winner and late.players[winner - 1]) == perfect_winner(late)
    assert (
        len(json.loads(output("review", "--json", "--nodes", 2000, "game.ttt"))["moves"])
        == game.move_count
    )
    assert output("tree", "--depth", 1, "late.ttt")
    assert output("enumerate", "--limit", 3, "--variant", "game.ttt").count("\n") >= 3
    for bot in BOTS:
        assert tttlang.engine.choose_move(late, bot, seed=1) in late.legal_points()
    output("match", "rules", "random", "--games", 2, "--variant", "game.ttt", "--out", "match.ttt")
    assert [record.game.rules for record in tttlang.load("match.ttt")] == [game.rules] * 2
    assert json.loads(output("rate", "--json", "match.ttt"))["games"] == 2

    sample = ["--json", "--sample", 3, "--seed", 1, "--variant", "game.ttt"]
    audit = json.loads(ttt("audit", "random", *sample).stdout)
    assert (audit["positions"], audit["forfeits"]) == (3, 0)

    typed = "".join(f"{point.name}\n" for _, point in game.choices)
    output("shell", "--variant", "game.ttt", input=f"{typed}SAVE typed.ttt\n")
    people = ["--player", "human"] * 2
    output("play", "--variant", "game.ttt", *people, "--save", "played.ttt", input=typed)
    for path in ("typed.ttt", "played.ttt"):
        assert next(tttlang.load(path)).game == game


def perfect_winner(game):
    if game.outcome:
        return game.winner
    winners = {perfect_winner(game.play(point)) for point in game.legal_points()}
    return max(winners, key=lambda winner: (winner == game.to_move, winner is None))
