"""Matches and ratings under further rules."""

from functools import reduce
from pathlib import Path
from threading import Event

import pytest
from arena.helpers import match, records, without_dates
from hypothesis import given, settings
from hypothesis import strategies as st
from variant_reference import mixes

import tttlang
from tttlang import Game, Player, Record
from tttlang.arena import Entrant, MatchError, rate_records, referee, run_match
from tttlang.arena.clocks import PlayerClock, TimeControl
from tttlang.arena.entrants.bots import BuiltInBot
from tttlang.arena.programs_in_play import running_guests
from tttlang.arena.ratings.results import NOBODY
from tttlang.arena.referee import GameJob, MatchPlan
from tttlang.arena.setup.openings_file import read_openings
from tttlang.arena.setup.schedule import Book, Schedule
from tttlang.engine import engine_factory
from tttlang.engine.built_in import BuiltInEngine

FIRST_LEGAL = "def choose(game):\n    return game.legal_points()[0]\n"
BOT = "py:bot.py:choose"


def rules_of(variant):
    return Game(variant=variant).rules


@settings(max_examples=25)
@given(mixes(most_cells=20, most_players=2), st.integers(0, 99))
def test_a_game_under_any_rules_is_scored_as_the_reference_scores_it(mix, seed):
    schedule, naive = Schedule(mix.game().rules, 2, False, seed, 3), mix.start()
    entrants, controls = (Entrant("random", "A"), Entrant("random", "B")), (TimeControl(),) * 2
    terms = MatchPlan(schedule, entrants, (), controls, 1, None, True, False, False)
    played = referee.play(terms, GameJob(0, None), [BuiltInBot("random"), BuiltInBot("random")], ())
    (record,) = tttlang.run(played.text).records
    for _, point in record.game.choices:
        assert point in naive.legal()
        naive = naive.play(point)
    assert record.game.rules == schedule.rules and naive.ending
    assert played.result.winner == (NOBODY if naive.winner is None else naive.winner)
    assert played.result == referee.match_result(schedule, record)


@pytest.mark.parametrize("variant", ["connect-four", "ultimate", "GAME 20x20\nRULE GRAVITY"])
def test_a_random_opening_has_all_its_moves_though_few_cells_are_legal(variant):
    schedule = Schedule(rules_of(variant), 2, False, 1, 4)
    openings = {schedule.random_opening(number) for number in range(10)}
    assert len(openings) > 5
    assert {opening.end(schedule.rules).move_count for opening in openings} == {4}


def test_the_flag_prevails_over_the_file_whose_variant_is_found_from_its_folder(ttt):
    Path("in").mkdir()
    Path("in/ring.ttt").write_text("GAME 4x4\nRULE WRAP\nPLAYER_CHOICE 1 a1\n")
    Path("in/m.toml").write_text('variant = "ring.ttt"\nwin_length = 4\ngames = 2\n')

    def variant(*flags):
        return match(ttt, "random", "random", "--config", "in/m.toml", *flags)["variant"]

    assert variant() == ["GAME 4x4", "WIN_LENGTH 4", "RULE WRAP"]
    assert variant("--size", 5) == ["GAME 5x5", "WIN_LENGTH 4", "RULE WRAP"]
    assert variant("--variant", "misere") == ["GAME 3x3", "WIN_LENGTH 3", "RULE MISERE"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--config", "m.toml"], "m.toml: no game or file is called connect4; did you mean"),
        (["--variant", "misere", "--players", 3], "misere is for two players, not 3; see --var"),
        (["--variant", "pente", "pbrain:x"], "does not know the rule WIN_CAPTURES 5\n"),
        (["--variant", "connect-four", "minimax"], "too large for minimax"),
    ],
)
def test_what_cannot_be_played_is_refused_in_one_line_before_any_game(ttt, arguments, words):
    Path("m.toml").write_text('variant = "connect4"\n')
    done = ttt("match", "random", "random", "--out", "m.ttt", *arguments)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and words in done.stderr
    assert not Path("m.ttt").exists()


def test_a_python_bot_gets_the_rules_and_forfeits_by_a_cell_that_is_not_legal():
    Path("bot.py").write_text(
        "def air(game): return game.free_points()[0]\n"
        "def column(game): return 'd' if game.variant[-1] == 'RULE GRAVITY' else None\n"
    )
    for function, why in (("air", "(1,1) is in mid-air"), ("column", "column d is full")):
        entrants = [f"A=py:bot.py:{function}", f"B=py:bot.py:{function}"]
        note = run_match(entrants, rules_of("connect-four"), games=1).notes()[0]
        assert f"A forfeited 1 game. The first: it made an illegal move: {why}" in note


@pytest.mark.slow
def test_each_choice_of_a_turn_is_a_move_for_the_clock_and_for_draw_after():
    Path("bot.py").write_text(FIRST_LEGAL)
    rules = rules_of("GAME 9x9\nWIN_LENGTH 9\nTURN_LENGTH 3 FIRST 1")
    limits = {"clock": 60, "increment": 1, "draw_after": 6, "opening_moves": 0, "games": 1}
    run_match([f"A={BOT}", f"B={BOT}"], rules, out="m.ttt", notes=True, **limits)
    (record,) = records()
    assert "".join(player.name for player, _ in record.game.choices) == "ABBBAA"
    assert record.tags["result"] == "0" and all(" ms" in move.note for move in record.moves)


def test_a_bot_with_no_time_option_is_cut_short_at_its_share_of_the_clock(monkeypatch):
    limits, bot, game = [], BuiltInBot("medium"), Game(variant="connect6")
    monkeypatch.setattr(BuiltInEngine, "move", lambda *arguments: limits.append(arguments[-1]))
    bot.begin(game, 1)
    bot.move(game, PlayerClock(TimeControl(clock=60, increment=1)))
    assert [limit.seconds for limit in limits] == [4]


def test_a_guest_is_started_once_for_a_game_with_turns_of_two_choices():
    Path("bot.py").write_text(
        "import random\n"
        "def choose(game):\n"
        "    with open('draws', 'a') as file: print(random.random(), file=file)\n"
        "    return game.legal_points()[0]\n"
    )
    game = Game(variant="connect6")
    with running_guests([BOT], game.rules, engine_factory(), Event()) as new_engine:
        for _ in range(9):
            is_guests = game.to_move == game.players[0]
            game = game.play(
                new_engine().move(game, BOT, 1) if is_guests else game.legal_points()[-1]
            )
    # To begin again would have seeded its random numbers afresh.
    assert len(set(Path("draws").read_text().split())) == 5
    with (
        pytest.raises(ValueError, match=r"^pbrain:x cannot play: .* the rule TURN_LENGTH 2"),
        running_guests(["pbrain:x"], game.rules, engine_factory(), Event()),
    ):
        pass


def rounds_of_book(variant, text):
    """The position that each round of a turned and mirrored book begins with."""
    Path("book.ttt").write_text(text)
    rules = rules_of(variant)
    book = Book(read_openings("book.ttt", rules), Schedule(rules, 2, False, 1, 0), False, True)
    return [book.opening(number).end(rules) for number in range(book.rounds)]


def test_a_book_is_turned_only_as_the_rules_allow():
    games = rounds_of_book("connect-four", "GAME connect-four\nPLAYER_CHOICE 1 b\n")
    assert [game.last_choice.point.name for game in games] == ["b6", "f6"]


def test_an_opening_is_not_turned_if_that_changes_its_stones_ages():
    variant = "GAME 3x3\nMAX_STONES 2\nMOVE_LIMIT 6"
    moves = "FIRST_PLAYER 1\nPLAYER_CHOICE 1 b3\nPLAYER_CHOICE 2 a1\n"
    games = rounds_of_book(variant, f"{variant}\nROW XX.\nROW ...\nROW ...\n{moves}")
    assert len(set(games)) == 4 and len({game.symmetric_key for game in games}) == 1


@pytest.mark.parametrize(("variant", "book"), [("misere", "3x3"), ("tic-tac-toe", "notakto")])
def test_a_book_under_other_rules_is_refused(variant, book):
    with pytest.raises(MatchError, match=r"book\.ttt:1: this opening is under other rules"):
        rounds_of_book(variant, f"GAME {book}\nPLAYER_CHOICE 1 b2\n")


def play(variant, games, **settings):
    rules = rules_of(variant)
    return run_match(["A=random", "B=random"], rules, games=games, seed=1, out="m.ttt", **settings)


def test_a_match_is_resumed_only_under_its_own_rules():
    play("misere", 2)
    for other in ("tic-tac-toe", "notakto"):
        with pytest.raises(MatchError, match="other entrants, rules"):
            play(other, 4, resume=True)
    assert play("misere", 4, resume=True).games == 4


@pytest.mark.slow
def test_workers_play_and_count_as_one_process_does():
    variant, runs = "GAME 3x3\nWIN_SHAPE XX/X.\nMAX_STONES 3\nMOVE_LIMIT 7", []
    Path("bot.py").write_text(FIRST_LEGAL)
    for jobs in (1, 2):
        settings = {"games": 60, "opening_moves": 1, "seed": 1, "out": f"{jobs}.ttt", "jobs": jobs}
        data = run_match([BOT, BOT], rules_of(variant), **settings).data()
        runs.append((data, without_dates(Path(f"{jobs}.ttt"))))
    assert runs[0] == runs[1] and runs[0][0]["distinct_games"] <= 18


def distinct(*games):
    """How many of these (variant, opening, later moves) the ratings take to be different."""
    players, played = [Player("A", "X"), Player("B", "O")], []
    for variant, opening, later in games:
        game = reduce(
            Game.play, f"{opening} {later}".split(), Game(players=players, variant=variant)
        )
        played.append(Record(game, {"opening_moves": str(len(opening.split())), "result": "0"}))
    return rate_records(played).data()["distinct_games"]


def test_a_game_repeats_another_only_if_the_rules_make_them_alike():
    floor = "GAME 3x3\nBLOCKED b3"
    assert distinct(("tic-tac-toe", "a1", "b2"), ("misere", "a1", "b2")) == 2
    assert distinct((floor, "a1", "b2"), (floor, "c1", "b2"), (floor, "a3", "b2")) == 2
    assert distinct(("misere", "a1 b2 c2", "c3"), ("misere", "c2 b2 a1", "c3")) == 1
    assert distinct(("vanishing", "a1 b2 c2", "c3"), ("vanishing", "c2 b2 a1", "c3")) == 2
    assert distinct(("ultimate", "d4", "a1"), ("ultimate", "f6", "i9")) == 1


def test_an_unknown_rule_is_refused_with_the_known_ones(ttt):
    done = ttt("match", "random", "random", "--variant", "pente", "--rule", "wrap")
    assert done.returncode == 2 and "the rules are freestyle, standard, renju" in done.stderr
