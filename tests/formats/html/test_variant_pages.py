"""An exported page shows each position of a variant as the rules have it."""

import random
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect
from variant_reference import Mix, random_mix

from tttlang import Board, Game, Move, Point, Record
from tttlang.formats.html.page import PageWriter
from tttlang.game.rules import ALL_RULES, Rules
from tttlang.game.rules.base import Rule

# For each move of the list, in order: what every cell shows once that move is clicked.
EVERY_POSITION = """() => [...document.querySelectorAll("#moves button")].map((button) => {
    button.click();
    const all = (kind) => [...document.querySelectorAll(`.cell${kind}`)];
    const names = (kind) => all(kind).map((cell) => cell.dataset.name).sort();
    const stones = all(".taken").map((cell) => [cell.dataset.name, cell.textContent]);
    return {
        stones: Object.fromEntries(stones), legal: names(":not(.taken, .barred, .blocked)"),
        lifted: names(".lifted"), blocked: names(".blocked"),
        deciding: names(":is(.winning, .losing)"), lost: all(".losing").length > 0,
        status: document.getElementById("status").textContent,
    };
})"""


def names(points):
    return sorted(Point(*point).name for point in points)


def opened(page, path, records):
    with path.open("w", encoding="utf-8") as stream:
        writer = PageWriter(stream)
        for record in records:
            writer.add(record)
        writer.finish()
    page.goto(path.as_uri())


def random_line(rng, game, naive, most):
    line = []
    while len(line) < most and not naive.ending:
        point = rng.choice(naive.legal())
        game, naive = game.play(point), naive.play(point)
        line.append((game, naive))
    return line


def record_with_a_variation(rng, mix):
    """The record, and its positions in the order in which the list of moves has them."""
    start = mix.game(), mix.start()
    main = random_line(rng, *start, rng.choice([7, 60]))
    at = rng.randrange(len(main))
    other = random_line(rng, *[start, *main][at], 4)
    moves = [Move(game) for game, _ in main]
    moves[at] = Move(main[at][0], variations=[[Move(game) for game, _ in other]])
    ends = {id(main[-1]), id(other[-1])}
    positions = [(*each, id(each) in ends) for each in [*main[: at + 1], *other, *main[at + 1 :]]]
    return Record(main[-1][0], moves=moves), positions


@pytest.mark.parametrize("count", [5, pytest.param(95, marks=pytest.mark.slow)])
def test_every_position_of_random_mixes_is_that_of_the_naive_reference(tmp_path, page, count):
    rng = random.Random(count)
    mixes = [Mix(9, 9, words=("ULTIMATE",))]
    mixes += [Mix(4, 4, words=("GRAVITY",), max_stones=2, move_limit=14, turn=(2, 1))]
    mixes += [random_mix(rng) for _ in range(count)]
    games = [record_with_a_variation(rng, mix) for mix in mixes]
    opened(page, tmp_path / "a.html", [record for record, _ in games])
    for number, (mix, (_, positions)) in enumerate(zip(mixes, games, strict=True), 1):
        page.evaluate("(n) => document.querySelector(`a[data-number='${n}']`).click()", number)
        seen = page.evaluate(EVERY_POSITION)
        for shown, (game, naive, is_end) in zip(seen, positions, strict=True):
            signs = {Point(*at).name: game.players[n].sign for at, n in naive.board().items()}
            assert shown["stones"] == signs, mix
            assert shown["lifted"] == names(naive.lifted), mix
            assert shown["blocked"] == names(map(mix.flat, mix.blocked)), mix
            assert shown["deciding"] in ([names(line) for line in naive.lines] or [[]]), mix
            assert shown["lost"] == bool(naive.lines and naive.ending != "line"), mix
            if not naive.ending:
                assert shown["legal"] == names(naive.legal()), mix
                assert not is_end or f"{game.players[naive.mover]} is to move" in shown["status"]


@dataclass(frozen=True)
class KeepAway(Rule):
    """No stone may go next to the latest one."""

    name = "KEEP_AWAY"
    meaning = "no stone goes next to the latest"

    def begin(self, state):
        return None

    def allows(self, state, point):
        last = state.memory[KeepAway]
        return not last or max(abs(last.x - point.x), abs(last.y - point.y)) > 1

    def apply(self, state, point):
        state.memory[KeepAway] = point


def test_a_rule_that_the_page_has_never_heard_of_is_drawn(tmp_path, page, monkeypatch):
    monkeypatch.setitem(ALL_RULES, KeepAway.name, KeepAway)
    game = Game.under(Rules(Board(4, 4), added=(KeepAway(),))).play("a1").play("d3")
    opened(page, tmp_path / "a.html", [Record(game.resign(game.players[0]))])
    expect(page.locator(".barred")).to_have_count(5)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".barred")).to_have_count(3)
    expect(page.get_by_label("b2, free, may not be taken now")).to_be_visible()


@pytest.mark.slow
def test_the_marks_are_said_in_words(tmp_path, page):
    def played(variant, moves):
        return Record(Game(variant=variant).play_all(moves.split()))

    records = [
        played("pente", "j10 k10 a1 l10 m10"),
        played("vanishing", "a1 b1 c1 a2 b3"),
        played("connect6", "j10 k10"),
        played("ultimate", "b1 d1 c1 g1 a1"),
        played("qubic", "a1"),
    ]
    labels = [
        "k10, free, a stone of Player 2 (white) was just lifted",
        "a1, Player 1 (X), move 1, vanishes next",
        "k10, Player 2 (white), move 2",
        "b2, free, may not be taken now, in a small board won by Player 1 (X)",
        "e1, layer 2, free",
    ]
    remarks = ["black 1, white 0", "95 moves left", "(white) has 1 choice left", "any open", ""]
    opened(page, tmp_path / "a.html", records)
    for number, (label, remark) in enumerate(zip(labels, remarks, strict=True)):
        page.get_by_role("link").nth(number).click()
        expect(page.get_by_label(label, exact=True)).to_be_visible()
        expect(page.locator("#standing")).to_contain_text(remark)
