"""The pictures of variants, as text and as SVG, read back and held to the game."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from variant_reference import variant_games

from tttlang import Board, Game, Player, Point, Record
from tttlang.game import Rules
from tttlang.game.rules import ALL_RULES
from tttlang.game.rules.base import SymmetricRule
from tttlang.render.board_svg import as_drawn, svg
from tttlang.render.board_text import Window, board_layout, board_lines, board_text
from tttlang.render.report import describe_move, result_text
from tttlang.terminal.screen import whole_layout


def played(variant, moves="", **more):
    game = Game(variant=variant.split("; ") if " " in variant else variant, **more)
    for move in moves.split():
        game = game.play(move)
    return game


def drawn_cells(game, window=None):
    """The three characters of each cell, found by the letters above and the numbers beside."""
    lines = board_lines(game, window=window)
    letters = lines[game.rules.geometry.layers > 1]
    return {
        Point.parse(letter[0] + row[1]): line.ljust(len(letters) + 1)[letter.start() - 1 :][:3]
        for line in lines
        if (row := re.match(r" (\d) ", line))
        for letter in re.finditer("[a-z]+", letters)
    }


def elements(game, tag, kind=None):
    found = ElementTree.fromstring(svg(game)).findall(f".//{{*}}{tag}")
    return [each for each in found if kind in (None, each.get("class"))]


@settings(max_examples=60)
@given(variant_games())
def test_the_text_shows_each_stone_and_where_one_may_go(games):
    game, _ = games
    cells, stones, legal = drawn_cells(game), game.stones(), set(game.legal_points())
    geometry = game.rules.geometry
    assert len(cells) == game.board.width * game.board.height
    for point, cell in cells.items():
        assert (cell == "###") == (point in geometry.blocked)
        assert (cell[0] == "~") == (point in game.lifted)
        if point in stones:
            assert cell[1] == stones[point].sign
        elif not (game.outcome or geometry.has_gravity or point in geometry.blocked):
            assert cell[1] == ("." if point in legal else " ")
        elif point not in geometry.blocked:
            assert cell[1] == "."


@settings(max_examples=60)
@given(variant_games(most_cells=81), st.integers(24, 50), st.integers(7, 14), st.randoms())
def test_any_window_fits_its_room_and_a_click_finds_its_cell(games, columns, lines, rng):
    game, _ = games
    across, down = whole_layout(game).capacity(columns, lines)
    x = rng.randint(1, game.board.width - across + 1)
    y = rng.randint(1, game.board.height - down + 1)
    window = Window(range(x, x + across), range(y, y + down))
    cursor = Point(rng.choice(window.columns), rng.choice(window.rows))
    text, layout = board_lines(game, window=window, cursor=cursor), board_layout(game, window)
    assert len(text) == layout.height <= lines
    assert max(map(len, text)) <= layout.width <= columns
    ((line, left),) = ((n, each.index(">")) for n, each in enumerate(text) if ">" in each)
    assert layout.row_at(line) == cursor.y
    hits = [at for at in range(columns) if layout.column_at(at) == cursor.x]
    assert hits == list(range(left, left + layout.cell))


@settings(max_examples=40)
@given(variant_games())
def test_the_svg_numbers_only_the_stones_that_stand(games):
    game, _ = games
    texts = ElementTree.fromstring(svg(game, captioned=False)).findall("{*}text")
    numbers = [int(t.text) for t in texts if (t.text or "").isdigit() and t.get("x") != "14"]
    positions = [game]
    while positions[-1].move_count:
        positions.append(positions[-1].undo())
    standing = [
        then.move_count
        for back, then in enumerate(positions[:-1])
        if all(then.last_choice.point in later.stones() for later in positions[:back])
    ]
    assert sorted(numbers) == sorted(standing)


def test_layers_stand_apart_under_their_numbers():
    assert board_text(played("GAME 3x1x2", "(1,1,2)")).splitlines() == [
        "    layer 1     layer 2",
        "    a  b  c     d  e  f",
        " 1  .  .  .    [X] .  .",
        "    1  2  3     4  5  6",
    ]


def test_small_boards_say_how_they_stand():
    game = played("ultimate", "e5 d4 b2 e4 e2 f4")
    frames = [line.strip() for line in board_lines(game) if "+" in line]
    assert frames[:2] == ["+---------+---------+= open ==+", "+---------+- O won -+---------+"]
    assert [len(elements(game, "rect", kind)) for kind in ("open", "won", "waiting")] == [1, 1, 7]


def test_a_capture_is_shown_counted_and_told():
    game = played("pente", "a1 b1 s19 c1 d1")
    assert " X ~.  .~[X]" in board_text(game)
    assert board_text(game).endswith("~ ~ just lifted\nCaptured pairs: X 1, O 0.")
    assert describe_move(game).endswith("takes d1 and lifts b1, c1")
    assert "Captured pairs: black 1, white 0." in svg(game)
    assert "(lifts b1, c1)" in Record(game)._repr_html_()


def test_the_stone_that_vanishes_next_is_marked_even_if_it_is_the_last():
    assert drawn_cells(played("vanishing", "a1 b1 c1 a2 b2"))[1, 1] == "{X}"
    assert drawn_cells(played("GAME 3x3; MAX_STONES 1", "a1"))[1, 1] == "[X}"


def test_a_blocked_cell_is_unlike_every_sign():
    players = [Player("a", "#"), Player("b", "%")]
    cells = drawn_cells(played("GAME 3x3; BLOCKED c3", "a1 b1", players=players))
    assert (cells[1, 1], cells[3, 3]) == (" # ", "///")


@pytest.mark.parametrize(
    ("variant", "moves", "called"),
    [
        ("vanishing", "a1 a2 b1 b2 c1", "winning line"),
        ("misere", "a1 a2 b1 b2 c1", "losing cells"),
        ("squava", "a1 a2 b1 b2 c1", "losing cells"),
        ("GAME 4x4; RULE WRAP", "d1 a2 a1 b2 b1", "winning cells"),
        ("GAME 4x4; WIN_SHAPE XX/X.", "a1 d4 b1 d3 a2", "winning cells"),
        ("GAME 1x2x3", "a1 a2 b1 b2 c1", "winning cells"),
    ],
)
def test_only_a_straight_line_that_won_is_a_winning_line(variant, moves, called):
    game = played(variant, moves)
    assert f"( ) {called}" in result_text(game, {})
    assert bool(elements(game, "line")) == (called == "winning line")
    assert called == "winning line" or len(elements(game, "rect", "deciding")) == 3 + 1


def test_a_wrapped_line_is_named_by_its_own_ends():
    game = played("GAME 4x4; RULE WRAP", "d1 a2 a1 b2 b1")
    assert "the line d1 to b1" in as_drawn(game, result_text(game, {}))


@dataclass(frozen=True)
class NoCorners(SymmetricRule):
    name, meaning = "NO_CORNERS", "no stone goes in a corner"

    def allows(self, state, point):
        return not {point.x, point.y} <= {1, 4}


def test_a_rule_that_no_picture_knows_shows_what_it_refuses(monkeypatch):
    monkeypatch.setitem(ALL_RULES, NoCorners.name, NoCorners)
    game = Game.under(Rules(Board(4, 4), added=(NoCorners(),)))
    blank = {point.name for point, cell in drawn_cells(game).items() if cell == "   "}
    assert blank == {"a1", "d1", "a4", "d4"} and "blank cell" in board_text(game)
    assert len(elements(game, "rect", "refused")) == 4 + 1  # One is in the legend.

    falling = Game.under(Rules(Board(4, 4), added=(NoCorners(), ALL_RULES["GRAVITY"]())))
    blank = {point.name for point, cell in drawn_cells(falling).items() if cell == "   "}
    assert blank == {"a4", "d4"}


def test_brackets_that_would_touch_get_room_or_are_shared():
    def top_row(columns):
        game = Game(variant=f"GAME {columns}x3\nWIN_LENGTH 4")
        for cell in ("a1", "a2", "b1", "b2", "d1", "d2", "c1"):
            game = game.play(cell)
        lines = board_lines(game)
        assert max(map(len, lines)) < 80 and lines[0].index("c") == lines[1].index("[") + 1
        return lines[1]

    assert top_row(19).startswith(" 1 (X) (X) [X] (X)  . ")
    assert top_row(25).startswith(" 1 (X  X [X] X) . ")
