from math import inf
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from reference import EXAMPLES, best_for, crowded, endgames, minimax, new_game

import tttlang
from tttlang.classroom.game_tree import game_tree
from tttlang.engine import BadBot, choose_move


def search(game, visited, alpha=-inf, beta=inf, cuts=True):
    """The textbook's alpha-beta, noting the bounds with which it enters each position."""
    visited[game.choices] = alpha, beta
    if game.outcome:
        return {None: 0, game.players[0]: 1, game.players[1]: -1}[game.winner]
    maximises, scores = game.to_move == game.players[0], []
    for cell in game.free_points():
        scores.append(search(game.play(cell), visited, alpha, beta, cuts))
        alpha, beta = (max(alpha, *scores), beta) if maximises else (alpha, min(beta, *scores))
        if cuts and alpha >= beta:
            break
    return max(scores) if maximises else min(scores)


def test_the_published_counts(ttt):
    assert "minimax visits 549,946 positions, and alpha-beta 18,297." in ttt("tree").stdout


@settings(max_examples=25)
@given(endgames(most_free=5) | crowded(most_free=5))
def test_a_tree_agrees_with_the_textbook(game):
    tree, plain, pruned = game_tree(game, 9, shows_cuts=True), {}, {}
    search(game, plain, cuts=False)
    search(game, pruned)
    assert (tree.minimax_visits, tree.alpha_beta_visits) == (len(plain), len(pruned))
    nodes = list(tree.root.walk())
    assert {node.game.choices: node.bounds for node in nodes if not node.is_cut} == pruned
    assert all(node.score == search(node.game, {}) for node in nodes)
    *_, end = (node.game for node in nodes if node.is_best)
    assert [choice.point for choice in end.choices[game.move_count :]] == tree.best_line
    assert (end.winner, len(tree.best_line)) == best_for(game.to_move, minimax(game).values())


@settings(max_examples=25)
@given(endgames(most_free=6) | crowded(most_free=5))
def test_minimax_plays_perfectly_and_weak_is_random(game):
    values = minimax(game)
    assert values[choose_move(game, "minimax", seed=1)] == best_for(game.to_move, values.values())
    assert choose_move(game, "weak", seed=1) == choose_move(game, "random", seed=1)


@pytest.mark.slow
def test_signs_stay_text_in_svg_and_dot(ttt, tmp_path):
    (tmp_path / "a.ttt").write_text("GAME 2x2\nWIN_LENGTH 2\nPLAYER_SIGN 1 <\nPLAYER_SIGN 2 \\\n")
    assert ttt("tree", "a.ttt", "--out", "a.svg").returncode == 0
    picture = ElementTree.parse(tmp_path / "a.svg")
    assert len(picture.findall(".//{*}g[@transform]")) == 1 + 4 + 4 * 3
    assert "< a1" in [text.text for text in picture.findall(".//{*}text")]
    graph = ttt("tree", "a.ttt", "--to", "dot").stdout
    assert graph.count("->") == 4 + 4 * 3 and 'label="\\\\ b1"' in graph


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("tree --size 100x100", "12 free cells"),
        pytest.param("tree --depth 9", "smaller --depth", marks=pytest.mark.slow),
        pytest.param("tree --depth 9 --alpha-beta", "smaller --depth", marks=pytest.mark.slow),
        pytest.param(
            "play --size 4x4 --player human --player minimax",
            "12 free cells",
            marks=pytest.mark.slow,
        ),
        pytest.param("match minimax weak --size 4x4", "12 free cells", marks=pytest.mark.slow),
    ],
)
def test_what_is_too_large_is_refused(ttt, words, advice):
    done = ttt(*words.split())
    assert done.returncode == 2 and advice in done.stderr and done.stdout == ""


def test_minimax_is_refused_in_a_script_and_in_the_shell(ttt):
    script = "GAME 4x4\nPLAYER_BOT 1 minimax\nSTART\n"
    assert [each.code for each in tttlang.run(script).diagnostics] == ["bad-bot"]
    assert "error[bad-bot]" in ttt("shell", input=script).stderr
    with pytest.raises(BadBot, match="two players"):
        choose_move(new_game(players=3), "minimax")


@pytest.mark.slow
def test_a_solved_puzzle_is_drawn_from_its_position(ttt):
    drawn = ttt("tree", EXAMPLES / "puzzle.ttt").stdout
    assert "X to move  +1" in drawn and drawn == ttt("tree", "--position", "XO./.X./..O").stdout


@pytest.mark.slow
def test_text_is_not_written_under_the_name_of_a_picture(ttt, tmp_path):
    assert ttt("tree", "--out", "tree.png").returncode == 2 and not list(tmp_path.iterdir())
