"""Edits to a game's tree, held against the same edits to a plain nested list."""

import re
from dataclasses import dataclass, field

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tttlang
from tttlang.engine import DEFAULT_ENGINE
from tttlang.game import Choice, Point
from tttlang.game.errors import IllegalChoice
from tttlang.language.diagnostics import ScriptError
from tttlang.session.lines_by_move import NoSuchMove
from tttlang.session.storage import load
from tttlang.session.tree_editor import TreeEditor, position_at

STUDY = """\
# c1 Homework
GAME 4x4
WIN_LENGTH 4
TAG round 1
NOTE About the game  # c2
player_choice 1 b2  # c3
EXPECT MOVES 1  # c4
EXPECT ERROR cell-taken
# c13 is between the two
PLAYER_CHOICE 2 b2
PLAYER_CHOICE 2 d4
NOTE c5 taken back
UNDO
# c6 heads a move
PLAYER_CHOICE 2 b1
NOTE one
EXPECT ERROR nothing-to-undo
UNDO 9  # c14
EXPECT TURN 1
VARIATION  # c7
  NOTE early
  EXPECT MOVES 1  # c8
  EXPECT ERROR bad-variation
  UNDO
  PLAYER_CHOICE 2 a1
  EXPECT CELL a1 2
  EXPECT ERROR wrong-turn
  PLAYER_CHOICE 2 d1
  EXPECT ERROR bad-variation
  RESIGN 1
  TAG round 2
  VARIATION
    PLAYER_CHOICE 2 c1
    PLAYER_CHOICE 1 c2  # c9
  END_VARIATION
  NOTE late
  PLAYER_CHOICE 1 a2
  EXPECT MOVES 3  # c10
END_VARIATION  # c11
NOTE two
TAG round 3
RESIGN 1
UNDO
PLAYER_CHOICE 1 c3
PLAYER_CHOICE 2 a4
UNDO
EXPECT ERROR unknown-player
RESIGN 3
RESIGN 2
EXPECT ERROR game-over
PLAYER_CHOICE 2 d1
EXPECT WINNER 1  # c12"""
AROUND = ("GAME 3x3\r\nbroken\r\n", "\r\nEXIT\r\nbye\r\nGAME 5x5")


@dataclass
class Node:
    point: Point | None
    note: str | None = None
    children: list = field(default_factory=list)

    def at(self, route):
        return self.children[route[0]].at(route[1:]) if route else self

    def routes(self, route=()):
        yield route
        for turn, child in enumerate(self.children):
            yield from child.routes((*route, turn))


def tree_of(record):
    def nodes(line):
        if not line:
            return []
        first = Node(line[0].choice.point, line[0].note, nodes(line[1:]))
        return [first, *(nodes(each)[0] for each in line[0].variations)]

    return Node(None, record.note, nodes(record.moves))


def session_of(text, number=None):
    loaded = load(text.encode(), "a.ttt", DEFAULT_ENGINE, number=number)
    assert loaded.session, (text, loaded.diagnostics)
    return loaded.session


def play(tree, route, point, is_resigned):
    if is_resigned and route and not any(route) and not tree.at(route).children:
        last, *others = siblings = tree.at(route[:-1]).children
        if all(other.point != last.point for other in others):
            siblings.append(Node(last.point))
        route = (*route[:-1], [each.point for each in siblings].index(last.point, 1))
    children = tree.at(route).children
    if all(child.point != point for child in children):
        children.append(Node(point))
    return (*route, [child.point for child in children].index(point))


@settings(max_examples=60)
@given(st.data())
def test_any_edits_give_the_right_tree_and_keep_every_comment(data):
    session = session_of(STUDY.replace("\n", "\r\n").join(AROUND), 2)
    tree = tree_of(session.record)
    for _ in range(8):
        route = data.draw(st.sampled_from(list(tree.routes())))
        editor, game = TreeEditor(session), position_at(session.record, route)
        edit = data.draw(st.sampled_from(["play", "play", "promote", "delete", "note"]))
        if edit == "play" and not game.outcome:
            point = data.draw(st.sampled_from(game.free_points()))
            expected = play(tree, route, point, session.game.outcome is not None)
            assert editor.play(route, point) == expected
        elif edit == "promote" and any(route):
            node, fork = tree.at(route), max(n for n, turn in enumerate(route) if turn)
            siblings = tree.at(route[:fork]).children
            siblings.insert(0, siblings.pop(route[fork]))
            assert tree.at(editor.promote(route)) is node
        elif edit == "delete" and route:
            del tree.at(editor.delete(route)).children[route[-1]]
        elif edit == "note":
            lines = st.lists(st.sampled_from(["one", "two", "late", "", ' "a" # b']), max_size=3)
            note = "\n".join(data.draw(lines))
            editor.annotate(route, note)
            tree.at(route).note = note or None
        text = session.document.raw()
        assert tree_of(session.record) == tree == tree_of(session_of(text, 2).record)
        assert session.tags["round"] == "3" and not re.search("[^\r]\n", text)
        assert sorted(map(int, re.findall(r"[#E] c(\d+)", text))) == list(range(1, 15))
        assert text.startswith(AROUND[0]) and text.endswith(AROUND[1])


def test_a_variation_is_added_promoted_and_deleted_by_the_smallest_edits():
    start = "GAME 3x3\nplayer_choice 1 b2\n"
    session = session_of(f"{start}player_choice 2 b1  # hm\nEXPECT SOLVED WINNER 1\n")
    route = TreeEditor(session).play((0,), Point(1, 1))
    TreeEditor(session).annotate(route, "Holds.")
    assert session.document.raw() == (
        f"{start}player_choice 2 b1  # hm\nEXPECT SOLVED WINNER 1\n"
        "VARIATION\n  PLAYER_CHOICE 2 (1,1)\n  NOTE Holds.\nEND_VARIATION\n"
    )
    assert TreeEditor(session).promote(route) == (0, 0)
    start += "PLAYER_CHOICE 2 (1,1)\nNOTE Holds.\n"
    assert session.document.raw() == (
        f"{start}VARIATION\n  player_choice 2 b1  # hm\n  EXPECT SOLVED WINNER 1\nEND_VARIATION\n"
    )
    TreeEditor(session).delete((0, 1))
    assert session.document.raw() == (
        f"{start}  # player_choice 2 b1  # hm\n  # EXPECT SOLVED WINNER 1\n"
    )


def test_a_recorded_result_outlives_a_variation_but_not_its_promotion():
    session = session_of("GAME 3x3\nTAG result B+T\nPLAYER_CHOICE 1 b2\n")
    route = TreeEditor(session).play((), Point(1, 1))
    assert session.tags["result"] == "B+T"
    TreeEditor(session).promote(route)
    assert not next(tttlang.loads(session.document.raw())).tags["result"]
    reopened = session_of(session.document.raw())
    TreeEditor(reopened).promote((1,))
    assert reopened.tags["result"] == "B+T" and reopened.document.raw().count("TAG") == 1


def test_a_position_goes_into_an_unplayed_game_or_else_a_new_one():
    session = session_of("GAME 2x2\nWIN_LENGTH 2\nROW X .  # mine\nROW . .\nSTART\n")
    x, o = session.game.players
    TreeEditor(session).set_up([Choice(o, Point(2, 2))], o)
    text = "GAME 2x2\nWIN_LENGTH 2\n# mine\nROW . .\nROW . O\nFIRST_PLAYER 2\nSTART\n"
    assert session.document.raw() == text
    TreeEditor(session).play((), Point(1, 1))
    TreeEditor(session).set_up([Choice(x, Point(1, 2))], o)
    first, second = (record.game for record in tttlang.loads(session.document.raw()))
    assert (first.move_count, second.position, second.to_move) == (1, ((x, (1, 2)),), o)


def test_an_edit_that_fails_changes_nothing():
    session = session_of(STUDY)
    for error, edit in [
        (IllegalChoice, lambda editor: editor.play((0,), Point(2, 2))),
        (NoSuchMove, lambda editor: editor.delete((0, 9))),
        (NoSuchMove, lambda editor: editor.promote((-1,))),
        (ScriptError, lambda editor: editor.annotate((0,), "a\x1b")),
        (ScriptError, lambda editor: editor.annotate((0,), "a" * 10_000)),
    ]:
        with pytest.raises(error):
            edit(TreeEditor(session))
        assert session.document.raw() == STUDY


def test_alternatives_written_inside_a_variation_outlive_it():
    def variation(cell, inside=""):
        return f"VARIATION\nPLAYER_CHOICE 1 {cell}\n{inside}END_VARIATION\n"

    nested = variation("a1", variation("a2", variation("a3"))) + variation("b1")
    session = session_of(f"GAME 3x3\nPLAYER_CHOICE 1 b2\n{nested}")
    TreeEditor(session).delete((1,))
    cells = [child.point.name for child in tree_of(session.record).children]
    assert cells == ["b2", "a2", "a3", "b1"]
