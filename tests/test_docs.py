"""Runs the examples in the README and the manual.

A `ttt` block is a script that must run without a diagnostic. `pycon` blocks are doctests. In a
`console` block each `$` line is run and its output compared, with `...` for anything. It must
exit with 0, unless `$ echo $?` follows it and shows another status.
"""

import doctest
import re
import shutil
import subprocess

import pytest
from reference import EXAMPLES, ROOT

import tttlang

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(path, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", path.read_text("utf-8"), re.M | re.S)


def pages_with(kind, quick=lambda path: True):
    pages = [
        pytest.param(path, id=path.name, marks=[] if quick(path) else pytest.mark.slow)
        for path in PAGES
        if blocks(path, kind)
    ]
    return pytest.mark.parametrize("path", pages)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pages_with("ttt")
def test_scripts(path):
    for script in blocks(path, "ttt"):
        assert tttlang.run(script).diagnostics == (), script


@pages_with("pycon")
def test_python(path, checkout):
    source = "\n".join(blocks(path, "pycon"))
    test = doctest.DocTestParser().get_doctest(source, {}, path.name, str(path), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@pages_with("console", quick=lambda path: path.stem in ("first-script", "commands", "language"))
def test_commands(path, checkout):
    examples = re.split(r"^\$ (?!echo \$\?)", "".join(blocks(path, "console")), flags=re.M)[1:]
    for example in examples:
        example, _, status = example.partition("$ echo $?\n")
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            ["bash", "-c", f"set -o pipefail; exec 2>&1; {command}"],
            capture_output=True,
            encoding="utf-8",
        )
        output = done.stdout
        assert done.returncode == int(status or 0), f"$ {command}\n{output}"
        matches = doctest.OutputChecker().check_output(
            f"{shown.rstrip()}\n", f"{output.rstrip()}\n", doctest.ELLIPSIS
        )
        assert matches, f"$ {command}\n{output}"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_the_examples_in_docstrings(checkout):
    for module in (tttlang, tttlang.game.game):
        failed, tried = doctest.testmod(module)
        assert tried and not failed
