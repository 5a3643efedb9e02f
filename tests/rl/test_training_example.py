"""The example that trains an agent."""

import re
import subprocess
import sys

import pytest
from reference import EXAMPLES


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True)


@pytest.mark.slow
def test_the_example_learns_perfect_play():
    done = python(EXAMPLES / "train_agent.py")
    first, *_, last = re.findall(r"([\d,]+) of 4,520 positions", done.stdout)
    assert (first, last) == ("2,651", "4,520")
