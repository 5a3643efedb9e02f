"""A path or command that no system could take is refused, with its key and the cause."""

import os
from pathlib import Path

import pytest

from tttlang.arena import Entrant, MatchError, rate_records, run_match

each_bad_text = pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("a\0b", "cannot hold a NUL", id="NUL"),
        pytest.param(
            "a\ud800b",
            r"cannot hold U\+D800",
            id="surrogate",
            marks=pytest.mark.posix("names that are bytes"),
        ),
        pytest.param("a" * 200_000, "has 200,0.. characters", id="long"),
    ],
)


@each_bad_text
@pytest.mark.parametrize("key", ["config", "openings", "out", "report", "log"])
def test_a_path_of_a_match(key, text, cause):
    with pytest.raises(MatchError, match=f"^`{key}` {cause}"):
        run_match(["rules", "random"], **{key: Path(text)})
    assert os.listdir() == []


@each_bad_text
@pytest.mark.parametrize("form", ["{}", "py:{}.py:choose", "py:{}:choose", "pbrain:x {}"])
def test_a_spec(form, text, cause):
    with pytest.raises(MatchError, match=f"^spec {cause}"):
        run_match([form.format(text), "random"])


@each_bad_text
def test_an_entrants_folder_and_the_report_of_ratings(text, cause):
    with pytest.raises(ValueError, match=f"^folder {cause}"):
        Entrant("pbrain:x", folder=text)
    with pytest.raises(MatchError, match=f"^`report` {cause}"):
        rate_records([], report=text)


def test_an_option_that_cannot_be_sent():
    with pytest.raises(ValueError, match="options is a table"):
        Entrant("pbrain:x", options={"style": "\udcff"})


def test_the_command_line_names_the_flag(ttt):
    done = ttt("match", "--config", "a" * 5000)
    assert done.returncode == 2 and "--config has 5,000 characters" in done.stderr


@pytest.mark.posix("names that are bytes")
def test_a_name_that_is_not_utf_8_is_still_a_path():
    run_match(["rules", "random"], games=1, out=os.fsdecode(b"\xff.ttt"))
    assert os.listdir(b".") == [b"\xff.ttt"]
