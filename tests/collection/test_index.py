"""The index follows the files, and no accident to it changes an answer."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import pytest

import tttlang
from tttlang import Game
from tttlang.collection import indexing
from tttlang.collection.database import index_path
from tttlang.collection.questions import on_same_board
from tttlang.collection.search import reached_at, search, stored_record
from tttlang.formats.options import ReadOptions

RENJU = "(;GM[4]SZ[15]RU[renju];B[hh];W[ii];B[jj])\n"


@pytest.fixture
def games(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "games").mkdir()
    (folder / "a.pos").write_text("h8i9\nh8h9\n")
    (folder / "b.sgf").write_text(RENJU)
    return folder


def found(moves="h8 i9", **settings):
    games = tttlang.find("games", moves, **settings).games
    return [(os.path.basename(game.source), game.number) for game in games]


def read_again(options=ReadOptions()):  # noqa: B008
    """The names of the files that a search has to read."""
    labels = set()
    search(["games"], Game.under, options, progress=lambda done, total, text: labels.add(text))
    return sorted(os.path.basename(label) for label in labels)


def rows(table):
    with closing(sqlite3.connect(index_path())) as database:
        return database.execute(f"SELECT count(DISTINCT file) FROM {table}").fetchone()[0]


BOTH = [("a.pos", 1), ("b.sgf", 1)]


def test_only_what_has_changed_is_read_again(games):
    assert (read_again(), read_again()) == (["a.pos", "b.sgf"], [])
    (games / "a.pos").write_text("h8i9\n")
    assert (read_again(), read_again()) == (["a.pos"], [])


@pytest.mark.posix("the time at which a file was last changed")
def test_a_change_that_keeps_the_size_and_the_date_is_seen(games):
    assert found() == BOTH
    before = (games / "a.pos").stat()
    (games / "a.pos").write_text("h8h9\nh8i9\n")
    os.utime(games / "a.pos", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found() == [("a.pos", 2), ("b.sgf", 1)]


def test_moved_and_deleted_files_leave_the_index(games):
    assert found() == BOTH
    (games / "a.pos").unlink()
    assert found() == [("b.sgf", 1)]
    (games / "b.sgf").rename(games / "c.sgf")
    assert found() == [("c.sgf", 1)]
    assert [rows(table) for table in ("games", "records", "positions")] == [1, 1, 1]


def test_another_collection_in_the_index_is_not_searched(games):
    shutil.copytree(games, "games 2")
    assert len(tttlang.find(["games 2", games, "games/b.sgf"], "h8 i9").games) == 4
    assert found() == BOTH


def test_an_option_has_only_the_files_read_again_that_depend_on_it(games):
    read_again()
    assert read_again(ReadOptions(rule="renju")) == ["a.pos"]
    assert read_again() == []
    assert found(Game(rule="renju").play("h8").play("i9")) == BOTH
    assert found(Game(rule="caro").play("h8").play("i9")) == [("a.pos", 1)]
    (games / "a.pos").write_text("h8c2\n")
    assert found("h8 c2") == found("h8 c2", flip_rows=True) == [("a.pos", 1)]
    assert tttlang.find("games/a.pos", flip_rows=True).games[0].record().game.player_at("c14")


def test_a_text_file_counts_by_its_content_unless_it_is_named(games):
    (games / "moves.txt").write_text("h8 i9\n")
    (games / "script.txt").write_text("GAME gomoku\nPLAYER_CHOICE 1 h8\nPLAYER_CHOICE 2 i9\n")
    assert found() == [*BOTH, ("moves.txt", 1)]
    assert len(tttlang.find(["games/moves.txt", "games/script.txt"], "h8 i9").games) == 2
    assert (read_again(), found()) == ([], [*BOTH, ("moves.txt", 1)])


def test_a_file_of_more_positions_than_are_held_at_once(games, monkeypatch):
    monkeypatch.setattr(indexing, "_POSITIONS_IN_MEMORY", 5)
    (games / "b.sgf").write_text(RENJU * 5)
    assert [row.games for row in tttlang.find("games/b.sgf", "h8 i9").next] == [5]


def change(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return damage


DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "emptied": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("This is no database. " * 100),
    "cut off": lambda path: path.write_bytes(path.read_bytes()[:10_000]),
    "overwritten": lambda path: path.write_bytes(path.read_bytes()[:8192] + b"\xaa" * 60_000),
    "table missing": change("DROP TABLE positions"),
    "entries changed": change("UPDATE positions SET entries = zeroblob(16)"),
    "rules changed": change("UPDATE kinds SET rules = x'00'"),
    "text changed": change("UPDATE files SET options = '{'"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_made_again(games, damage):
    assert found() == BOTH
    DAMAGE[damage](index_path())
    again = tttlang.find("games", "h8 i9")
    assert (len(again.games), again.diagnostics, read_again()) == (2, (), [])


@pytest.mark.posix("deleting a file that is open")
def test_the_index_can_be_deleted_while_it_is_in_use(games):
    earlier = tttlang.find("games").games
    index_path().unlink()
    done = subprocess.run(["ttt", "find", "games", "--json"], capture_output=True, text=True)
    assert (len(json.loads(done.stdout)["games"]), done.stderr) == (3, "")
    assert earlier[2].record().game.move_count == 3
    del earlier
    assert found() == BOTH


def test_a_damaged_record_is_an_error_once(games):
    found()
    change("UPDATE records SET record = x'00'")(index_path())
    with pytest.raises(OSError, match="search again"):
        tttlang.find("games").games[0].record()
    assert tttlang.find("games").games[0].record().game.move_count == 2


def test_a_cache_that_cannot_be_written_only_warns(games, monkeypatch):
    monkeypatch.setenv("TTT_CACHE", str(games / "a.pos" / "cache"))
    assert found() == BOTH
    assert [each.code for each in tttlang.find("games").diagnostics] == ["no-index"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_the_index_is_in_the_users_cache(games, tmp_path, monkeypatch):
    monkeypatch.delenv("TTT_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    found()
    assert [path.suffix for path in (tmp_path / "cache/tttlang").iterdir()] == [".sqlite"]


KILLED = """
import os
from tttlang.collection import indexing, search
indexing._COMMIT_SECONDS = indexing._POSITIONS_IN_MEMORY = 0
search.search(["games"], print, progress=lambda *told: "b.sgf" in told[2] and os._exit(9))
"""


def test_a_kill_keeps_the_files_that_were_finished_and_no_part_of_another(games):
    (games / "b.sgf").write_text(RENJU * 2)
    assert subprocess.run([sys.executable, "-c", KILLED]).returncode == 9
    assert read_again() == ["b.sgf"]
    assert found() == [*BOTH, ("b.sgf", 2)]


def test_a_second_search_waits_for_the_first_and_reads_nothing(games):
    waiting, told, counts = threading.Event(), set(), []

    def second():
        def progress(done, total, text):
            told.add(text)
            waiting.set()

        counts.append(len(search(["games"], Game.under, progress=progress).games))

    def midway(done, total, text):
        if not thread.ident:
            thread.start()
            assert waiting.wait(60)

    thread = threading.Thread(target=second)
    counts.append(len(search(["games"], Game.under, progress=midway).games))
    thread.join()
    assert (counts, told) == ([3, 3], {"waiting for another search"})


@pytest.mark.slow
def test_searches_that_begin_together_on_no_index(games):
    words = ["ttt", "find", "games", "--json"]
    started = [subprocess.Popen(words, stdout=-1, stderr=-1, text=True) for _ in range(3)]
    answers = [process.communicate() for process in started]
    assert [(len(json.loads(out)["games"]), errors) for out, errors in answers] == [(3, "")] * 3


def test_found_games_outlast_a_change_to_their_file(games):
    earlier = tttlang.find("games/b.sgf").games
    (games / "b.sgf").write_text(RENJU.replace(";B[jj]", ""))
    later = tttlang.find("games/b.sgf").games
    assert [each[-1].record().game.move_count for each in (earlier, later)] == [3, 2]


def test_a_game_is_opened_by_its_number_at_the_position(games):
    position = Game(rule="renju").play("h8").play("g8")
    (hit,) = search(["games"], on_same_board(position)).games
    record = stored_record(hit.source, hit.number)
    assert record == list(tttlang.load(games / "a.pos"))[1]
    assert [reached_at(record.game, each) for each in (position, position.play("a1"))] == [2, None]
    with pytest.raises(LookupError):
        stored_record(hit.source, 3)
