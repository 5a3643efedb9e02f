import sys
from subprocess import CompletedProcess

import pytest

from tttlang.cli.main import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def ttt(capfd, monkeypatch):
    """The command, run in this process, since starting it costs more than most matches here.

    Workers and entrants still have their own processes, and tests of signals start the real one.
    """

    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["ttt", *map(str, arguments)])
        capfd.readouterr()
        with pytest.raises(SystemExit) as ending:
            main()
        output, errors = capfd.readouterr()
        assert "Traceback" not in errors, errors
        return CompletedProcess(arguments, ending.value.code, output, errors)

    return call
