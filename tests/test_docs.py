"""Runs the examples in the README and the manual.

A `ttt` block is a script that must run without a diagnostic. `pycon` blocks are doctests. In a
`console` block each `$` line is run and its output compared, with `...` for anything.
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


def pages_with(kind):
    return pytest.mark.parametrize(
        "path", [path for path in PAGES if blocks(path, kind)], ids=lambda path: path.name
    )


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


@pages_with("console")
def test_commands(path, checkout):
    for example in re.split(r"^\$ ", "".join(blocks(path, "console")), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        output = subprocess.run(
            ["bash", "-c", f"exec 2>&1; {command}"], capture_output=True, encoding="utf-8"
        ).stdout
        matches = doctest.OutputChecker().check_output(
            f"{shown.rstrip()}\n", f"{output.rstrip()}\n", doctest.ELLIPSIS
        )
        assert matches, f"$ {command}\n{output}"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
