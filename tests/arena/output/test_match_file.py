"""A resume loses nothing, and takes what the released version saved."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from arena.helpers import count_games, match, wait_until, without_dates

import tttlang
from tttlang import Board, Rules
from tttlang.arena import MatchError, run_match
from tttlang.arena.entrants.entrant import Entrant
from tttlang.arena.output.match_file import MatchFile
from tttlang.arena.referee import MatchPlan
from tttlang.arena.setup.schedule import Schedule

RELEASED = Path(__file__).parent.with_name("released")
PATH = Path("m.ttt")


def play(games, **settings):
    return run_match(["rules", "random"], games=games, seed=1, out=PATH, resume=True, **settings)


def games_of(text):
    return re.split(r"\n(?=GAME)", text)


def test_a_half_played_match_of_the_released_version_ends_as_it_did_there(ttt):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)
    game = ["--size", 6, "--win-length", 4, "--exact", "--openings", "openings.txt", "--games", 4]
    match(ttt, "py:bot.py:choose", "medium", "rules", *game, "--out", "half.ttt", "--resume")
    assert without_dates(Path("half.ttt")) == without_dates(Path("whole.ttt"))


def test_a_timed_match_of_the_released_version_resumes_from_python():
    shutil.copy(RELEASED / "timed.ttt", PATH)
    rules, settings = Rules(Board(9, 9), seats=3), {"move_time": 5, "gauntlet": True, "games": 6}
    summary = run_match(["rules", "random", "medium"], rules, out=PATH, resume=True, **settings)
    assert summary.games == 6 and PATH.read_text().startswith((RELEASED / "timed.ttt").read_text())


@pytest.mark.parametrize(
    ("encoding", "newline", "word"),
    [("utf-8-sig", "\r\n", "é"), ("utf-16", "\r\n", "é"), ("shift-jis", "\n", "表")],
)
@pytest.mark.slow
def test_lines_added_by_hand_stay_with_their_games(encoding, newline, word):
    play(5)
    heading, one, two, three, four, five = games_of(PATH.read_text())
    heading = f"# Class 7b {word}\n{heading}"
    one = one.replace("START", "TAG seen yes\nstart   # at last") + "EXPECT WINNER 2\n\n# The end\n"
    three = f"# Look at this {word}\n{three.replace('PLAYER_CHOICE', '  player_choice')}"
    own = "GAME 4x4\nPLAYER_CHOICE 1 a1\nEXIT\nwords after the end\n"

    def saved(*parts):
        return "\n".join(parts).replace("\n", newline).encode(encoding)

    PATH.write_bytes(
        saved(heading, three, own, one, four)[: -len(saved("\n") + b"") + len(saved(""))]
    )
    assert play(5).games == 5
    assert PATH.read_bytes() == saved(heading, one, two, three, own, four, five)


@pytest.mark.parametrize("length", [254, 255, 256, 1000])
@pytest.mark.slow
def test_the_line_ending_is_found_after_a_first_line_of_any_length(length):
    play(1)
    PATH.write_text(f"{'#' * length}\n{PATH.read_text()}", newline="\r\n")
    play(2)
    data = PATH.read_bytes()
    assert data.count(b"GAME") == 2 and data.count(b"\r") == data.count(b"\n")


def resumed(text, rules=None):
    """The number of games that a resume finds in this text, and the text that it leaves."""
    schedule = Schedule(rules or Rules(), 2, False, 1, 0)
    terms = MatchPlan(schedule, (Entrant("rules"), Entrant("random")), (), (), 1, None, 1, 0, 0)
    PATH.write_bytes(text if isinstance(text, bytes) else text.replace("\n", os.linesep).encode())
    return len(list(MatchFile(PATH, terms).resume())), PATH.read_text("utf-8")


@pytest.mark.parametrize("notes", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_game_may_be_cut_off_at_any_byte(notes):
    play(2, notes=notes)
    whole = PATH.read_text()
    second = whole.rindex("\nGAME")
    last_move_end = whole.index("\n", whole.rindex("PLAYER_CHOICE"))
    set_up = whole[second : whole.index("TAG game", second)].splitlines()
    # A person could have written these, and they do no harm.
    doubtful = {"\n".join(set_up[:count]) for count in range(2, len(set_up) + 1)}
    for length in range(second, len(whole)):
        games, left = resumed(whole[:length])
        cut = whole[second:length].removesuffix("\n")
        assert games == 1 + (length >= last_move_end) and tttlang.run(left).ok, cut
        if games == 1:
            assert left.rstrip() == (whole[:second] + cut * (cut in doubtful)).rstrip(), cut


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"retries": 1},
        {"retries": 1, "notes": True},
        {"retries": 1, "draw_after": 2},
        {"parameters": {"moves": 1}},
    ],
    ids=["retries", "times", "drawn", "forfeited"],
)
def test_a_game_with_bots_notes_may_be_cut_off_at_any_byte(settings):
    def bot(game, error=None, moves=0):
        if not error and game.move_count >= moves:
            raise ValueError('no # "way"')
        return game.legal_points()[0], 'é # "表\\\n\nGAME' if game.move_count % 5 < 2 else "so"

    settings = dict(settings)
    parameters = settings.pop("parameters", {})
    entrants = [Entrant(bot, name, parameters=parameters) for name in ("rules", "random")]
    run_match(entrants, games=2, seed=1, out=PATH, **settings)
    whole = PATH.read_bytes().replace(b"\r", b"")
    second = whole.rindex(b"\n\nGAME") + 1
    for length in range(whole.rindex(b"TAG round"), len(whole)):
        expected = (2, whole) if length == len(whole) - 1 else (1, whole[:second])
        games, left = resumed(whole[:length])
        assert (games, left.rstrip().encode()) == (expected[0], expected[1].rstrip()), length
    cut = whole[: whole.rindex(b"TAG moves")]
    assert resumed(cut + b"NOTE Mine\n")[1].endswith("\n# NOTE Mine\n")


@pytest.mark.slow
def test_a_game_from_a_position_may_be_cut_off_at_any_byte():
    Path("book.ttt").write_text("GAME 3x3\nROW X..\nROW .O.\nROW ...\n")
    play(2, openings="book.ttt")
    whole = PATH.read_text()
    second = whole.rindex("\nGAME")
    assert "ROW" in whole[second:]
    for length in range(second, len(whole) - 1):
        games, left = resumed(whole[:length])
        assert games == 1 and tttlang.run(left).ok, whole[second:length]
        assert "TAG game 2" not in left and left.startswith(whole[:second])


@pytest.mark.slow
@pytest.mark.parametrize(
    "variant",
    ["GAME 2x2x3\nBLOCKED a1 b2\nTURN_LENGTH 2 FIRST 1", "GAME 3x2\nWIN_SHAPE XX/X.\nRULE GRAVITY"],
)
def test_a_game_of_a_variant_may_be_cut_off_at_any_byte(variant):
    rules = tttlang.Game(variant=variant).rules
    play(2, rules=rules)
    whole = PATH.read_text()
    second = whole.rindex("\nGAME")
    for length in range(second, len(whole) - 1):
        games, left = resumed(whole[:length], rules)
        assert games == 1 and tttlang.run(left).ok, whole[second:length]
        assert "TAG game 2" not in left and left.startswith(whole[:second])


NAMED = "GAME 3x3\nWIN_LENGTH 3\nPLAYER_NAME 1 rules\nPLAYER_NAME 2 random\n"


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.slow
def test_whatever_a_person_added_at_the_end_stays(gap, ending):
    play(2)
    whole = PATH.read_text()
    for own in [
        "GAME 3x3\nROW XX.\nROW OO.\nROW ...\nNOTE A puzzle for next week.",
        "GAME 3x3\nROW XX.\nROW OO.\nROW ...",
        "GAME 3x3",
        "GAME 3x3\nWIN_LENGTH 3",
        "GAME 4x4\nPLAYERS 3\nFIRST_PLAYER 2",
        "GAME 3x3\nWIN_LENGTH 3\nPLAYER_NAME 1 Ada\nPLAYER_NAME 2 Bo",
        "GAME 3x3\nPLAYER_NAME 1 Ada\nTAG game 3\nTAG round 2\nTAG date 2026-03-01",
        "GAME 3x3\nTAG game 3\nSTART\nPLAYER_CHOICE 1 (1,1)",
        "GAME 3x3\nTAG game friendly\nPLAYER_CHOICE 1 b2",
        "GAME 3x3\nPLAYER_BOT 1 rules",
        NAMED.rstrip(),
        f"{NAMED}ROW XX.\nROW OO.\nROW ...",
        f"{NAMED}TAG date 2026-03-01",
        f"{NAMED}START",
        f"{NAMED}SHOW",
        f"{NAMED}NOTE A rematch",
        "# To look at later",
    ]:
        assert resumed(whole + gap + own + ending) == (2, f"{whole}{gap}{own}\n")
    assert play(3).games == 3 and PATH.read_text().startswith(f"{whole}{gap}{own}\n")


def test_what_was_added_to_a_game_that_was_cut_off_is_kept_as_comments():
    play(2)
    text = PATH.read_text()
    cut = text[: text.rindex("PLAYER_CHOICE")]
    PATH.write_text(f"{cut}# the power failed\nTAG seen yes\n")
    assert play(2).games == 2
    assert PATH.read_text().replace("# the power failed\n# TAG seen yes\n", "") == text


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text + "OOPS\n", r"line \d+: "),
        (lambda text: text.replace("START", "STRAT", 1), "line 12: "),
        (lambda text: text.replace("TAG moves ", "TAG moves 1", 1), "line 3: .* its tags"),
        (lambda text: text + "UNDO\n", "its tags"),
        (lambda text: text + "\n" + games_of(text)[1].split("PLAYER_CHOICE 2")[0], "its tags"),
        (lambda text: text + "GAME 3x3\nROW XX.\nROW OO", r"line \d+: "),
        (lambda text: text + "GAME 3x3\nPLAYER_CHOICE 1 (9,9)\n", r"line \d+: "),
        (lambda text: text.replace("TAG game 3", "TAG game 1"), "game 1 twice"),
        (lambda text: text.replace("1 rules", "1 Ada"), "not one of this match's"),
    ],
)
@pytest.mark.slow
def test_a_damaged_file_is_left_as_it_is(spoil, cause):
    play(3)
    PATH.write_text(spoilt := spoil(PATH.read_text()))
    with pytest.raises(MatchError, match=f"cannot resume from m.ttt: .*{cause}"):
        play(4)
    assert PATH.read_text() == spoilt


@pytest.mark.parametrize("setting", [{"clock": 5}, {"draw_after": 4}, {"grace": 0}], ids=str)
def test_a_newer_setting_cannot_change_in_the_middle_of_a_match(setting):
    play(1)
    with pytest.raises(MatchError, match="other entrants, rules"):
        play(2, **setting)


def test_a_second_writer_is_refused_until_the_first_is_killed(ttt):
    arguments = ["match", "rules", "random", "--out", "m.ttt", "--resume", "--games"]
    Path("slow.py").write_text("import time\ndef choose(game):\n    time.sleep(20)")
    arguments[1] = "py:slow.py:choose"
    with subprocess.Popen(["ttt", *arguments, "1"]) as first:
        wait_until(PATH.exists)
        done = ttt(*arguments, 1)
        first.kill()
    assert done.returncode == 2 and "cannot write m.ttt: another ttt is" in done.stderr
    Path("slow.py").write_text("def choose(game):\n    return game.free_points()[0]")
    assert ttt(*arguments, 1).returncode == 0 and count_games(PATH) == 1
