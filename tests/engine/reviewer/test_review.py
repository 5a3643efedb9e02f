import json
import random
import re
import time
from contextlib import suppress
from functools import partial
from itertools import count

import pytest
from hypothesis import example, given, settings
from playwright.sync_api import expect
from pseudo_terminal import RIGHT, Terminal
from reference import EXAMPLES, best_for, minimax, new_game, setups

from tttlang import Game, ScriptError, load
from tttlang.engine import COMPILED, NoAnswer, choose_move, review, solve
from tttlang.engine.clock import Clock
from tttlang.engine.interface import Limit
from tttlang.engine.reviewer import allowances
from tttlang.engine.shared_solver import LOSS
from tttlang.engine.solver import proofs_of
from tttlang.render.review import describe_losing_move

compiled_only = pytest.mark.skipif(not COMPILED, reason="needs the five-in-a-row core")


def marks(moves, **rules):
    return [verdict.mark for verdict in review(new_game(moves=moves, **rules), seconds=60).verdicts]


def test_each_mark():
    assert marks("b2 b1") == ["best", "blunder"]
    assert marks("b2 b1 b3")[2] == "missed win"
    assert marks("b2 a1 b1 c1")[3] == "lets the opponent win next move"
    assert marks("b2 b1 a1 c1 a3")[3:] == ["lets the opponent win next move", "slower win"]
    assert marks("b2 a1", width=4)[1] == "faster loss"


def test_a_move_that_is_a_little_worse_by_estimate_is_fair():
    game = new_game(15, 15, 6, moves="h8 h9 i8 g8 i7 i9 a1")
    assert review(game, nodes=3000).verdicts[-1][2:4] == ("fair", False)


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
@example((new_game(), [(2, 2), (2, 1), (1, 1), (3, 3), (1, 3), (1, 2), (3, 1)]))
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
    # The naive search leaves out the first move, so that one may be the losing move unseen.
    assert (result.losing_move and result.losing_move.number) in (
        [lost_it] if lost_it else [None, 1]
    )


def test_with_three_players_only_plain_facts_are_proven():
    result = review(new_game(5, 5, players=3, moves="a1 e5 c4 b1 e2 a5 c1"), seconds=0.05)
    assert [verdict.proven for verdict in result.verdicts] == [False] * 5 + [True] * 2
    assert (result.losing_move.number, result.losing_move.better) == (6, (3, 1))


@pytest.mark.slow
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


def played(path, size=15, exact=False):
    return new_game(size, size, 5, exact, moves=" ".join(re.findall(r"[a-z]\d+", path.read_text())))


@pytest.mark.slow
@compiled_only
def test_a_move_that_keeps_a_win_has_not_missed_it(corpus):
    result = review(played(corpus / "faults/review-a.pos", 20), nodes=100_000)
    assert (result.verdicts[10].mark, result.chances[10]) in [("best", 1), ("slower win", 1)]


@compiled_only
def test_the_losing_move_comes_before_the_position_is_lost(corpus):
    result = review(played(corpus / "faults/review-b.pos", exact=True), nodes=100_000)
    assert (result.losing_move.number, result.losing_move.mark) == (4, "blunder")
    assert not {"blunder", "missed win"} & {each.mark for each in result.verdicts[7::2]}


@compiled_only
def test_a_game_that_slips_away_by_fair_moves_has_a_turning_point(corpus):
    (record,) = load(corpus / "faults/review-c.psq")
    result = review(record.game, nodes=5000)
    turn = result.losing_move
    assert turn == result.verdicts[turn.number - 1] and turn.mark == "fair" and turn.better
    assert turn.number % 2 and turn.number < 17 and result.chances[16] < 0.2
    assert "was the turning point" in describe_losing_move(record.game, result)


@pytest.mark.slow
@compiled_only
@pytest.mark.filterwarnings("ignore")
def test_every_real_game_that_was_won_has_its_turning_point(corpus):
    won = 0
    for path in sorted(corpus.glob("data/*records/gomocup-[fs]*.psq")):
        with suppress(ScriptError):
            game = next(load(path, exact="standard" in path.name)).game
            if game.winner and game.move_count < 45:
                won, result = won + 1, review(game, nodes=100)
                turn = result.losing_move
                assert turn.choice.player != game.winner and turn.better
                assert turn.mark == result.verdicts[turn.number - 1].mark != "best"
    assert won > 5


def test_a_game_that_was_lost_from_the_start_says_so():
    game = new_game(4, 4, moves="b2 a1 c2 a2 d2")
    assert "lost from the start" in describe_losing_move(game, review(game))


@compiled_only
@pytest.mark.parametrize("nodes", [300, pytest.param(100_000, marks=pytest.mark.slow)])
def test_a_move_that_ignores_an_open_three_is_not_best(corpus, nodes):
    verdict = review(played(corpus / "faults/open-three.pos"), nodes=nodes).verdicts[7]
    assert verdict.mark in ("faster loss", "blunder") and verdict.better.name in ("e7", "e11")


@pytest.mark.parametrize("nodes", [150, 1000])
def test_in_a_lost_position_only_a_longest_defence_is_best(nodes):
    rng, seen = random.Random(1), set()
    for _ in range(15):
        games = [new_game(5, 4)]
        while not games[-1].outcome:
            games.append(games[-1].play(rng.choice(games[-1].free_points())))
        result = review(games[-1], nodes=nodes)
        for game, verdict, before in zip(games, result.verdicts, result._assessments, strict=False):
            if before.result == LOSS:
                seen.add(verdict.mark)
                plies = {cell.point: cell.plies for cell in solve(game, all_cells=True).cells}
                lasts = plies[verdict.choice.point]
                assert verdict.mark != "best" or lasts == max(plies.values())
                assert verdict.mark != "faster loss" or lasts < plies[verdict.better]
    assert {"best", "faster loss"} <= seen


@compiled_only
def test_by_default_no_clock_and_no_thread_has_a_say(monkeypatch):
    monkeypatch.setattr(allowances, "DEFAULT_NODES_A_MOVE", 2000)
    game = new_game(15, 15, 5, moves="h8 i9 j7 g9 h9")
    first = review(game, threads=1)
    monkeypatch.setattr(time, "monotonic", partial(next, count(step=1000)))
    again = review(game, threads=4)
    assert (first, first.chances) == (again, again.chances)


@pytest.mark.slow
@compiled_only
def test_no_better_move_falls_to_a_search_as_long_as_a_whole_moves_budget(corpus):
    (record,) = load(corpus / "data/records/gomocup-renju-1x5-18-1.psq", rule="renju")
    game, checked = record.game.restart(), 0
    for verdict in review(record.game, nodes=20_000).verdicts:
        if verdict.better and not verdict.proven:
            checked += 1
            proofs = proofs_of(game.play(verdict.better), Limit())
            proofs.allow(25_000, Clock())
            with suppress(NoAnswer):
                assert not proofs.wins_by_threats(proofs.position.mover)
        game = game.play(verdict.choice.point)
    assert checked > 2


def test_passing_over_a_win_at_once_is_no_missed_win_while_the_win_stays():
    game = new_game(15, 15, 5, moves="h8 a1 i8 a15 j8 o1 k8 o15 h9")
    assert review(game, nodes=3000).verdicts[-1].mark == "slower win"
    three = new_game(5, 5, players=3, moves="a1 e5 c4 b1 e2 a5 e4")
    assert review(three, nodes=300).verdicts[-1].mark == "missed win"


@pytest.mark.slow
@compiled_only
@pytest.mark.parametrize(("seed", "lost_at"), [(0, None), (1, None), (2, 39), (3, 26)])
def test_it_repeats_itself_and_never_contradicts_itself(seed, lost_at):
    game = new_game(11, 11, 5, rule=[None, "renju", "caro", None][seed])
    while not game.outcome and game.move_count < 50:
        game = game.play(choose_move(game, "medium", seed=seed))
    result, again = review(game, nodes=3000), review(game, nodes=3000)
    assert (result, result.chances) == (again, again.chances)
    before = [None, *(1 - chance for chance in result.chances)]
    for verdict, had, has in zip(result.verdicts, before, result.chances, strict=False):
        assert verdict.better != verdict.choice.point
        assert verdict.mark != "missed win" or has < 1
        assert verdict.mark not in ("blunder", "missed win") or had is None or had > has
    losing = result.losing_move
    assert (losing and losing.number) == lost_at and bool(game.winner) == bool(lost_at)
    if lost_at:
        assert losing.mark == result.verdicts[losing.number - 1].mark not in ("best", "fair")
        assert losing.choice.player != game.winner


@pytest.mark.slow
def test_many_files_are_saved_with_their_findings_and_keep_their_own_notes(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("GAME 3x3\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b1\nNOTE Mine.")
    done = ttt(
        "review", "a.ttt", EXAMPLES / "draw.ttt", "--nodes", 10**5, "--out", "b.ttt", "--json"
    )
    first, _ = map(json.loads, done.stdout.splitlines())
    assert [move["chance"] for move in first["moves"]] == [0.5, 0]
    saved, _ = map(json.loads, ttt("run", "b.ttt", "--json").stdout.splitlines())
    slip = saved["choices"][1]
    assert slip["note"].startswith("Mine.\nReview: blunder (proven); better: ")
    ((better,),) = slip["variations"]
    assert [better["x"], better["y"]] == first["moves"][1]["better"]
    ttt("review", "b.ttt", "--nodes", 10**5, "--out", "c.ttt")
    assert (tmp_path / "c.ttt").read_text() == (tmp_path / "b.ttt").read_text()
    assert ttt("review", "a.ttt", "--out", "a.ttt", "--force").returncode == 2
    assert ttt("review", "a.ttt", "--out", "a.pos").returncode == 2


@pytest.mark.parametrize("moves", ["b2 c3 e4 d3 d1", "d2 a2 a3 c3 b5 a5 e1 e5"])
def test_no_estimate_calls_a_move_costly_whose_best_reply_gains_nothing(moves):
    result = review(new_game(5, 5, 4, moves=moves), nodes=3000)
    replies = zip(result.verdicts, result.verdicts[1:], result.chances[1:], strict=False)
    answered = [
        (verdict.mark, chance) for verdict, reply, chance in replies if reply.mark == "best"
    ]
    assert answered and not {("missed win", 0), ("blunder", 0.5)} & set(answered)


def test_an_earlier_reviews_variations_go_unless_the_user_added_to_them(ttt, tmp_path):
    old = "VARIATION\nPLAYER_CHOICE 1 {}\nNOTE Review: the better move.\n{}END_VARIATION\n"
    lines = (
        old.format("a1", ""),
        old.format("a2", "NOTE Mine.\n"),
        old.format("a3", "PLAYER_CHOICE 2 b2\n"),
    )
    (tmp_path / "a.ttt").write_text("GAME 3x3\nPLAYER_CHOICE 1 b2\n" + "".join(lines))
    ttt("review", "a.ttt", "--nodes", 10**5, "--out", "b.ttt")
    (record,) = load(tmp_path / "b.ttt")
    assert [line[0].choice.point.name for line in record.moves[0].variations] == ["a2", "a3"]


@pytest.mark.slow
@compiled_only
@pytest.mark.parametrize(
    "command",
    ["solve --proof", "review . --nodes 100 --out", "openings --count 1 --nodes 500 --out"],
)
def test_findings_replace_a_file_only_by_force(ttt, tmp_path, command):
    (tmp_path / "a.ttt").write_text("GAME 3x3\n")
    (tmp_path / "mine.ttt").write_text("GAME 4x4  # mine\n")
    done = ttt(*command.split(), "mine.ttt")
    assert done.returncode == 2 and "--force" in done.stderr and not done.stdout
    assert (tmp_path / "mine.ttt").read_text() == "GAME 4x4  # mine\n"
    assert ttt(*command.split(), "mine.ttt", "--force").returncode == 0
    (record,) = load(tmp_path / "mine.ttt")
    assert record.game.board.width != 4
