import csv
from collections import Counter
from functools import cache

from hypothesis import given, settings
from reference import new_game, setups, winning_runs

from tttlang import Choice, Point


@cache
def walk_of_3x3():
    results, ends = Counter(), {}
    cells = [Point(x, y) for y in (1, 2, 3) for x in (1, 2, 3)]

    def walk(game, marks):
        if game.outcome:
            ends[marks] = game.winner and game.winner.sign
            results[ends[marks]] += 1
            return
        for at, point in enumerate(cells):
            if marks[at] == "b":
                after = marks[:at] + game.to_move.sign.lower() + marks[at + 1 :]
                walk(game.addChoice(Choice(game.to_move, point)), after)

    walk(new_game(), "b" * 9)
    return results, ends


def test_a_walk_finds_the_published_number_of_games():
    results, ends = walk_of_3x3()
    assert results == {"X": 131_184, "O": 77_904, None: 46_080}
    assert Counter(ends.values()) == {"X": 626, "O": 316, None: 16}


def test_end_positions_are_those_of_the_uci_data_set(corpus):
    with open(corpus / "data/endgames.csv") as stream:
        published = {"".join(row[:9]): row[9] for row in list(csv.reader(stream))[1:]}
    _, ends = walk_of_3x3()
    assert len(published) == 958
    assert {
        end: "positive" if sign == "X" else "negative" for end, sign in ends.items()
    } == published


def agrees_with_a_whole_board_scan(game, cells):
    stones = {}
    first = game.players.index(game.first_player)
    for turn, cell in enumerate(cells, first):
        player = game.players[turn % len(game.players)]
        assert game.to_move == player
        before, game = game, game.addChoice(Choice(player, Point(*cell)))
        stones[cell] = player
        runs = winning_runs(stones, game.win_length, game.exact)
        assert game.hasAWinner() == bool(runs)
        assert before.player_at(cell) is None and game.player_at(cell) == player
        if runs:
            assert (game.winner, list(game.outcome.line)) == runs[0]
            assert game.undo() == before
            return
    assert game.status == "draw" and game.to_move is None


@settings(max_examples=500)
@given(setups())
def test_game_equals_a_whole_board_scan(setup):
    agrees_with_a_whole_board_scan(*setup)


@settings(max_examples=25)
@given(setups(max_side=100, max_players=3, max_length=3))
def test_game_equals_a_whole_board_scan_on_large_boards(setup):
    agrees_with_a_whole_board_scan(*setup)
