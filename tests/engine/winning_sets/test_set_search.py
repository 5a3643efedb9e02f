"""The compiled core on lists of sets that no board would give, against a naive minimax."""

import random
from functools import cache
from itertools import combinations, product

import pytest

native = pytest.importorskip("tttlang.engine.winning_sets.native")
NEVER = native.UNLIMITED + 1


def naive_lengths(cell_count, sets):
    """A function that gives the moves of the attacker's fastest win."""
    cells = [1 << cell for cell in range(cell_count)]
    has_won = [any(not each & ~stones for each in sets) for stones in range(1 << cell_count)]

    @cache
    def length(attacker, defender, attacks):
        free = [cell for cell in cells if not cell & (attacker | defender)]
        if has_won[attacker] or has_won[defender] or not free:
            return 0 if has_won[attacker] else NEVER
        if attacks:
            return min(NEVER, 1 + min(length(attacker | cell, defender, False) for cell in free))
        return max(length(attacker, defender | cell, True) for cell in free)

    return length, has_won


def answer(search, attacker, defender, attacks, limit):
    stones = (attacker, defender) if attacks else (defender, attacker)
    for nodes in (1, 100, 10**7):  # Each call goes on from where the last one stopped.
        least, most, best = search.run(*stones, attacks, limit, nodes)
    assert most <= limit or least > limit
    return least, most, best


def check(cell_count, sets, positions, memory=1 << 16):
    length, has_won = naive_lengths(cell_count, sets)
    # Each order of the limits has its own table, since an answer for one often settles the next.
    tables = [native.Table(native.Sets(cell_count, sets), memory) for _ in range(2)]
    for (attacker, defender, attacks), table in product(positions, tables):
        search = native.Search(table)
        if has_won[attacker] or has_won[defender]:
            continue
        true = length(attacker, defender, attacks)
        limits = {native.UNLIMITED, max(1, true - 1), min(true, 3)}
        for limit in sorted(limits, reverse=table is tables[0]):
            table.grow()
            least, most, best = answer(search, attacker, defender, attacks, limit)
            assert least <= true <= most
            if attacks and true <= limit:
                assert length(attacker | 1 << best, defender, False) < most
            # Where the attacker has no stone, the move is only said to hold a drawn game.
            elif not attacks and true > limit and (attacker or length(defender, 0, True) == NEVER):
                assert length(attacker, defender | 1 << best, True) > limit


def check_random_sets(seed, cell_count):
    rng, everything = random.Random(seed), (1 << cell_count) - 1
    sets = [
        sum(1 << cell for cell in rng.sample(range(cell_count), rng.choice([3, 3, 3, 4, 4, 5])))
        for _ in range(rng.randint(3, 2 * cell_count))
    ]
    if seed % 3 == 0:  # Turn the first few round, so that the game has symmetries.
        turns = range(cell_count)
        sets = [
            (each << n | each >> cell_count - n) & everything for each in sets[:2] for n in turns
        ]
    positions = []
    for _ in range(60):
        stones = [1 << cell for cell in rng.sample(range(cell_count), rng.randint(0, 4))]
        split = rng.randint(0, len(stones))
        positions.append((sum(stones[:split]), sum(stones[split:]), rng.random() < 0.5))
    check(cell_count, sets, positions, memory=rng.choice([1, 1 << 16]))


def test_lengths_and_moves_are_those_of_minimax_even_with_a_table_of_one_bucket():
    for seed in range(30):
        check_random_sets(seed, 6 + seed % 3)


@pytest.mark.slow
def test_they_are_so_in_larger_games_too():
    for seed in range(16):
        check_random_sets(seed, 9 + seed % 2)


@pytest.mark.parametrize(
    ("sets", "position"),
    [
        pytest.param(
            [14, 26, 27, 38, 42, 50, 57, 60, 80, 82, 89, 100, 106, 118],
            (2, 0, False),
            id="a defence away from the win makes a threat",
        ),
        pytest.param(
            [19, 38, 76, 97, 152, 194, 265, 304, 388],
            (0, 0, True),
            id="a defence makes a threat together with a forced block",
        ),
        pytest.param(
            [19, 30, 41, 43, 58], (10, 0, False), id="a cell is dominated for one player only"
        ),
        pytest.param([23, 58, 87, 103, 106], (73, 0, True), id="two sets lack the same cell"),
        pytest.param(
            [77, 88, 133, 212], (4, 2, True), id="the potential is low but the attacker is to move"
        ),
        pytest.param(
            [26, 41, 56, 67, 73, 98, 103, 106, 112, 133, 137, 202, 282, 291, 312, 323, 369, 466],
            (0, 0, True),
            id="a win of three moves begins with no threat",
        ),
    ],
)
def test_a_cut_is_not_made_where_it_would_change_the_answer(sets, position):
    check(max(sets).bit_length(), sets, [position])


def test_cells_that_only_look_alike_in_pairs_are_not_symmetric():
    # Any two cells of the Fano plane share one set, but only 168 of 5,040 permutations keep them.
    fano = [sum(1 << (start + step) % 7 for step in (0, 1, 3)) for start in range(7)]
    assert native.Sets(7, fano).symmetry_count == 168


def test_of_too_many_symmetries_a_subgroup_is_kept():
    every_pair = [1 << low | 1 << high for low, high in combinations(range(64), 2)]
    assert native.Sets(64, every_pair).symmetry_count == 720


@pytest.mark.parametrize(
    ("cell_count", "sets"), [(0, [1]), (65, [1]), (3, []), (3, [0, 1]), (3, [8]), (64, [1 << 64])]
)
def test_sets_must_be_on_the_board(cell_count, sets):
    with pytest.raises(ValueError):
        native.Sets(cell_count, sets)


@pytest.mark.parametrize(
    ("mover", "waiter", "limit"), [(1, 1, 5), (8, 0, 5), (0, 7, 5), (0, 0, 0), (0, 0, 65)]
)
def test_a_question_must_make_sense(mover, waiter, limit):
    search = native.Search(native.Table(native.Sets(3, [7]), 1000))
    with pytest.raises(ValueError):
        search.run(mover, waiter, True, limit, 100)
