import re
from math import inf
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from reference import EXAMPLES, best_for, crowded, endgames, minimax, new_game

import tttlang
from tttlang.classroom.game_tree import game_tree
from tttlang.classroom.tree_drawing import as_svg, as_text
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


def figures(words, maximises, children):
    """What a reader takes from the words beside one position."""
    words = words.replace("∞", "inf")
    relation, value = re.search(r"(?<!\S)([≤≥]?)([+-]1|0)(?!\S)", words).groups()
    bounds = tuple(map(float, re.findall(r"[αβ]=(\S+)", words)))
    return relation, int(value), bounds, "cut" in words, maximises, children


def read_text(tree):
    lines = "\n".join(as_text(tree)).split("\n\n")[1].splitlines()
    depths = [(line.find("─") + 2) // 3 for line in lines]

    def read(at):
        end = next((n for n in range(at + 1, len(lines)) if depths[n] <= depths[at]), len(lines))
        children = [read(n) for n in range(at + 1, end) if depths[n] == depths[at] + 1]
        return figures(lines[at], " max " in lines[at], children)

    return read(0)


def read_svg(tree):
    picture = ElementTree.fromstring("\n".join(as_svg(tree)))
    levels = [each.text for each in picture.findall("{*}text") if each.text in ("MAX", "MIN")]

    def read(node, level):
        words = " ".join(each.text or "" for each in node.findall("{*}text"))
        children = [read(each, level + 1) for each in node.findall("{*}g[@class='node']")]
        return figures(words, children and levels[level] == "MAX", children)

    return read(picture.find("{*}g[@class='node']"), 0)


def derive(drawn, alpha=-inf, beta=inf):
    """The textbook's alpha-beta on the lowest values drawn, checking every other figure.

    It gives the least and the most that the positions which it has seen leave possible.
    """
    relation, value, bounds, is_cut, maximises, children = drawn
    assert (bounds, is_cut) == ((alpha, beta), alpha >= beta)
    if is_cut or not children:
        return (-inf, inf) if is_cut else (value, value)
    best, scores, ranges = max if maximises else min, [], []
    for child in children:
        ranges.append(derive(child, alpha, beta))
        if alpha < beta:
            scores.append(child[1])
            alpha, beta = (max(alpha, *scores), beta) if maximises else (alpha, min(beta, *scores))
    least, most = map(best, zip(*ranges, strict=True))
    assert value == best(scores)
    assert relation == "≤" or least == value
    assert relation == "≥" or most == value
    return least, most


@pytest.mark.parametrize("read", [read_text, read_svg])
@pytest.mark.parametrize(
    ("variant", "moves", "depth"),
    [
        ("tic-tac-toe", "b2", 2),
        ("misere", "b2 a1 b1 c3", 5),
        pytest.param("tic-tac-toe", "a1 b1 c3", 3, marks=pytest.mark.slow),
        pytest.param(["GAME 3x3", "TURN_LENGTH 2 FIRST 1"], "b1 a1 c2", 3, marks=pytest.mark.slow),
    ],
)
def test_every_bound_follows_from_what_is_drawn(read, variant, moves, depth):
    game = tttlang.Game(variant=variant).play_all([*map(tttlang.Point.parse, moves.split())])
    tree = game_tree(game, depth, shows_cuts=True)
    assert derive(read(tree)) == (tree.root.score, tree.root.score)


@pytest.mark.slow
@pytest.mark.parametrize("shows_cuts", [False, True])
def test_the_default_tree_fits_a_slide_and_has_a_key(shows_cuts):
    picture = ElementTree.fromstring("\n".join(as_svg(game_tree(new_game(), 2, shows_cuts))))
    assert int(picture.get("width")) <= 1280 and int(picture.get("height")) <= 720
    words = " ".join(picture.itertext())
    assert "X maximises" in words
    assert all((part in words) == shows_cuts for part in ("at least α", "at most β", "dashed"))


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
