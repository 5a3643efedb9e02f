import io
import tempfile

import pytest

import tttlang
from tttlang import Board, Game, Record

GOMOKU = Game(Board(15, 15), win_length=5).play("h8").play("i9")


@pytest.mark.parametrize("kind", ["ttt", "sgf", "jsonl", "psq", "pos"])
def test_paths_open_files_and_text_all_work(tmp_path, kind):
    path = tmp_path / f"a.{kind.upper()}"
    assert tttlang.save(GOMOKU, path) == set()
    assert list(tttlang.load(path)) == list(tttlang.load(str(path))) == [Record(GOMOKU)]
    for mode in ("t", "b"):
        with tempfile.NamedTemporaryFile(f"w+{mode}", suffix=f".{kind}", dir=tmp_path) as file:
            tttlang.save([Record(GOMOKU)], file)
            file.seek(0)
            assert list(tttlang.load(file)) == [Record(GOMOKU)] and not file.closed
    assert list(tttlang.loads(tttlang.dumps(GOMOKU, kind), kind)) == [Record(GOMOKU)]


def test_pictures_and_pages(tmp_path):
    tttlang.save(GOMOKU, tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text() == GOMOKU._repr_svg_()
    assert tttlang.dumps([GOMOKU, Game()], "html").count('type="application/json">{') == 2


def test_games_come_before_the_file_is_read_to_its_end():
    stream = io.BytesIO(b"(;B[hh];W[ii])\n" * 50_000)
    assert next(tttlang.load(stream)).number == 1 and stream.tell() < 200_000


def test_a_fault_raises_when_its_game_is_reached_and_names_the_file(tmp_path):
    (path := tmp_path / "a.pos").write_text("h8\nh8t20\n")
    records = tttlang.load(path)
    assert next(records).game.move_count == 1
    with pytest.raises(tttlang.ScriptError) as raised:
        next(records)
    (fault,) = raised.value.diagnostics
    assert str(fault).startswith(f"{path}:2:3: error[off-board]")
    assert "board=Board(20, 20) fits" in fault.help
    assert len(list(tttlang.load(path, board=Board(20, 20)))) == 2


def test_what_cannot_be_read_at_all(tmp_path):
    with pytest.raises(FileNotFoundError):
        tttlang.load(tmp_path / "none.sgf")
    with pytest.raises(tttlang.ScriptError, match="not a text file"):
        list(tttlang.load(io.BytesIO(b"\0\0")))
    with pytest.raises(ValueError, match="one of ttt"):
        tttlang.loads("", "svg")


def test_losses_name_keyword_arguments():
    lost = tttlang.save(Game(rule="caro", exact=True).play("h8"), io.StringIO(), "pos")
    assert lost == {"the rule (read it back with rule='caro', exact=True)"}


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("a.psq", [GOMOKU, GOMOKU]),
        ("a.png", GOMOKU),
        ("a.html", []),
        ("a.jsonl", Record(GOMOKU, {"two words": "x"})),
        ("a.sgf", Record(GOMOKU, {"key": "\x1b[2J"})),
        ("a.sgf", Record(GOMOKU, note="x" * 100_001)),
        ("a.ttt", Record(GOMOKU, note="x" * 100_000)),
        ("a.ttt", Record(GOMOKU, {"key": "x\nGAME 3x3"})),
    ],
)
def test_a_refused_save_leaves_the_file_as_it_was(tmp_path, name, games):
    (tmp_path / name).write_text("precious")
    with pytest.raises(ValueError):
        tttlang.save(games, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_tag_that_is_no_string_is_named():
    with pytest.raises(TypeError, match="strings, not 'round' and 1"):
        tttlang.dumps(Record(GOMOKU, {"round": 1}))


def test_a_file_can_be_filtered_in_place(tmp_path):
    tttlang.save([GOMOKU, Game(), GOMOKU], path := tmp_path / "a.sgf")
    tttlang.save((record for record in tttlang.load(path) if record.game.move_count), path)
    assert [record.game for record in tttlang.load(path)] == [GOMOKU] * 2
