import re
import subprocess

import pytest

FOUR = [f"{x},7,1" for x in range(3, 7)]


def answers(*lines, command=("pbrain-ttt",), newline="\r\n"):
    text = newline.join(["INFO timeout_turn 0", *lines])
    done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=100)
    assert (done.returncode, done.stderr) == (0, b"")
    return [line for line in done.stdout.decode().splitlines() if not line.startswith("MESSAGE ")]


@pytest.mark.parametrize(
    ("command", "newline"), [(["pbrain-ttt"], "\r\n"), (["ttt", "brain"], "\n")]
)
def test_every_command(command, newline):
    talk = [
        ("ABOUT", r'name="ttt", version="[\d.]+", author=".+"'),
        ("BEGIN", "ERROR .*START"),
        ("START 4", "ERROR .*"),
        ("start 20", "OK"),
        ("RECTSTART 9,5", "OK"),
        ("INFO evaluate 1,1", None),
        ("", None),
        ("BEGIN", "4,2"),
        ("TURN 4,2", "ERROR .*taken"),
        ("TURN 2,8", "ERROR .*off the board"),
        ("TURN x", "ERROR .*"),
        ("TAKEBACK 4,2", "OK"),
        ("TAKEBACK 4,2", "ERROR .*"),
        ("PLAY 0,0", "0,0"),
        ("TURN 4,2", "[0-8],[0-4]"),
        ("RESTART", "OK"),
        ("SWAP2BOARD", None),
        ("1,1", None),
        ("DONE", "UNKNOWN.*"),
        ("DANCE", "UNKNOWN.*"),
        ("BOARD", None),
        ("DONE", "4,2"),
        ("END", None),
        ("ABOUT", None),
    ]
    found = answers(*(line for line, _ in talk), command=command, newline=newline)
    for answer, pattern in zip(found, [pattern for _, pattern in talk if pattern], strict=True):
        assert re.fullmatch(pattern, answer)


def test_the_rule_decides_whether_an_overline_is_played():
    theirs = [f"0,{y},2" for y in range(4)]
    position = ["BOARD", *FOUR, "8,7,1", "2,7,2", *theirs, "DONE"]
    assert answers("START 15", *position, "INFO rule 1", *position) == ["OK", "7,7", "0,4"]


@pytest.mark.parametrize(
    "line", ["INFO rule 2", "INFO rule 6", "INFO rule 12", "INFO max_memory 1000"]
)
def test_what_it_cannot_do_gets_an_error_at_the_next_move(line):
    assert [answer[:5] for answer in answers(line, "START 15", "BEGIN")] == ["OK", "ERROR"]


def test_dead_stones_are_refused_and_end_cuts_a_long_think_short():
    assert answers("START 15", "BOARD", "1,1,3", "DONE")[1].startswith("ERROR")
    assert re.fullmatch(
        r"\d+,\d+", answers("START 15", "INFO timeout_turn 900000", "TURN 7,7", "END")[1]
    )


def stones(owner, *cells):
    return [f"{cell},{owner}" for cell in cells]


@pytest.mark.parametrize("rule", [4, 4 | 1])
def test_under_renju_it_knows_its_colour_by_the_stones(rule):
    """Black's only way to make a line is an overline, which White may make."""
    six = stones(1, "2,7", "3,7", "4,7", "6,7", "7,7")
    scattered = stones(2, "0,0", "14,0", "0,14", "14,14", "0,2")
    as_black = ["BOARD", *six, *scattered, "DONE"]
    as_white = ["BOARD", *six, *scattered, "14,2,2", "DONE"]
    _, black, white = answers(f"INFO rule {rule}", "START 15", *as_black, *as_white)
    assert black != "5,7" == white


def test_under_caro_a_five_that_is_shut_in_is_not_played():
    theirs = stones(2, "2,7", "8,7", "0,0", "0,1", "0,2", "0,3")
    position = ["BOARD", *FOUR, *theirs, "DONE"]
    rules = [line for rule in (0, 8, 9) for line in (f"INFO rule {rule}", *position)]
    assert answers("START 15", *rules) == ["OK", "7,7", "0,4", "0,4"]
