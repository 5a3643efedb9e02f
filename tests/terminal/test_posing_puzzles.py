"""`ttt play --puzzles`."""

import re

import pytest
from reference import EXAMPLES

from tttlang.engine import COMPILED


def test_posing_puzzles(ttt, tmp_path):
    (tmp_path / "p.ttt").write_text((EXAMPLES / "puzzle.ttt").read_text() * 4)
    typed = "help\na1\nnonsense\na2\na3\n" + "c1\n" + "skip\n" + "quit\n"
    output = ttt("play", "--puzzles", "p.ttt", input=typed).stdout
    assert "Puzzle 1: X to move and win in 2" in output and "already taken" in output
    verdicts = re.findall(r"(?m)^(Solved|Not solved|Skipped)[.:]", output)
    assert verdicts == ["Solved", "Not solved", "Skipped"]
    assert output.endswith("Solved 1 of 4 puzzles.\n")


@pytest.mark.slow
def test_a_handout_is_posed_with_its_tasks(ttt, tmp_path):
    ttt("convert", EXAMPLES / "puzzle.ttt", "handout.ttt", "--handout")
    output = ttt("play", "--puzzles", "handout.ttt", input="a3\nc1\nb3\n").stdout
    assert "Puzzle 1: X to move and win in 2" in output


@pytest.mark.slow
def test_a_won_game_is_not_posed_as_a_win_if_the_defence_was_poor(ttt):
    output = ttt("play", "--puzzles", EXAMPLES / "classic.ttt", input="quit\n").stdout
    assert "Puzzle 1: X to move and hold the draw" in output


@pytest.mark.slow
@pytest.mark.skipif(not COMPILED, reason="the proofs are too slow")
def test_a_long_win_by_fours_is_judged(ttt, corpus):
    def pose(typed):
        path = corpus / "faults/white-fours.ttt"
        return ttt("play", "--puzzles", path, "--solve-time", 1, input=typed.replace(" ", "\n"))

    output = pose("i10 i13 l10 k11 k14 h11 f11 e8 o7 l7 k8 e12 h9 ").stdout
    assert "O to move and win. " in output and output.endswith("Solved 1 of 1 puzzle.\n")
    assert "Not solved: i10 wins" in pose("a1 ").stdout
