"""Any script is loaded, played on and saved, and compared with what was there."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import tttlang
from tttlang.engine import DEFAULT_ENGINE
from tttlang.language import ast
from tttlang.language.parser import parse_line
from tttlang.session.storage import Storage, load

SET_UP = [
    "PLAYER_NAME 1 Zoë  # née Ada",
    "  player_bot 2 rules\t#tight",
    "PLAYER_BOT 1 random",
    "FIRST_PLAYER RANDOM # lots",
    "TAG result B+1",
    "TAG bot2 rules",
    "NOTE Round one",
    "ROW X...\nROW ....\nROW ...O\nROW ....",
    "# café",
    "",
]
PLAY = ["move"] * 5 + [
    "UNDO",
    "SHOW",
    "START",
    "EXPECT UNFINISHED # so far",
    "NOTE Why here?",
    "EXPECT ERROR off-board\n# too far\nPLAYER_CHOICE 1 (9,9)",
    "EXPECT ERROR nothing-to-undo\nUNDO 20",
    "EXPECT CELL d4 FREE",
    "PLAYER_BOT 2 random # now a bot",
    "PLAYER_BOT 2 human",
    "RESIGN 1",
    "VARIATION",
    "…",
    "\t# an aside",
    "",
]
ENDINGS = ["", "", "EXIT", "\nexit # bye\nwell played\nPLAYER_BOT 1 random", "# the end\n\n"]
TYPED = ["move"] * 5 + ["UNDO", "UNDO 2", "REDO", "REDO", "VARIATION", "END_VARIATION", "RESIGN 2"]
TYPED += ["NOTE né 五", "# typed é", "PLAYER_BOT 2 rules", "HINT", "EXPECT UNFINISHED", "GAME 3x3"]
TYPED += ["EXPECT ERROR cell-taken", "EXPECT ERROR nothing-to-undo", "EXPECT TURN 1", "b2"]


@st.composite
def game_texts(draw):
    """Lines are added one by one, and each is kept only if the game stays valid."""
    text = f"GAME 4x4\nSEED {draw(st.integers(0, 9))}\nWIN_LENGTH 4"
    for line in draw(st.lists(st.sampled_from(SET_UP), unique=True, max_size=5)):
        text += f"\n{line}"
    for line in draw(st.lists(st.sampled_from(PLAY), max_size=8)):
        (game,) = tttlang.run(text).games
        if line == "VARIATION" and game.move_count:
            game = game.undo()
        if line in ("move", "VARIATION") and game.to_move:
            cell = draw(st.sampled_from(game.free_points())).name
            move = f"player_choice {game.number_of(game.to_move)} {cell}  # mine"
            line = move if line == "move" else f"VARIATION\n {move}\nEND_VARIATION"
        if tttlang.run(f"{text}\n{line}").ok:
            text += f"\n{line}"
    return f"{text}\n{draw(st.sampled_from(ENDINGS))}"


@st.composite
def files(draw):
    games = draw(st.lists(game_texts(), min_size=1, max_size=3))
    text = "# Heading\n" + "\n".join(games)
    text = text.rstrip("\n") if draw(st.booleans()) else text
    encoding = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    data = text.replace("\n", draw(st.sampled_from(["\n", "\r\n", "\r"]))).encode(encoding)
    return data, encoding, draw(st.integers(1, len(games)))


def lines_of(data, encoding):
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|.+", data.decode(encoding, "surrogateescape"))


def type_in(session, text, draw):
    game = session.game
    if text == "REDO":
        session.redo()
        return
    if text == "move":
        text = draw(st.sampled_from(game.free_points())).name if game.to_move else "a1"
    statement, comment = parse_line(text, in_shell=True)
    list(session.execute(ast.Line(0, text, statement), comment))
    list(session.let_bots_move())


@pytest.mark.slow
@settings(max_examples=250)
@given(files(), st.lists(st.sampled_from(TYPED), max_size=10), st.data())
def test_every_old_line_is_still_there(tmp_path_factory, file, typed, data):
    original, encoding, number = file
    path = tmp_path_factory.mktemp("saved") / "a.ttt"
    path.write_bytes(original)
    before = tttlang.run(path)
    assume(before.ok)
    session = load(original, "a.ttt", DEFAULT_ENGINE, number=number).session
    storage = Storage(session, str(path), original)
    assert session.record.game == before.games[number - 1]
    for text in typed:
        type_in(session, text, data.draw)
    storage.save(str(path))

    new_lines = iter(lines_of(path.read_bytes(), encoding))
    for line in lines_of(original, encoding):
        if re.search("PLAYER_BOT|RANDOM", line.partition("#")[0], re.I):
            comment = line[line.find("#") :].rstrip() if "#" in line else ""
            assert not comment or any(comment in each for each in new_lines)
        else:
            assert any(line in (each, each.rstrip("\r\n")) for each in new_lines), line

    after, played = tttlang.run(path), session.document.number
    assert after.ok and after.records[played - 1] == session.record._replace(number=played)
    assert not re.search("PLAYER_BOT|RANDOM", "".join(e.raw for e in session.document.body))
    for old, new in zip(before.records, after.records, strict=False):
        assert old == new or old.number == number
    notes = sum("# typed é" in line for line in session.document.texts())
    assert notes == typed.count("# typed é")


@settings(max_examples=60)
@given(files())
def test_a_save_with_no_change_and_no_chance_changes_no_byte(tmp_path_factory, file):
    original, encoding, number = file
    assume(not re.search("PLAYER_BOT|RANDOM", original.decode(encoding), re.I))
    path = tmp_path_factory.mktemp("saved") / "a.ttt"
    Storage(load(original, "a.ttt", DEFAULT_ENGINE, number=number).session).save(str(path))
    assert path.read_bytes() == original
