"""What a Python bot may be, be given and answer, and what it may import."""

import asyncio
import importlib.util
import os
import subprocess
import sys
import threading
from functools import partial
from pathlib import Path

import pytest
from arena.helpers import FIRST_FREE, match, records
from hypothesis import given, settings
from hypothesis import strategies as st

import tttlang
from tttlang import Game, Move, Record
from tttlang.arena import Entrant, MatchError, run_match
from tttlang.arena.answers import awaited, read_answer
from tttlang.arena.entrants.bot_files import bots_in
from tttlang.arena.errors import Forfeit
from tttlang.arena.game_text import game_text
from tttlang.arena.setup.toml_config import read_config

QUICK = settings(max_examples=40, derandomize=True, deadline=None, database=None)


def notes_of(name):
    """The notes on the entrant's moves in m.ttt."""
    moves = (move for record in records() for move in record.moves)
    return [move.note for move in moves if move.game.last_choice.player.name == name]


@pytest.mark.parametrize("cell", ["a3", "A3\n", "(1,3)", " ( 1 , 3 ) ", "1 3", (1, 3), [1, 3]])
def test_a_cell_has_many_spellings(cell):
    assert read_answer(Game(), cell) == read_answer(Game(), (cell, None)) == ((1, 3), "")
    assert read_answer(Game(), (cell, " why\r\nnot ")) == ((1, 3), "why\nnot")


@pytest.mark.parametrize(
    "returned", [None, 3, "", "b", ["a1", "b1"], ((1, 1), (2, 2)), ("a1", 0.5), (1.0, 2), (1, "x")]
)
def test_anything_else_is_no_move(returned):
    with pytest.raises(Forfeit) as raised:
        read_answer(Game(), returned)
    assert raised.value.kind == "no_move"


@QUICK
@given(
    st.text(st.characters() | st.sampled_from('"\\# \n\t\x1b\ud800\ufeff\xa0“'), min_size=1),
    st.sampled_from([1, 1, 5000]),
)
def test_a_script_holds_any_note(text, times):
    note = read_answer(Game(), ("a1", text * times)).note or None
    game = Game().play("a1")
    result = tttlang.run(game_text(Record(game, {"moves": "1"}, moves=[Move(game, note)]), True))
    assert result.ok and result.records[0].moves[0].note == note and len(note or "") <= 2000


def test_an_async_bot_keeps_one_loop_and_its_notes_are_saved():
    Path("bots").mkdir()
    Path("bots/ada.py").write_text(
        "import asyncio\n"
        "loops = set()\n"
        "async def think(game, word='none'):\n"
        "    loops.add(asyncio.get_running_loop())\n"
        "    await asyncio.sleep(0)\n"
        "    return str(game.legal_points()[0]), f'{len(loops)} loop # {word}\\n\\nso  there'\n"
    )
    summary = run_match(["bots", "py:bots:think:word=hi", "random"], games=2, out="m.ttt")
    assert summary.forfeits == 0 and set(notes_of("random")) == {None}
    assert set(notes_of("ada")) == {"1 loop # none\n\nso  there"}
    assert set(notes_of("ada:word=hi")) == {"1 loop # hi\n\nso  there"}


def test_a_bot_is_awaited_in_the_same_loop_while_the_callers_runs():
    async def its_loop():
        return asyncio.get_running_loop()

    async def notebook():
        return awaited(its_loop())

    assert asyncio.run(notebook()) is awaited(its_loop())


def test_a_neighbour_replaces_no_standard_or_installed_module(ttt):
    os.mkdir("class")
    for name in ("statistics", "random", "json", "tttlang", "wcwidth", "msvcrt"):
        Path(f"class/{name}.py").write_text(f"import {name.replace('msvcrt', 'os')}\n{FIRST_FREE}")
    Path("class/fractions.py").write_text("import fractions\ndef play(game): return 'a1'")
    Path("class/helper.py").write_text("import statistics\nHALF = statistics.mean([0, 1])")
    Path("class/ada.py").write_text(
        "import sys; sys.path.insert(0, '.')\n"
        "import helper, subprocess, wcwidth; from fractions import Fraction\n"
        "assert wcwidth.wcswidth and subprocess._mswindows == (sys.platform == 'win32')\n"
        "def choose(game): return game.legal_points()[0], str(Fraction(helper.HALF))"
    )
    names = {Path(path).stem for path, _ in bots_in("class")}
    assert {"fractions", "ada"} <= names and "helper" not in names
    os.chdir("class")
    entrants = ["A=py:ada.py:choose", "B=py:ada:choose", "py:random:choose", "py:tttlang.py:choose"]
    assert match(ttt, *entrants, "--games", 1, "--out", "m.ttt")["forfeits"] == 0
    assert {*notes_of("A"), *notes_of("B")} == {"1/2"}


def test_parameters_are_spelt_on_the_command_line():
    entrant = Entrant('py:C:\\b.py:f:n=3,t=0.5,on=True,m=gpt:4,p=a, b,l=[1,2],s="7,x=1",e=')
    values = {"n": 3, "t": 0.5, "on": True, "m": "gpt:4", "p": "a, b", "l": [1, 2], "s": "7,x=1"}
    assert entrant == Entrant("py:C:\\b.py:f", parameters={"e": ""} | values)
    assert Entrant("py:b.py:f,z=x,a=1").spec == "py:b.py:f:a=1,z=x"


VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(-9, 9)
    | st.text('a1=,:" \n-.')
    | st.sampled_from(["True", "null", "NaN", "1e5"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text("a,="), inner, max_size=2),
    max_leaves=3,
)


@QUICK
@given(st.dictionaries(st.sampled_from("abé"), VALUES))
def test_a_spec_gives_back_its_parameters(parameters):
    assert Entrant(Entrant("py:b.py:f", parameters=parameters).spec).parameters == parameters


@pytest.mark.parametrize(
    ("spec", "parameters", "cause"),
    [
        ("rules", {"a": 1}, "for Python bots"),
        ("py:b.py:f", {"a b": 1}, "a Python name"),
        ("py:b.py:f", {"a": {1: 2}}, "parameter a is"),
        ("py:b.py:f", [1], "a table"),
        ("py:b.py:f:a=NaN", {}, "parameter a is"),
        ("py:b.py:f:a=1,a=2", {}, "a twice"),
    ],
)
def test_a_bad_parameter_is_refused(spec, parameters, cause):
    with pytest.raises(ValueError, match=cause):
        Entrant(spec, parameters=parameters)


@pytest.mark.parametrize("spec", ["py:b.py:depth=3", "py:b.py:choose:3"])
def test_misplaced_parameters_are_shown_their_place(spec):
    Path("b.py").write_text(FIRST_FREE)
    with pytest.raises(MatchError, match=r"as py:b\.py:choose:NAME=VALUE"):
        run_match([spec, "random"])


def test_an_entrants_own_parameters_prevail_in_a_file():
    Path("m.toml").write_text(
        "[each]\nparameters = { a = 1, b = 1, c = 1 }\n[[entrant]]\nspec = 'rules'\n"
        "[[entrant]]\nspec = 'py:b.py:f:a=2'\nparameters = { b = [3] }"
    )
    specs = [entrant.spec for entrant in read_config("m.toml").entrants]
    assert specs == ["rules", "py:b.py:f:a=2,b=[3],c=1"]


def test_functions_are_entrants_and_a_resume_knows_their_parameters():
    def nth(game, n):
        return game.legal_points()[n], word

    def play(n):
        last = Entrant(nth, parameters={"n": n})
        entrants = [lambda game: game.legal_points()[0], last, partial(nth, n=0)]
        return run_match(entrants, games=1, out="m.ttt", resume=True)

    word = "closed over"
    summary = play(-1)
    assert (summary.names, summary.forfeits) == (["lambda", "nth:n=-1", "nth"], 0)
    assert set(notes_of("nth:n=-1")) == {word}
    assert records()[0].game.choices[1].point == (3, 3)
    with pytest.raises(MatchError, match="other entrants"):
        play(0)


@pytest.mark.slow
def test_a_function_of_a_module_that_cannot_be_imported_is_copied(monkeypatch):
    os.mkdir("far")
    Path("far/away.py").write_text(FIRST_FREE)
    spec = importlib.util.spec_from_file_location("away", "far/away.py")
    monkeypatch.setitem(sys.modules, "away", module := importlib.util.module_from_spec(spec))
    spec.loader.exec_module(module)
    assert run_match([module.choose, "random"], games=1).forfeits == 0


def test_a_function_that_cannot_be_copied_or_called_is_refused():
    lock = threading.Lock()
    with pytest.raises(MatchError, match=r"lambda cannot be copied .*lock"):
        run_match([lambda game: lock, "random"])
    with pytest.raises(MatchError, match=r"cannot take its parameters: .*'dept'"):
        run_match([Entrant(lambda game, depth=1: None, parameters={"dept": 2}), "random"])


@pytest.mark.slow
def test_a_match_can_be_run_as_a_module_in_the_class_folder():
    for name in ("random", "json"):
        Path(f"{name}.py").write_text(FIRST_FREE)
    command = [sys.executable, "-m", "tttlang", "match", ".", "--games", "1", "--strict"]
    assert subprocess.run(command, capture_output=True).returncode == 0
