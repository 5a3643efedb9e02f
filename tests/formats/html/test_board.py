"""How the board is drawn: its grid, its layers, and the discs that fall."""

import re

import pytest
from playwright.sync_api import expect

from tttlang import Game, Record
from tttlang.load_and_save import save

# The cells that the ends of each stroke lie on.
STROKES = """() => [...document.querySelectorAll(".stroke path")].map((path) =>
    [0, path.getTotalLength()].map((length) => {
        const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
        return document.elementFromPoint(x, y).dataset.name;
    }).join("-"))"""


def show(page, tmp_path, variant, moves):
    save(Record(Game(variant=variant).play_all(moves.split())), str(tmp_path / "a.html"))
    page.goto((tmp_path / "a.html").as_uri())


def luminance(page, selector, name):
    colour = page.locator(selector).evaluate(f"(node) => getComputedStyle(node).{name}")
    red, green, blue = (
        ((int(part) / 255 + 0.055) / 1.055) ** 2.4 for part in re.findall(r"\d+", colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "lines"), [("misere", ".squares"), ("gomoku", ".crossings")])
def test_the_grid_is_clear_in_light_and_dark(page, tmp_path, variant, lines):
    show(page, tmp_path, variant, "a1")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        pair = luminance(page, lines, "stroke"), luminance(page, ".board", "backgroundColor")
        assert (max(pair) + 0.05) / (min(pair) + 0.05) >= 3


def test_layers_are_arranged_for_the_box_and_the_line_runs_through_them(page, tmp_path):
    page.set_viewport_size({"width": 1600, "height": 560})
    show(page, tmp_path, "qubic", "d1 a1 g2 a2 j3 a3 m4")
    assert page.evaluate(STROKES) == ["d1-g2", "g2-j3", "j3-m4"]
    expect(page.locator(".board")).to_have_css("--across", "4")
    page.set_viewport_size({"width": 390, "height": 844})
    expect(page.locator(".board")).to_have_css("--across", "2")
    assert page.evaluate(STROKES) == ["d1-g2", "g2-j3", "j3-m4"]
    assert page.locator("[data-name=p4]").bounding_box()["width"] > 36
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@pytest.mark.parametrize(("moves", "strokes"), [("a1 b3 b1", ["a1-b1"]), ("a1 b3 d1", [])])
def test_no_stroke_crosses_the_cells_that_a_wrapped_line_skips(page, tmp_path, moves, strokes):
    show(page, tmp_path, ["GAME 4x4", "WIN_LENGTH 2", "RULE WRAP"], moves)
    expect(page.locator(".winning")).to_have_count(2)
    assert page.evaluate(STROKES) == strokes


@pytest.mark.slow
@pytest.mark.parametrize(("motion", "falls"), [("no-preference", ["c5"]), ("reduce", [])])
def test_only_a_new_disc_falls(page, tmp_path, motion, falls):
    falling = """(id) => {
        document.getElementById(id).click();
        return document.getAnimations().map(({ effect }) => effect.target.parentNode.dataset.name);
    }"""
    page.emulate_media(reduced_motion=motion)
    show(page, tmp_path, "connect-four", "c6 c5")
    assert page.evaluate(falling, "back") == []
    assert page.evaluate(falling, "forward") == falls
