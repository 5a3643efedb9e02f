"""A session keeps the script of a variant in step with its game."""

import pytest

import tttlang
from tttlang.engine import DEFAULT_ENGINE
from tttlang.game import Game, Point
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import statement_of
from tttlang.session.session import Session
from tttlang.session.storage import load
from tttlang.session.tree_editor import TreeEditor


def typed(lines):
    """A session that has been given these lines, and the errors that it gave."""
    session, errors = Session(DEFAULT_ENGINE), []
    for number, text in enumerate(lines.split("|"), 1):
        events = [*session.execute(ast.Line(number, text, statement_of(text)))]
        events += session.let_bots_move()
        errors += [e for e in events if isinstance(e, Diagnostic) and e.severity == "error"]
    assert next(tttlang.loads(session.document.raw())).game == session.game
    return session, errors


def test_rules_add_up_and_only_the_same_one_is_overridden():
    kept = "GAME connect-four|RULE WRAP|RULE MISERE|BLOCKED (1,1)|BLOCKED (2,1)|WIN_SHAPE XX/XX"
    kept += "|WIN_SHAPE X.X/.X.|MAX_STONES 9"
    session, errors = typed(f"{kept}|MOVE_LIMIT 5|MOVE_LIMIT 6|PLAYER_CHOICE 1 d")
    assert not errors
    assert "|".join(session.document.texts()) == f"{kept}|MOVE_LIMIT 6|PLAYER_CHOICE 1 d"


@pytest.mark.parametrize(
    ("lines", "faults", "rules"),
    [
        ("GAME 9x9|RULE ULTIMATE|RULE WRAP|BLOCKED a1|BLOCKED b1|START", [3, 4], "ultimate"),
        ("GAME 4x4|RULE ULTIMATE", [2], "GAME 4x4"),
        ("GAME 3x3|BLOCKED a1|BLOCKED z9|BLOCKED b1", [3], "BLOCKED a1 b1"),
        ("GAME renju|RULE GRAVITY", [2], "renju"),
    ],
)
def test_a_set_up_that_fails_is_no_dead_end(lines, faults, rules):
    session, errors = typed(f"{lines}|START|PLAYER_CHOICE 1 c3")
    assert [error.line for error in errors] == faults
    assert all("taken out" in error.help for error in errors)
    assert session.game == Game(variant=rules).play("c3")


def test_undo_goes_back_over_a_bots_whole_turn_and_redo_returns():
    moves = "PLAYER_CHOICE 1 a1|PLAYER_CHOICE 1 b1"
    session, _ = typed(f"GAME 6x6|WIN_LENGTH 6|TURN_LENGTH 2|PLAYER_BOT 2 random|{moves}")
    played = session.game
    assert played.move_count == 4
    list(session.undo())
    assert session.game == played.restart().play("a1")
    assert next(tttlang.loads(session.document.raw())).game == session.game
    assert session.redo() == played


@pytest.mark.parametrize(
    ("script", "points"),
    [
        ("GAME connect-four\nPLAYER_CHOICE 1 d\nPLAYER_CHOICE 2 d\n", [(4, 6), (4, 5)]),
        ("GAME qubic\nPLAYER_CHOICE 1 (1,2,3)\nPLAYER_CHOICE 2 (1,2,1)\n", [(9, 2), (1, 2)]),
    ],
)
def test_a_click_follows_a_move_however_its_cell_is_spelt(script, points):
    session, route = load(script.encode(), "a.ttt", DEFAULT_ENGINE).session, ()
    for point in points:
        route = TreeEditor(session).play(route, Point(*point))
    assert route == (0, 0) and session.document.raw() == script
