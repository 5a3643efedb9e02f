from pathlib import Path
from threading import Event, Timer

import pytest
from arena.helpers import FIRST_FREE, assert_nothing_is_left, brain

from tttlang import Board, Game, Rules
from tttlang.arena.programs_in_play import running_guests
from tttlang.engine import engine_factory
from tttlang.engine.interface import BotFailed, Cancelled

RULES = Rules(Board(7, 7), 5)


@pytest.mark.parametrize("spec", ["py:bot.py:choose", brain("chatty")], ids=["py", "pbrain"])
def test_a_guest_follows_undo_new_games_and_positions(spec):
    Path("bot.py").write_text(FIRST_FREE)
    start = Game.under(RULES)
    position = Game.from_position("/".join(["XOXO...", *["......."] * 6]), win_length=5)
    one = start.play("a1").play("b1")
    games = [start, one, one.play("c1").play("d1"), one, start.play("g7"), position, start]
    with running_guests([spec, "rules"], RULES, engine_factory(), Event()) as new_engine:
        engine = new_engine()
        for game in games:
            assert engine.move(game, spec, 1) == game.free_points()[0]
        assert engine.move(start, "rules", 1).x in (1, 7)
        with pytest.raises(ValueError, match="no bot named"):
            engine.move(start, "py:os:getcwd", 1)


def test_a_guest_may_be_async_have_parameters_and_give_a_note():
    Path("bot.py").write_text("async def choose(game, cell): return cell, 'as told'")
    spec = "py:bot.py:choose:cell=(1,3)"
    with running_guests([spec], RULES, engine_factory(), Event()) as new_engine:
        assert new_engine().move(Game.under(RULES), spec, 1) == (1, 3)


def test_a_guest_that_fails_says_why_and_is_started_again():
    spec = brain("crash")
    with running_guests([spec], RULES, engine_factory(), Event()) as new_engine:
        with pytest.raises(BotFailed, match="out of ideas"):
            new_engine().move(Game.under(RULES), spec, 1)
        assert new_engine().move(Game.under(RULES), spec, 1) == (1, 1)
    assert_nothing_is_left(Path())


def test_a_guest_can_be_stopped():
    spec, stop = brain("hang"), Event()
    with (
        running_guests([spec], RULES, engine_factory(), stop) as new_engine,
        pytest.raises(Cancelled),
    ):
        Timer(0.1, stop.set).start()
        new_engine().move(Game.under(RULES), spec, 1)
    assert_nothing_is_left(Path())


@pytest.mark.parametrize(
    ("spec", "cause"), [("py:gone.py:choose", "no file gone.py"), ("pbrain:x", "five in a row")]
)
def test_a_guest_that_cannot_start_is_refused_before_the_game(spec, cause):
    with (
        pytest.raises(ValueError, match=cause),
        running_guests([spec], Rules(), engine_factory(), Event()),
    ):
        pass
