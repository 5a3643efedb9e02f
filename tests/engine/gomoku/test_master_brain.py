"""What pbrain-ttt has from master. tests/arena/gomocup has the rest of the protocol."""

import re
import subprocess

import pytest

MESSAGE = re.compile(r"MESSAGE depth (\d+) score \S+ nodes (\d+) line (\d+,\d+)( \d+,\d+)*")


@pytest.fixture
def brain():
    pipe = subprocess.PIPE
    with subprocess.Popen(["pbrain-ttt"], stdin=pipe, stdout=pipe, text=True, bufsize=1) as process:
        print("INFO timeout_turn 900000\nSTART 15", file=process.stdin)
        assert process.stdout.readline() == "OK\n"
        yield process
        print("END", file=process.stdin)


def think(brain, lines):
    """The messages before the next move, and the move."""
    print(lines, file=brain.stdin)
    messages = []
    while found := MESSAGE.fullmatch(line := brain.stdout.readline().strip()):
        messages.append(found)
    assert re.fullmatch(r"\d+,\d+", line)
    return messages, line


def test_it_tells_of_each_depth_up_to_max_depth(brain):
    messages, move = think(brain, "INFO max_depth 5\nINFO thread_num 2\nTURN 7,7")
    assert [int(each[1]) for each in messages] == [1, 2, 3, 4, 5]
    assert messages[-1][3] == move


def test_it_keeps_to_max_node(brain):
    messages, _ = think(brain, "INFO max_node 5000\nTURN 7,7")
    assert 0 < int(messages[-1][2]) <= 5100


def test_timeout_turn_0_ends_this_think_and_not_the_next(brain):
    print("TURN 7,7", file=brain.stdin)
    assert MESSAGE.match(brain.stdout.readline())
    think(brain, "INFO timeout_turn 0")
    messages, _ = think(brain, "INFO timeout_turn 900000\nINFO max_depth 6\nTURN 0,0")
    assert int(messages[-1][1]) == 6
