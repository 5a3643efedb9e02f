"""Help at the command line, and the advice that comes with a refusal."""

import pkgutil
import re

import pytest
import typer
from pseudo_terminal import Terminal
from reference import EXAMPLES

from tttlang.cli import commands
from tttlang.cli.app import build_app


@pytest.mark.slow
def test_a_command_line_without_its_command(ttt):
    assert "" != ttt("help").stdout == ttt("--help").stdout
    assert "--against" in ttt("help", "check").stdout
    assert "UNDO [n]" in ttt("help", "undo").stdout
    assert "Crosses (X) wins" in ttt(EXAMPLES / "classic.ttt").stdout
    assert "cannot read gone.ttt" in ttt("gone.ttt").stderr


@pytest.mark.slow
def test_help_in_play(ttt, tmp_path):
    words = ["play", "--player", "human", "--player", "human"]
    assert "undo takes your move back" in ttt(*words, input="help\n").stdout
    with Terminal(*words, cwd=tmp_path) as terminal:
        terminal.wait_for(lambda text: "to move" in text)
        terminal.send("help\r")
        terminal.wait_for(lambda text: "quit leaves" in text)


def test_help_and_quit_at_the_opening_questions(ttt):
    done = ttt("play", input="help\nH\nhelp\nquit\nweak\n")
    assert done.stdout.count("quit leaves") == 2 and done.returncode == 0
    assert "Try again" not in done.stdout and "to move" not in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("moves", ["1. h8 i9\n2. h9 i8\n", "h8 i9, h9\n", "h8i9h9\nh8h9\n"])
def test_fmt_says_once_that_a_move_list_is_no_script(ttt, tmp_path, moves):
    (tmp_path / "a.ttt").write_text(moves)
    done = ttt("fmt", "a.ttt")
    assert done.returncode == 2 and done.stderr.count("\n") == 1
    advised = done.stderr.split("; ttt ")[1].split(" makes ")[0]
    assert (
        ttt(*advised.split()).returncode == 0 and ttt("fmt", "--check", "new.ttt").returncode == 0
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "status", "said", "unsaid"),
    [
        ("convert a.ttt b.pdf --worksheet", 2, ".html", "--to"),
        ("convert a.ttt b.html --handout", 2, ".ttt", "--review"),
        ("analyse --size 1 --win-length 1 --moves a1", 2, "the game is over", "--back"),
    ],
)
def test_a_refusal_names_only_what_would_help(ttt, tmp_path, command, status, said, unsaid):
    (tmp_path / "a.ttt").write_text("GAME 3x3\nRESIGN 1\n")
    done = ttt(*command.split())
    assert done.returncode == status and said in done.stderr and unsaid not in done.stderr


def test_the_help_has_every_command_once_with_its_whole_summary(ttt_in_process, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    text = ttt_in_process("--help").stdout
    modules = {each.name for each in pkgutil.iter_modules(commands.__path__)}
    assert sorted(re.findall(r"^  ([a-z]+)  ", text, re.M)) == sorted(modules)
    assert text.index("The language:\n  run ") < text.index("Bots:") < text.index("  audit ")
    for name in modules:
        summary = commands.load(name).__doc__.split("\n\n")[0]
        assert "".join(summary.split()) in "".join(text.split())
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("name", commands.COMMANDS)
def test_a_help_has_every_option_once_and_no_python(ttt_in_process, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "80")
    text = ttt_in_process(name, "--help").stdout
    assert not re.search(r"<[a-z]|[{}]|[<>]=|\.\.\.\]?\.\.\.|\bNone\b", text)
    assert max(map(len, text.splitlines())) <= 80
    declared = typer.main.get_command(build_app(name)).commands[name].params
    for each in declared:
        if each.opts[0].startswith("-"):
            value = "" if each.is_flag else r" [A-Z]\S*"
            shown = re.findall(rf"^  (?:-\w, )?{each.opts[0]}{value}  +\S", text, re.M)
            assert len(shown) == (not each.hidden), each.opts
    # No heading has so many options under it that it is no help.
    assert all(part.count("\n  -") <= 12 for part in text.split("\n\n"))


def test_options_have_headings_and_defaults(ttt_in_process):
    parts = {
        part.split(":")[0]: part for part in ttt_in_process("check", "-h").stdout.split("\n\n")
    }
    assert parts["Usage"] == "Usage: ttt check [OPTIONS] PATH..."
    assert "--win-length N " in parts["The game"] and "--against KEY" in parts["Options"]
    assert "[60]." in parts["Time and resources"]


def test_a_name_that_is_nearly_right_is_met_with_the_right_one(ttt, tmp_path):
    (tmp_path / "game.ttt").write_text("GAME 3x3\n")
    assert "did you mean game.ttt?" in ttt("run", "game").stderr
    (tmp_path / "bot.py").write_text("def choose(game):\n    return game.free_point()[0]\n")
    report = ttt("audit", "--json", "py:bot.py:chose", "py:bot.py:choose").stdout
    assert "did you mean choose?" in report and "did you mean free_points?" in report


@pytest.mark.slow
def test_a_match_says_where_its_games_are(tmp_path):
    with Terminal("match", "random", "rules", "--out", "games.ttt", cwd=tmp_path) as terminal:
        terminal.wait_for(lambda text: "The games are in games.ttt" in text)
    assert (tmp_path / "games.ttt").is_file()
