"""Trees, puzzles, handouts and marks under the rules of variants, held to the naive reference."""

import json
from itertools import islice
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from variant_reference import Mix, best_value, mixes, perfect_play, variant_endgames

import tttlang
from tttlang import Game
from tttlang.classroom.game_tree import game_tree
from tttlang.classroom.puzzles.finder import Finder
from tttlang.classroom.puzzles.puzzle import cell_values, puzzle_data, puzzle_script
from tttlang.classroom.tree_drawing import as_dot, as_svg
from tttlang.engine.interface import Limit

LIMIT = Limit(60, 16)


def textbook(naive, alpha=-2, beta=2, cuts=True):
    """The score for the first seat, and the positions that the search visits."""
    if naive.ending:
        return {None: 0, 0: 1, 1: -1}[naive.winner], 1
    scores, visits = [], 1
    for point in naive.legal():
        score, below = textbook(naive.play(point), alpha, beta, cuts)
        scores.append(score)
        visits += below
        alpha, beta = (alpha, min(beta, score)) if naive.mover else (max(alpha, score), beta)
        if cuts and alpha >= beta:
            break
    return min(scores) if naive.mover else max(scores), visits


@settings(max_examples=20)
@given(variant_endgames(most_free=5, most_cells=9))
def test_a_tree_agrees_with_the_textbook(pair):
    game, naive = pair
    tree = game_tree(game, 1)
    assert (tree.root.score, tree.minimax_visits) == textbook(naive, cuts=False)
    assert tree.alpha_beta_visits == textbook(naive)[1]
    assert [(each.game.last_choice.point, each.score) for each in tree.root.children] == [
        (point, textbook(naive.play(point))[0]) for point in naive.legal()
    ]
    winner, plies = best_value(naive.mover, perfect_play(naive).values())
    assert winner is None or len(tree.best_line) == plies


def test_a_trees_boards_show_layers_blocked_cells_and_only_the_stones_that_stand():
    game = Game(
        variant=["GAME 2x2x2", "WIN_LENGTH 2", "BLOCKED d2", "MAX_STONES 1", "MOVE_LIMIT 3"]
    )
    tree = game_tree(game.play("a1").play("b1").play("c1"), 0)
    assert 'label=". O | X .\\n. . | . #\\n0"' in "\n".join(as_dot(tree))
    board = ElementTree.fromstring("\n".join(as_svg(tree))).find(".//{*}g[@transform]")
    assert sorted((each.text, each.get("x")) for each in board.findall("{*}text")) == [
        ("O", "21"),
        ("X", "41"),
    ]
    assert [each.get("class") for each in board.findall("{*}rect[@class]")] == ["lifted", "blocked"]


def naive_at(mix, start):
    """The reference's position for a game's starting stones, which are as old as they are read."""
    stones = tuple((mix.cells[at], start.number_of(owner) - 1) for owner, at in start.position)
    changes = {"stones": stones, "mover": start.number_of(start.to_move) - 1}
    empty = mix.start()
    return type(empty)(**vars(empty) | changes | ({"left": mix.turn[0]} if stones else {}))


@settings(max_examples=25)
@given(mixes(most_cells=6, most_players=2), st.sampled_from([1, 2, None]))
def test_a_puzzle_has_one_right_move_as_its_script_is_read_back(mix, win_in):
    assume(mix.game().variant and mix.move_limit <= 8)
    for puzzle in islice(Finder(win_in, LIMIT).invent(mix.game().rules, 1, 60), 2):
        result = tttlang.run(puzzle_script(puzzle))
        assert result.diagnostics == ()
        naive = naive_at(mix, result.records[0].start)
        values = perfect_play(naive)
        winner, plies = best_value(naive.mover, values.values())
        right = [at for at, it in values.items() if it == (winner, plies if win_in else it[1])]
        assert winner == (naive.mover if win_in else None)
        assert right == [puzzle.solution.choices[0].point]
        data = puzzle_data(puzzle, cell_values(puzzle, LIMIT))
        assert Game(variant=data["variant"]).rules == puzzle.start.rules
        assert {(each["x"], each["y"]): each["value"] for each in data["cells"]} == {
            at: {None: 0, naive.mover: 1}.get(seat, -1) for at, (seat, _) in values.items()
        }


def test_every_puzzle_that_play_can_reach_is_found_once():
    mix = Mix(3, 2, length=2, words=("GRAVITY", "MISERE"))
    wanted, waiting = set(), [mix.start()]
    while waiting:
        naive = waiting.pop()
        waiting += [after for at in naive.legal() if not (after := naive.play(at)).ending]
        values = list(perfect_play(naive).values())
        best = best_value(naive.mover, values)
        if best == (naive.mover, 2) and values.count(best) == 1:
            stones = naive.board().items()
            images = [(x, y, s) for (x, y), s in stones], [(4 - x, y, s) for (x, y), s in stones]
            wanted.add(frozenset(map(frozenset, images)))
    finder = Finder(1, LIMIT)
    assert len(list(finder.invent(mix.game().rules, 1, 60))) == len(wanted) > 0
    assert finder.has_tried_all


def test_a_mined_puzzle_forgets_the_captured_pairs_and_says_so(ttt_in_process, tmp_path):
    moves = ["a1", "b1", "a3", "c1", "d1", "b3", "b2", "c3", "c2", "d4"]
    choices = "".join(f"PLAYER_CHOICE {n % 2 + 1} {at}\n" for n, at in enumerate(moves))
    (tmp_path / "a.ttt").write_text(f"GAME 4x4\nWIN_LENGTH 4\nWIN_CAPTURES 2\n{choices}")
    # In the game, d3 would capture X's second pair and win. From the stones alone it is the first.
    assert ttt_in_process("puzzles", "a.ttt", "--win-in=1", "--json").stdout == ""
    (tmp_path / "a.ttt").write_text(
        f"GAME 4x4\nWIN_LENGTH 4\nWIN_CAPTURES 2\n{choices}PLAYER_CHOICE 1 a2\nPLAYER_CHOICE 2 a4\n"
    )
    (data,) = map(
        json.loads, ttt_in_process("puzzles", "a.ttt", "--win-in=1", "--json").stdout.splitlines()
    )
    assert data["solution"] == [[4, 2]] and data["found_in"].endswith("move 13, stones only")


def test_under_gravity_a_letter_answers_a_puzzle(ttt_in_process, tmp_path):
    key = "GAME 8x2\nRULE GRAVITY\nROW ......OO\nROW O....OXX\nFIRST_PLAYER 2\n"
    (tmp_path / "key.ttt").write_text(key)
    assert (
        "Solved 0 of 1" in ttt_in_process("play", "--puzzles", "key.ttt", input="h\nskip\n").stdout
    )
    assert "Solved 1 of 1" in ttt_in_process("play", "--puzzles", "key.ttt", input="f\n").stdout


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ("BLOCKED c3\nRULE WRAP", None),
        ("BLOCKED c3", "its rule must be 3x3, 3 in a row wins, each edge joins"),
        ("BLOCKED b3\nRULE WRAP", "its rules must have BLOCKED (3,3)"),
    ],
)
def test_an_answer_under_other_rules_is_not_the_keys(ttt_in_process, tmp_path, rules, fault):
    game = "GAME 3x3\n{}\nROW XX.\nROW OO.\nROW ...\nPLAYER_CHOICE 1 c1\nEXPECT PERFECT\n"
    (tmp_path / "key.ttt").write_text(game.format("RULE WRAP\nBLOCKED c3"))
    (tmp_path / "ada.ttt").write_text(game.format(rules))
    done = ttt_in_process("check", "ada.ttt", "--against", "key.ttt", "--json")
    row = json.loads(done.stdout.splitlines()[-1])
    assert row["marks"] == [not fault] and (fault or "") in (row["fault"] or "")
