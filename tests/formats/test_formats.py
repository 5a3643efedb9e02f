import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reference import games, new_game
from sgfmill import sgf_grammar

from tttlang import Board, Game, Player, Record, ScriptResult
from tttlang.cli.quick_start import as_flags
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import FORMATS, writer_for
from tttlang.formats.writer import CannotHold
from tttlang.game.result_tags import describe_recorded_result
from tttlang.pipeline import run_file
from tttlang.textio.characters import REFUSED_CHARACTER
from tttlang.textio.errors import Unreadable


def read(kind, data, **options):
    data = data.encode() if isinstance(data, str) else data
    options = ReadOptions(kind, **options, spell=as_flags)
    told, direct = (
        ScriptResult.of(run_file(io.BytesIO(data), "", options, move_events=tells))
        for tells in (True, False)
    )
    assert told == direct, "the interpreter and the shortcut past it must agree"
    return direct


def written(kind, *records):
    stream = io.StringIO()
    writer = writer_for(kind, stream, "")
    for record in records:
        writer.add(record)
    return stream.getvalue(), writer.lost


texts = st.text(st.sampled_from(list('ab 1,-#"“\\]:;()é🐱\u2028')), max_size=8)
keys = st.sampled_from(["date", "result", "rules", "termination", "league", "a:b", "]\\"])


@st.composite
def records(draw, max_players):
    game = draw(games(max_side=9, max_players=max_players))
    signs = draw(st.permutations([*'XO#"]\\ABCDEFGHI', "👩‍🚀"]))
    players = [Player(draw(texts), sign) for sign in signs[: len(game.players)]]
    first = players[game.players.index(game.first_player)]
    named = Game(
        game.board, players, win_length=game.win_length, exact=game.exact, first_player=first
    )
    for choice in game.choices:
        named = named.play(choice.point)
    if len(players) == 2 and not named.outcome and draw(st.booleans()):
        named = named.resign(draw(st.sampled_from(players)))
    return Record(named, draw(st.dictionaries(keys, texts, max_size=3)))


@pytest.mark.parametrize(("kind", "players"), [("ttt", 16), ("jsonl", 16), ("sgf", 2)])
@settings(max_examples=150)
@given(data=st.data())
def test_round_trips_keep_everything(kind, players, data):
    first, second = data.draw(records(players)), data.draw(records(players))._replace(number=2)
    text, lost = written(kind, first, second)
    assert read(kind, text) == ((first, second), ()) and not lost


@pytest.mark.parametrize("kind", ["psq", "pos"])
@given(record=records(2))
def test_round_trips_keep_every_move_and_tell_what_they_lose(kind, record):
    game = record.game
    if (game.outcome and game.outcome.resigned) or (kind == "pos" and not game.move_count):
        with pytest.raises(CannotHold):
            written(kind, record)
        return
    text, lost = written(kind, record)
    result = read(kind, text, board=game.board, win_length=game.win_length, exact=game.exact)
    (back,) = result.games
    assert [c.point for c in back.choices] == [c.point for c in game.choices]
    assert back.status == game.status
    assert [p.name for p in back.players] == [p.name for p in game.players] or "names" in lost


def test_one_cell_in_every_format():
    record = Record(new_game(15, 15, 5, moves="c2"), {})
    assert written("pos", record) == ("c2\n", set())
    assert written("psq", record) == ("Piskvorky 15x15, 0:0, 0\r\n3,2,0\r\n-1\r\n", set())
    tree = sgf_grammar.parse_sgf_game(written("sgf", record)[0].encode())
    assert tree.sequence[0]["GM"] == [b"4"] and tree.sequence[1] == {"B": [b"cb"]}


def test_sgf_capitals_follow_z():
    (game,) = read("sgf", "(;SZ[52:30];B[ZA])").games
    assert game.choices[0].point == (52, 27)


@pytest.mark.parametrize(
    ("kind", "game", "reason"),
    [
        *[(kind, new_game(players=3, moves="a1"), "3 players") for kind in ("sgf", "psq", "pos")],
        ("sgf", new_game(53, 5), "52"),
        ("pos", new_game(27, 5, moves="a1"), "26"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(kind, game, reason):
    with pytest.raises(CannotHold, match=reason):
        written(kind, Record(game, {}))


STONES = '{"width":3,"height":3,"choices":[],"position":[%s]}'
HEAD = "Piskvorky 15x15, 11:11, 0\n"


@pytest.mark.parametrize(
    ("kind", "text", "line", "cause"),
    [
        ("psq", "GAME 3x3", 1, "not a Piskvork record"),
        ("psq", HEAD + "8,8,0\n9,", 3, "not a whole move"),
        ("psq", HEAD + "8,8,10\n9,1", 3, "cut off"),
        ("psq", HEAD + "8,8,10\nYIXI", 3, "cut off"),
        ("psq", HEAD + "8,8,0\noops\n9,9,0\n-1", 3, "not a whole move"),
        ("psq", "Piskvorky 3x3, 0:0, 0\n1,1", 1, "--win-length 3"),
        ("psq", "Piskvorky 120x80, 0:0, 0\n", 1, "1 to 100"),
        ("sgf", "Match: 4", 1, "begins with (;"),
        ("sgf", "(;SZ[15]\n;B[hh]", 2, "cut off"),
        ("sgf", "(;SZ[15]\n;B[h\n", 2, "cut off"),
        ("sgf", "(;SZ[15]\n;B", 2, "cut off"),
        ("sgf", "(;GM[3])", 1, "another game"),
        ("sgf", "(;SZ[15];W[cc]\n;AB[aa])", 2, "after play has begun"),
        ("sgf", "(;SZ[5]\nAB[aa:af])", 2, "(1,6) is off the 5x5 board"),
        ("sgf", "(;AB[aa:ae]AW[ba:be])", 1, "have a winning line"),
        ("sgf", "(;B[aa](;W[bb])\n(;W[cc];B[aa]))", 2, "move 3: (1,1) is already taken"),
        ("sgf", "(;B[aa](;W[bb])\n(;B[cc]))", 2, "move 2: it is not the turn"),
        ("sgf", f"(;B[aa]\nC[{'x' * 100_001}])", 2, "at most 100,000"),
        ("pos", "1. h8 h9\n3. a1 a2", 2, "a line may be missing"),
        ("pos", "1. h8 h9\n2. a1 3. a2", 2, "a line may be missing"),
        ("pos", "1. h8 h9 1-0\na1", 2, "after the result"),
        ("pos", "1. h8 swap", 1, "not a move"),
        ("jsonl", '{"width":5,"height":5,"rule":"go"}', 1, '"rule" must be'),
        ("jsonl", STONES % '{"player":3,"x":1,"y":1}', 1, "no player 3"),
        ("jsonl", STONES % ",".join(['{"player":1,"x":1,"y":1}'] * 2), 1, "(1,1) twice"),
        ("sgf", "(;B[aa]\n;W[])", 2, "pass"),
        ("sgf", "(;B[aa]\n;B[bb])", 2, "move 2: it is not the turn"),
        ("sgf", "(;B[ss])", 1, "--size 20x20"),
        ("sgf", "", 1, "no game"),
        ("pos", "h8\nh8i", 2, "not a whole move"),
        ("pos", "a1a3b1b3c1c3d1d5f1f5g1g5e1h9", 1, "--exact"),
        ("pos", "b1a1c1g1d1a5e1c5f1e5", 1, "--rule caro,"),
        ("pos", "a1a3b1b3c1c3d1d5e1f5f1", 1, "--win-length 6"),
        ("jsonl", '{"width": 3, "hei', 1, "not JSON"),
        ("jsonl", '\n{"width": "3"}', 2, '"width" must be a whole number'),
        ("jsonl", "[" * 100_000, 1, "too deep"),
        ("jsonl", '{"width":3,"height":3,"choices":[],"status":"draw"}', 1, "expected a draw"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_records_name_line_and_cause(kind, text, line, cause):
    (diagnostic,) = read(kind, text).diagnostics
    assert diagnostic.line == line and cause in f"{diagnostic.message} {diagnostic.help}"


def test_deep_nesting_is_read():
    text = "(;SZ[15]" + "(;C[x]" * 50_000 + ";B[hh]" + ")" * 50_000 + "(;B[aa]))"
    assert [choice.point for choice in read("sgf", text).games[0].choices] == [(8, 8)]


def test_sgf_text():
    data = "(;CA[gbk]PB[張\\]]5A[x]\nPW[a\\\nb\nc]C[;B[aa\\]]; B [hh];)".encode("gbk")
    result = read("sgf", data)
    assert [player.name for player in result.games[0].players] == ["張]", "ab c"]
    assert result.games[0].move_count == 1 and not result.diagnostics


@pytest.mark.parametrize(
    ("kind", "text"), [("sgf", "(;PB[A\u00a0B])"), ("psq", HEAD + "A\u00a0B\nC")]
)
def test_spaces_copied_from_a_web_page_become_plain_ones(kind, text):
    assert read(kind, text).games[0].players[0].name == "A B"


def test_the_second_seat_of_a_psq_can_begin():
    (game,) = read("psq", "Piskvorky 15x15, 0:0, 1\n9, 9\n\nAda\nBo\n15").games
    assert game.choices[0].player.name == "Bo"


def sgf(head, points):
    moves = (f";{'BW'[turn % 2]}[{point}]" for turn, point in enumerate(points.split()))
    return f"(;{head}{''.join(moves)})"


OVERLINE = "aa ac ba cc ca ec ea gc fa ic da"
DOUBLE_THREE = "hh aa ih ca jf ea jg ga jh"


@pytest.mark.parametrize(
    ("name", "rule", "exact", "is_tag"),
    [
        *[(name, "renju", False, True) for name in ("Renju", "4", "Soosyrv-8", "taraguchi-10")],
        *[(name, "caro", name == "9", True) for name in ("Caro", "8", "9")],
        *[
            (name, None, name in "1 Standard", False)
            for name in ("0", "1", "Freestyle", "Standard")
        ],
        ("Gomoku", None, False, True),
    ],
)
def test_ru_sets_the_rule_and_is_written_back(name, rule, exact, is_tag):
    (record,) = read("sgf", f"(;RU[{name}])").records
    assert (record.game.rule, record.game.exact) == (rule, exact)
    assert record.tags == ({"rules": name} if is_tag else {})
    assert not is_tag or f"RU[{name}]" in written("sgf", record)[0]


def test_an_assumed_rule_only_fills_a_gap():
    rules = [read("sgf", f"(;RU[{n}])", rule="renju").games[0].rule for n in ("Gomoku", "0", "8")]
    assert rules == ["renju", None, "caro"]


def test_a_renju_overline_is_a_foul():
    assert read("sgf", sgf("RU[0]", OVERLINE)).games[0].winner.sign == "X"
    (game,) = read("sgf", sgf("RU[Renju]", OVERLINE)).games
    assert (game.winner.sign, game.foul) == ("O", "overline")


@pytest.mark.parametrize(("moves", "foul"), [(OVERLINE, "11: d1"), (DOUBLE_THREE, "9: j8")])
def test_play_past_an_unclaimed_foul_is_read_without_the_rule(moves, foul):
    (record,), (warning,) = read("sgf", sgf("RU[Renju]RE[W+F]", f"{moves} oo mo"))
    assert (record.game.rule, record.game.status) == (None, "unfinished")
    assert record.game.move_count == len(moves.split()) + 2
    assert warning.severity == "warning" and f"move {foul} is a foul" in warning.message
    assert "Player 2 (O) wins by forfeit" in describe_recorded_result(record.game, record.tags)
    assert read("sgf", written("sgf", record)[0]) == ((record,), ())


def test_renju_tags_as_the_first_version_wrote_them():
    (exact,) = read("sgf", "(;RU[Standard]XT[rules:Renju];B[hh])").records
    assert (exact.game.rule, exact.game.exact, exact.tags) == (None, True, {"rules": "Renju"})
    (record,), (warning,) = read("sgf", "(;PL[W]RE[B+R]RU[Renju];W[hh])")
    assert (record.game.rule, warning.code) == (None, "white-begins")
    assert "Player 1 (X) wins" in describe_recorded_result(record.game, record.tags)
    (game,) = read("sgf", sgf("RU[Renju]XR[1]", DOUBLE_THREE)).games
    assert game.outcome.resigned == game.black


def test_under_renju_black_is_written_b():
    ada, bo = Player("Ada", "X"), Player("Bo", "O")
    game = Game(None, [ada, bo], rule="renju", first_player=bo).play("h8").resign(ada)
    root, move = sgf_grammar.parse_sgf_game(written("sgf", Record(game))[0].encode()).sequence
    assert (root["PB"], root["RE"], root["RU"]) == ([b"Bo"], [b"B+R"], [b"Renju"])
    assert move == {"B": [b"hh"]} and "PL" not in root


@pytest.mark.parametrize("league", [None, "Renju", "Caro", "Standard", "Freestyle"])
@pytest.mark.parametrize(
    ("rule", "exact"),
    [(None, False), (None, True), ("renju", False), ("caro", False), ("caro", True)],
)
def test_a_psq_keeps_its_rule_or_says_so(league, rule, exact):
    game = Game(Board(15, 15), win_length=5, rule=rule, exact=exact).play("h8")
    text, lost = written("psq", Record(game, {"league": league} if league else {}))
    tells = any(loss.startswith("the rule") for loss in lost)
    (back,) = read("psq", text, **({"rule": rule, "exact": exact} if tells else {})).records
    assert back.game == game and "result" not in back.tags
    assert league is None or back.tags.get("league") == league or "the tag league" in lost
    assert not tells or (rule, exact) in [(None, True), ("caro", False)]


def test_an_empty_result_tag_records_nothing():
    record = Record(new_game(moves="a1 a2 b1 b2 c3 c2"), {"result": ""})
    assert "RE[W+]" in written("sgf", record)[0]
    assert not any("tag" in loss for kind in ("psq", "pos") for loss in written(kind, record)[1])


@pytest.mark.parametrize(
    ("date", "iso"),
    [
        *[(date, b"2026-03-01") for date in ("2026-03-01", "2026.03.01 05:00:03", "2026年3月1日")],
        *[(date, b"2026-03-01") for date in ("1.3.2026", "1 March 2026", "Mar 1, 2026")],
        ("2026-03", b"2026-03"),
        ("01/03/2026", None),
        ("last spring", None),
    ],
)
def test_dt_is_an_iso_date_and_the_tag_stays_as_written(date, iso):
    text, _ = written("sgf", Record(Game(), {"date": date}))
    assert sgf_grammar.parse_sgf_game(text.encode()).sequence[0].get("DT", [None]) == [iso]
    assert read("sgf", text).records[0].tags == {"date": date}


@pytest.mark.parametrize("kind", FORMATS)
@settings(max_examples=300)
@given(data=st.data())
def test_no_damage_makes_a_reader_raise(kind, data):
    game = new_game(15, 15, 5, moves="a1 a2 b1 b2 c1 c2 d1 d2 e1")
    text = written(kind, Record(game, {"date": "today", "league": "Renju"}))[0].encode()
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(
        st.binary(max_size=3) | st.sampled_from([b"0", b"-", b"99", b"\n", b"\\", b"]"])
    )
    try:
        result = read(kind, text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :])
    except Unreadable:
        return
    assert result.records or not result.ok
    for record in result.records:
        assert not REFUSED_CHARACTER.search(json.dumps(record.tags, ensure_ascii=False))
        assert read("ttt", written("ttt", record)[0]).records[0][:2] == record[:2]
