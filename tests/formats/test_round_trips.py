"""What each format gives back of a game that it wrote, and what it refuses."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from record_files import read, written
from reference import games, new_game
from sgfmill import sgf_grammar

from tttlang import Game, Player, Record
from tttlang.formats.writer import CannotHold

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


@pytest.mark.parametrize(
    ("kind", "players"),
    [("sgf", 2), *(pytest.param(kind, 16, marks=pytest.mark.slow) for kind in ("ttt", "jsonl"))],
)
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


def test_an_empty_result_tag_records_nothing():
    record = Record(new_game(moves="a1 a2 b1 b2 c3 c2"), {"result": ""})
    assert "RE[W+]" in written("sgf", record)[0]
    assert not any("tag" in loss for kind in ("psq", "pos") for loss in written(kind, record)[1])
