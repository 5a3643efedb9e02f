"""A fixture for tests of commands that need no process of their own."""

import io
import sys
from subprocess import CompletedProcess

import pytest

from tttlang.cli.main import main


@pytest.fixture
def ttt_in_process(capfd, monkeypatch, tmp_path):
    """Like `ttt`, but run in this process, since starting one costs more than most commands."""

    def call(*arguments, input=""):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["ttt", *map(str, arguments)])
        stdin = io.BufferedReader(io.BytesIO(input.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stdin))
        capfd.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        return CompletedProcess(arguments, ending.value.code, *capfd.readouterr())

    return call
