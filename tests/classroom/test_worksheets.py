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


@pytest.mark.parametrize(("side", "count"), [(15, 4), (20, 2)])
@pytest.mark.slow
def test_a_gomoku_worksheet_names_colours_and_its_rulers_can_be_read(
    ttt, tmp_path, page, side, count
):
    rows = ["XXX.X", "OOOO.", *["."] * (side - 2)]
    puzzle = f"GAME {side}x{side}\nWIN_LENGTH 5\nFIRST_PLAYER 2\n"
    puzzle += "".join(f"ROW {row.ljust(side, '.')}\n" for row in rows) + "PLAYER_CHOICE 2 e2\n"
    assert ttt("convert", "-", "a.html", "--worksheet", input=puzzle * count).returncode == 0
    page.goto((tmp_path / "a.html").as_uri())
    assert page.locator("figcaption").first.inner_text() == "1. White to move and win"
    font, points = page.get_by_text("l", exact=True).first.evaluate(
        """(letter) => {
            const { fontFamily, fontSize } = getComputedStyle(letter);
            return [fontFamily, parseFloat(fontSize) * letter.getScreenCTM().a * 0.75];
        }"""
    )
    assert font == "monospace" and points > 8.9
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


@pytest.mark.slow
def test_a_gomoku_puzzles_note_names_the_colour_that_wins(ttt, tmp_path):
    game = ["--size", 15, "--win-length", 5, "--win-in", 1, "--count", 4, "--seed", 1]
    key = ttt("puzzles", *game).stdout
    records = tttlang.run(key).records
    colours = ["Black" if each.game.winner.sign == "X" else "White" for each in records]
    assert [each.note for each in records] == [f"{c} to move and win in 1." for c in colours]
    # A released key has signs in its notes, and marks the same.
    (tmp_path / "key.ttt").write_text(key.replace("NOTE Black", "NOTE X").replace("White", "O"))
    assert ttt("check", "-", "--against", "key.ttt", input=key).returncode == 0
    assert len(records) == 4
