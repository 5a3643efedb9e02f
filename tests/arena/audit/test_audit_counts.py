"""The audit's counts, held to a plain recursion over the naive rules."""

import random
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from reference import all_cells, best_for, crowded, naive_winner, new_game, stones_of
from variant_reference import Mix, variant_endgames

import tttlang
from tttlang import Game, Point
from tttlang.arena.audit.auditor import Auditor
from tttlang.arena.audit.findings import Findings
from tttlang.arena.audit.questioner import Questioner
from tttlang.arena.audit.report import findings_data, findings_text
from tttlang.arena.clocks import TimeControl
from tttlang.arena.entrants.contestant import Contestant
from tttlang.arena.entrants.entrant import Entrant
from tttlang.engine.interface import Limit
from tttlang.engine.shared_solver import SharedSolver


class Function(Contestant):
    def __init__(self, choose):
        self.choose = choose

    def begin(self, game, seed):
        self.rng = random.Random(seed)

    def move(self, game, clock):
        clock.start()
        return Point(*self.choose(game, self.rng))


@pytest.fixture(autouse=True)
def every_answer_is_cheap(monkeypatch):
    monkeypatch.setattr("tttlang.arena.audit.auditor._SECONDS_OF_A_CHEAP_ANSWER", 1e9)


def audit(choose, start, sample=None, most=10**6, seed=0, nodes=None):
    found = Findings(Entrant("random", "bot"))
    bot = Questioner(Function(choose), start, TimeControl())
    auditor = Auditor(found, bot, SharedSolver(start, Limit(memory=8, nodes=nodes)), seed)
    auditor.run(start, sample or most, bool(sample), lambda: None)
    return found


def scattered(stones, legal):
    """A bot with many holes, which depends on the position alone."""
    return sorted(legal)[sum((3 * x + y) * (seat + 1) for (x, y), seat in stones) % len(legal)]


def as_bot(policy):
    def choose(game, rng):
        stones = {(tuple(at), game.number_of(owner) - 1) for at, owner in game.stones().items()}
        return policy(frozenset(stones), [tuple(at) for at in game.legal_points()])

    return choose


class NaiveRules:
    """Gives the winning seat of a position, from a subclass's `view` and `play`."""

    def value(self, position):
        if position[0] == "over":
            return position[1]
        _, seat, legal = self.view(position)
        return best_for(seat, [(self.value(self.play(position, at)), 0) for at in legal])[0]


class PlainRules(NaiveRules):
    """A position is its stones and the mover, or else ("over", the winner)."""

    def __init__(self, game):
        self.game = game
        self.start = frozenset(stones_of(game).items()), game.number_of(game.to_move) - 1
        self.value = cache(self.value)

    def view(self, position):
        taken = dict(position[0])
        return *position, [cell for cell in all_cells(self.game) if cell not in taken]

    def play(self, position, cell):
        stones, seat, legal = self.view(position)
        winner = naive_winner(self.game, dict(stones), cell, seat)
        if winner is not None or len(legal) == 1:
            return "over", winner
        return stones | {(cell, seat)}, 1 - seat


class VariantRules(NaiveRules):
    """The same, where a position is a `Naive` that has forgotten what no longer matters."""

    def __init__(self, naive):
        self.start = "on", naive
        self.value = cache(self.value)

    def view(self, position):
        naive = position[1]
        return frozenset(naive.board().items()), naive.mover, naive.legal()

    def play(self, position, cell):
        after = position[1].play(cell)
        if after.ending:
            return "over", after.winner
        order = (lambda stone: stone[1]) if after.mix.max_stones else None
        stones = tuple(sorted(after.stones, key=order))
        last = after.last if "ULTIMATE" in after.mix.words else None
        return "on", replace(after, stones=stones, lifted=(), last=last)


def naive_audit(rules, policy):
    """The positions, the mistakes, whether it can lose, and the moves before the first mistake."""
    asked, mistakes, losses = set(), {}, set()

    @cache
    def visit(position, bot, depth):
        if position[0] == "over":
            losses.update([bot] * (position[1] == 1 - bot))
            return
        stones, mover, legal = rules.view(position)
        cells = legal
        if mover == bot:
            cells = [policy(stones, legal)]
            # Under ULTIMATE, positions are the same if their last moves leave the same cells.
            same = (stones, mover, tuple(legal), *memory(position))
            asked.add(same)
            order = [1 - bot, None, bot].index
            if order(rules.value(rules.play(position, cells[0]))) < order(rules.value(position)):
                mistakes[same] = depth
        for cell in cells:
            visit(rules.play(position, cell), bot, depth + 1)

    def memory(position):
        return [replace(position[1], last=None)] if position[0] == "on" else []

    for bot in (0, 1):
        visit(rules.start, bot, 0)
    return len(asked), len(mistakes), bool(losses), min(mistakes.values(), default=None)


def check(start, rules, policy):
    found = audit(as_bot(policy), start)
    depth = found.mistake and found.mistake.game.move_count - start.move_count
    assert (found.positions, found.mistakes, found.can_lose, depth) == naive_audit(rules, policy)
    assert (found.is_complete, found.inconsistent, found.unjudged) == (True, 0, 0)
    if found.mistake:
        result = tttlang.run(findings_text(found))
        assert result.diagnostics == ()
        assert result.records[0].game.key == found.mistake.game.play(found.mistake.point).key
    return found


CLASSIC = PlainRules(Game())


def perfect(stones, legal):
    position = stones, len(stones) % 2
    return next(
        at for at in legal if CLASSIC.value(CLASSIC.play(position, at)) == CLASSIC.value(position)
    )


def test_a_perfect_bot_passes_and_one_hole_in_it_is_found():
    assert findings_text(check(Game(), CLASSIC, perfect)).startswith("# bot cannot be beaten.")
    hole = frozenset({((1, 1), 0), ((2, 2), 1), ((3, 3), 0)})
    found = check(Game(), CLASSIC, lambda s, legal: (3, 1) if s == hole else perfect(s, legal))
    assert (found.mistakes, found.can_lose, found.ok) == (1, True, False)
    assert findings_data(found)["script"].splitlines()[-5:] == [
        "EXPECT SOLVED DRAW",
        "EXPECT BEST b1 a2 c2 b3",
        "PLAYER_CHOICE 2 c1",
        "NOTE The bot's c1 turns a draw into a loss.",
        "EXPECT SOLVED WINNER 1",
    ]


def test_a_missed_win_is_a_mistake_though_the_bot_cannot_lose():
    def meek(stones, legal):
        position = stones, len(stones) % 2
        draws = [at for at in legal if CLASSIC.value(CLASSIC.play(position, at)) is None]
        return draws[0] if draws else perfect(stones, legal)

    found = check(Game(), CLASSIC, meek)
    assert found.mistakes and found.can_lose is False


def test_a_seat_that_is_lost_anyway_is_no_fault():
    found = check(new_game(moves="b2 b1"), PlainRules(new_game(moves="b2 b1")), perfect)
    assert (found.mistakes, found.can_lose, found.ok) == (0, True, True)
    assert "As O even perfect play loses" in findings_text(found)


@settings(max_examples=12)
@given(crowded(most_free=6))
def test_plain_games(game):
    check(game, PlainRules(game), scattered)


@settings(max_examples=15)
@given(variant_endgames(most_free=5))
def test_random_mixes(pair):
    check(pair[0], VariantRules(pair[1]), scattered)


@pytest.mark.slow
@settings(max_examples=40)
@given(variant_endgames(most_free=6))
def test_many_random_mixes(pair):
    check(pair[0], VariantRules(pair[1]), scattered)


@pytest.mark.slow
@pytest.mark.parametrize("words", [{"MISERE"}, {"MISERE", "SHARED"}, {"GRAVITY"}, {"WRAP"}])
def test_whole_variants(words):
    mix = Mix(words=frozenset(words))
    check(mix.game(), VariantRules(mix.start()), scattered)


def test_a_bot_that_looks_at_the_order_of_moves_is_noticed_and_its_hole_is_real():
    def choose(game, rng):
        if [point.name for _, point in game.choices] == ["c3", "b2", "a1"]:
            return 3, 1
        return as_bot(perfect)(game, rng)

    found = audit(choose, Game())
    assert (found.inconsistent, found.mistakes, found.can_lose) == (1, 1, True)
    assert [point.name for _, point in found.mistake.game.choices] == ["c3", "b2", "a1"]


def test_every_answer_of_a_random_bot_is_followed():
    answered, asked = set(), set()

    def choose(game, rng):
        asked.add(game.key)
        after = game.play(point := rng.choice(game.legal_points()))
        replies = map(after.play, after.legal_points())
        answered.update(each.key for each in replies if not each.outcome)
        return point

    found = audit(choose, new_game(moves="a1 b2"))
    assert answered <= asked and found.positions == len(asked)
    assert found.inconsistent and "in two ways" in findings_text(found)


def test_a_sample_takes_so_many_positions_and_at_most_all():
    bot, start = as_bot(scattered), Game()
    whole, large = audit(bot, start), audit(bot, start, sample=5000)
    assert large.is_complete
    assert (large.positions, large.mistakes) == (whole.positions, whole.mistakes)
    small = [audit(bot, start, sample=20, seed=seed) for seed in (1, 1, 2)]
    assert small[0] == small[1] != small[2]
    assert (small[0].positions, small[0].is_complete) == (20, False)
    passed = audit(as_bot(perfect), start, sample=20)
    assert (passed.ok, passed.can_lose) == (True, None)


def test_what_the_solver_cannot_judge_is_not_passed():
    found = audit(as_bot(scattered), new_game(15, 15, 5), sample=3, nodes=50)
    assert (found.positions, found.unjudged, found.ok, found.can_lose) == (3, 3, None, None)
    assert "could not judge" in findings_text(found)


def test_an_audit_that_outgrows_its_limit_is_not_passed():
    found = audit(as_bot(perfect), Game(), most=10)
    assert (found.positions, found.ok, found.can_lose) == (10, None, None)
