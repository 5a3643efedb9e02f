"""The page of puzzles to print."""

import re

import pytest

import tttlang


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.slow
def test_the_answers_of_a_worksheet_start_a_page(ttt, tmp_path, page, paper):
    puzzles = ttt("puzzles", "--count=9", "--seed=1", "--solve-time=60").stdout
    (tmp_path / "key.ttt").write_text(puzzles)
    assert ttt("convert", "key.ttt", "<b>.html", "--worksheet").returncode == 0
    page.goto((tmp_path / "<b>.html").as_uri())
    questions, answers = (page.locator("section").nth(n).locator("figcaption") for n in (0, 1))
    assert page.locator("h1").first.inner_text() == "<b>"
    for n, (game, _, _) in enumerate(tttlang.run(puzzles).records):
        assert questions.nth(n).inner_text() == f"{n + 1}. {game.winner.sign} to move and win in 2"
        assert answers.nth(n).inner_text().split()[:2] == [f"{n + 1}.", game.choices[0].point.name]
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
