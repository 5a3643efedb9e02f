import re

import pytest
from playwright.sync_api import expect
from reference import EXAMPLES

from tttlang import Game, Move, Player, Point, Record
from tttlang.game.values import default_players
from tttlang.load_and_save import load, save


@pytest.mark.slow
def test_buttons_slider_keys_and_list(ttt, tmp_path, page):
    ttt("convert", EXAMPLES / "classic.ttt", "a.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "a.html").as_uri())
    stones = page.locator(".taken")
    expect(page.get_by_role("status")).to_contain_text("Crosses (X) wins")
    expect(page.locator(".winning")).to_have_count(3)
    page.get_by_label("First position").click()
    expect(stones).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(page.get_by_label("b2, Crosses (X), move 1")).to_have_text("X")
    page.get_by_role("slider").fill("5")
    expect(stones).to_have_count(5)
    page.get_by_role("button", name="2. O b1").click()
    expect(stones).to_have_count(2)
    page.get_by_role("button", name="Replay").click()
    expect(stones).to_have_count(7, timeout=30_000)
    assert len(requests) == 1


def test_text_stays_text_and_a_phone_needs_no_sideways_scrolling(ttt, tmp_path, page):
    name = "</script><img src=x onerror=alert(1)><!--"
    script = f"GAME 3x3\nGAME 100x100\nPLAYER_NAME 1 {name}\nPLAYER_SIGN 1 <\nTAG <b> <i>"
    ttt("convert", "-", "a.html", input=script + "\nPLAYER_CHOICE 1 cv100")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "a.html").as_uri() + "#2")
    expect(page.locator("h1")).to_contain_text(name)
    expect(page.locator(".taken")).to_be_in_viewport()
    expect(page.locator("img, b, i")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_starting_stones_notes_and_forbidden_cells(tmp_path, page):
    rows = ["." * 15] * 15
    rows[6:8] = [".......X.......", ".....XX......O."]
    start = Game.from_position("/".join(rows), rule="renju", first_player=default_players()[1])
    games = [start.play("a1"), start.play("a1").play("h6"), start.play("a1").play("h6").play("a2")]
    moves = [Move(games[0]), Move(games[1], "<b>Careful</b>\nnow"), Move(games[2])]
    save(Record(games[2], note="A trap", moves=moves), str(tmp_path / "a.html"))
    page.goto((tmp_path / "a.html").as_uri())
    page.get_by_role("button", name="Show the solution").click()
    page.keyboard.press("End")
    expect(page.get_by_label("h8, free, forbidden: double-three")).to_be_visible()
    expect(page.locator(".cell.black")).to_have_count(4)
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".forbidden")).to_have_count(0)
    expect(page.locator("#remark")).to_have_text("<b>Careful</b>\nnow")
    page.keyboard.press("Home")
    expect(page.locator("#remark")).to_have_text("A trap")
    expect(page.get_by_label("n8, Player 2 (white), from the start")).to_be_visible()
    expect(page.locator(".taken")).to_have_count(4)


def test_variations_and_the_list_of_games(ttt, tmp_path, page):
    text = "".join((EXAMPLES / name).read_text() for name in ("classic.ttt", "annotated.ttt"))
    (tmp_path / "private.ttt").write_text(text)
    assert "not carried" not in ttt("convert", tmp_path / "private.ttt", "a.html").stderr
    assert "private.ttt" not in (tmp_path / "a.html").read_text()
    page.goto((tmp_path / "a.html").as_uri())
    expect(page).to_have_title("Crosses against Noughts")
    page.get_by_label("Search the games").fill("#2")
    page.get_by_role("link").click()
    page.locator(".variation button").first.click()
    expect(page.get_by_role("status")).to_contain_text("Variation")
    expect(page.locator("#remark")).to_contain_text("corner")
    page.go_back()
    expect(page.get_by_role("status")).to_contain_text("on the line")


@pytest.mark.slow
def test_a_match_report_on_a_phone(ttt, tmp_path, page):
    game = ["--size", "15x15", "--win-length", 5]
    ttt("match", "medium", "random", *game, "--games", 4, "--seed", 1, "--report", "m.html")
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto((tmp_path / "m.html").as_uri())
    expect(page.get_by_role("columnheader", name="Elo", exact=True)).to_be_in_viewport(ratio=1)
    expect(page.locator(".plot .open")).to_have_count(2)
    expect(page.get_by_role("link").first).to_contain_text("medium (black) wins")
    for _ in range(2):
        page.get_by_role("link").nth(2).click()
        expect(page.locator("#players")).to_be_in_viewport()
    page.goto("about:blank")
    page.goto((tmp_path / "m.html").as_uri() + "#3")
    expect(page.locator(".board")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_reviewed_report_has_the_graph_and_the_variations(ttt, tmp_path, page):
    text = (EXAMPLES / "classic.ttt").read_text()
    text = text.replace("(2,2)", "(2,2)\nVARIATION\nPLAYER_CHOICE 1 a1\nEND_VARIATION\n", 1)
    assert ttt("rate", "-", "--review", input=text).returncode == 2
    ttt("rate", "-", "--review", "--report", "r.html", input=text)
    page.goto((tmp_path / "r.html").as_uri())
    page.locator("#graph").click(position={"x": 1, "y": 40})
    expect(page.locator(".taken")).to_have_count(0)
    expect(page.locator(".variation")).to_have_text("1. X a1")


def test_a_puzzle_opens_at_its_position_with_its_moves_hidden(tmp_path, page):
    puzzle = next(load(EXAMPLES / "puzzle.ttt"))
    from_an_opening = Record(puzzle.game, {"round": "1"})
    save([puzzle, from_an_opening], str(tmp_path / "a.html"))
    page.set_viewport_size({"width": 1366, "height": 660})
    page.goto((tmp_path / "a.html").as_uri())
    page.keyboard.press("End")
    expect(page.locator(".taken")).to_have_count(4)
    expect(page.locator("#remark")).to_have_text("X is to move, and wins in two.")
    expect(page.locator("#remark")).to_be_in_viewport(ratio=1)
    expect(page.locator("#moves li")).to_have_count(0)
    expect(page.get_by_role("link").first).not_to_contain_text("a3")
    page.get_by_role("button", name="Show the solution").click()
    page.keyboard.press("Enter")
    expect(page.locator("#remark")).to_have_text("This threatens both a2 and c1.")
    page.get_by_role("link").last.click()
    expect(page.locator(".winning")).to_have_count(3)


@pytest.mark.parametrize("where", ["file", pytest.param("gui", marks=pytest.mark.slow)])
def test_a_search_binds_a_result_to_the_name_before_it(tmp_path, start_gui, page, where):
    def game(first, second, moves, **tags):
        players = [Player(first, "X"), Player(second, "O")]
        return Record(Game(players=players).play_all([*map(Point.parse, moves.split())]), tags)

    won, drawn = "a1 a2 b1 b2 c1", "a1 b1 c1 b2 a2 c2 b3 a3 c3"
    games = [
        game("medium", "random", won),
        game("random", "medium", drawn),
        game("Weak bot", "Strong bot", won, opening="random"),
        game("medium:2", "medium", won),
        game("medium", "random", "a1", result="W+T"),
    ]
    path = tmp_path / ("a.html" if where == "file" else "a.ttt")
    save(games, str(path))
    page.goto(path.as_uri() if where == "file" else start_gui(path).address)
    expect(page.locator("#game-count")).to_have_text("5")
    searches = {
        "random wins": [5],
        "medium wins": [1],
        "random loses": [1],
        "strong bot wins": [],
        "Weak bot won": [3],
        "o wins": [5],
        "random medium loses": [5],
        "wins": [1, 3, 4, 5],
        "draw": [2],
        "3 in a row wins random": [1, 2, 3, 5],
    }
    for words, numbers in searches.items():
        page.get_by_label("Search the games").fill(words)
        expect(page.locator("#game-list .count")).to_have_text([f"{n}." for n in numbers])


@pytest.mark.slow
def test_long_names_wrap_on_a_phone(tmp_path, page):
    names = ["Christopher", "Alexandria Smith", "Bartholomew"]
    players = [Player(name, sign) for name, sign in zip(names, "XOY", strict=True)]
    save(Record(Game(players=players)), str(tmp_path / "a.html"))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto((tmp_path / "a.html").as_uri())
    for name in names:
        expect(page.locator("h1").get_by_title(name)).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_a_printed_replay_has_a_diagram_and_the_notes_and_no_controls(tmp_path, page):
    first = Game(variant="gomoku").play("h8")
    game = first.play("h9")
    record = Record(game, note="An opening", moves=[Move(first, "The centre"), Move(game)])
    save(record, str(tmp_path / "a.html"))
    page.emulate_media(media="print", color_scheme="dark")
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator("#steps")).to_be_hidden()
    expect(page.locator(".crossings")).to_have_css("stroke", "rgb(0, 0, 0)")
    black, white = page.locator(".piece").all()
    expect(black).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(white).to_have_css("background-color", "rgb(255, 255, 255)")
    # Without this, a browser that is told to print no backgrounds leaves the stones out.
    expect(black).to_have_css("print-color-adjust", "exact")
    words = "(node, part) => getComputedStyle(node, part).content"
    assert page.locator("#moves").evaluate(words, "::before") == '"An opening"'
    assert page.locator("#moves li").first.evaluate(words, "::after") == '"The centre"'
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.slow
def test_a_short_game_with_notes_and_tags_is_printed_on_one_sheet(tmp_path, page):
    game, moves = Game(variant="gomoku"), []
    for number in range(16):
        game = game.play(f"{'acegikmo'[number // 2]}{1 + number % 2}")
        moves.append(Move(game, "A note" if number % 4 == 0 else ""))
    tags = {f"tag_{letter}": "Some words" for letter in "abcdefghijkl"}
    save(Record(game, tags, moves=moves), str(tmp_path / "a.html"))
    page.goto((tmp_path / "a.html").as_uri())
    expect(page.locator("#tags dd")).to_have_count(12)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
