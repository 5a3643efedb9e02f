"""A test file imports this `ttt` fixture to run every command in the test's own process."""

import pytest


@pytest.fixture(name="ttt")
def ttt_without_a_process(ttt_in_process):
    return ttt_in_process
