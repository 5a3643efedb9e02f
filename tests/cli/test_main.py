"""How a command line reaches its command, with Typer or without."""

import re

import pytest
import typer
from reference import EXAMPLES

import tttlang
from tttlang.cli.app import build_app
from tttlang.cli.commands import load
from tttlang.cli.without_typer import BARE_COMMANDS, QUICK_COMMANDS, quick_arguments


def test_json_loads_neither_rich_nor_typer(ttt):
    done = ttt("run", "--json", EXAMPLES / "emoji.ttt", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert " lark" in done.stderr and not re.search(" (rich|typer)", done.stderr)


def test_version_and_completion(ttt):
    assert ttt("--version").stdout.startswith(f"ttt {tttlang.__version__}")
    words = {"_TTT_COMPLETE": "complete_bash", "COMP_WORDS": "ttt ch", "COMP_CWORD": "1"}
    assert ttt(env=words).stdout.split() == ["check"]


@pytest.mark.parametrize("name", QUICK_COMMANDS)
def test_the_shortcut_reads_a_flag_as_typer_does_or_leaves_it_to_typer(name):
    known = 0
    for each in typer.main.get_command(build_app(name)).commands[name].params[1:]:
        if found := quick_arguments(load(name), ["a.ttt", each.opts[0]]):
            assert each.default is False and list(found.values()) == [["a.ttt"], True]
            assert found[each.name] is True
            known += 1
    assert (
        known >= (1 if name == "fmt" else 3)
        and quick_arguments(load(name), ["a.ttt", "--help"]) is None
    )


@pytest.mark.parametrize(
    "name",
    [pytest.param(each, marks=[pytest.mark.slow] * (each != "shell")) for each in BARE_COMMANDS],
)
def test_a_bare_command_needs_no_pydantic_and_does_as_through_typer(ttt, tmp_path, name):
    (tmp_path / "a.pos").write_text("t20")
    bare = ttt(name, input="LOAD a.pos", env={"PYTHONPROFILEIMPORTTIME": "1"})
    through_typer = ttt(name, "--", input="LOAD a.pos")
    assert (bare.returncode, bare.stdout) == (through_typer.returncode, through_typer.stdout)
    assert re.sub("import time:.*\n", "", bare.stderr) == through_typer.stderr
    assert "pydantic" not in bare.stderr


@pytest.mark.parametrize(
    ("words", "arguments"),
    [
        ("--strict -- -a.ttt --json --", {"paths": ["-a.ttt", "--json", "--"], "strict": True}),
        ("a.ttt -- -", {"paths": ["a.ttt", "-"]}),
        ("--strict --", None),
        ("--size 4 -- a.ttt", None),
    ],
)
def test_after_two_dashes_every_word_is_a_path(words, arguments):
    assert quick_arguments(load("check"), words.split()) == arguments


@pytest.mark.parametrize("name", ["check", "fmt"])
def test_a_file_named_like_an_option_needs_no_pydantic(ttt, tmp_path, name):
    (tmp_path / "-draft.ttt").write_text("game 3x3")
    done = ttt(name, "--", "-draft.ttt", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.returncode == 0 and " lark" in done.stderr and "pydantic" not in done.stderr
    assert done.stdout.startswith("Checked 1 file" if name == "check" else "Formatted -draft.ttt")
