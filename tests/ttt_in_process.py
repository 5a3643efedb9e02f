"""A `ttt` fixture that runs the command in the test's own process, which saves starting Python.

A test file imports it in place of the usual one.
"""

import io
import sys
from subprocess import CompletedProcess

import pytest

from tttlang.cli.main import main


@pytest.fixture(name="ttt")
def ttt_in_process(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, input=""):
        monkeypatch.setattr(sys, "argv", ["ttt", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode()), "utf-8"))
        capsys.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        return CompletedProcess(arguments, ending.value.code, *capsys.readouterr())

    return call
