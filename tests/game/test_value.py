import copy
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import all_cells, crowded, games, new_game, setups

import tttlang
from tttlang import Board, Choice, Game, Move, Player, Point, Record

X, NOUGHT = Player("Ada", "X"), Player("Bo", "O")


@given(games() | crowded())
def test_equal_games_hash_pickle_and_print_alike(game):
    rules = {"win_length": game.win_length, "exact": game.exact, "first_player": game.first_player}
    rules |= {"rule": game.rule, "position": game.position[::-1]}
    for twin in (
        Game(game.board, list(game.players), game.choices, **rules),
        pickle.loads(pickle.dumps(game)),
        copy.deepcopy(game),
        eval(repr(game), vars(tttlang)),
    ):
        assert twin == game and hash(twin) == hash(game) and twin.outcome == game.outcome


def test_games_differ_by_order_rule_and_resignation():
    game = new_game(moves="a1 b1 c3")
    others = [
        new_game(moves="c3 b1 a1"),
        new_game(moves="a1 b1 c3", exact=True),
        new_game(moves="a1 b1 c3", first=1),
        game.resign(game.players[0]),
        game.resign(game.players[1]),
    ]
    assert len({game, *others}) == 6
    assert pickle.loads(pickle.dumps(others[3])).winner == game.players[1]
    assert others[3].undo() == game


def test_ten_thousand_moves_do_not_overflow_the_stack():
    game = new_game(100, 100, 100, players=3)
    for point in game.free_points()[1:]:
        game = game.play(point)
        if game.outcome:
            game = game.undo()
    assert game.move_count > 9_800
    twin = pickle.loads(pickle.dumps(game))
    assert twin == game and hash(twin) == hash(game) and repr(twin) == repr(game)


@pytest.mark.parametrize(
    ("choice", "error"),
    [
        (Choice(Player("Cy", "C"), Point(9, 9)), tttlang.UnknownPlayer),
        (Choice(X, Point(9, 9)), tttlang.WrongTurn),
        (Choice(NOUGHT, Point(0, 1)), tttlang.OffBoard),
        (Choice(NOUGHT, Point(1, 4)), tttlang.OffBoard),
        (Choice(NOUGHT, Point(2, 2)), tttlang.CellTaken),
    ],
)
def test_illegal_choices(choice, error):
    game = Game(Board(3, 3), [X, NOUGHT], [Choice(X, Point(2, 2))])
    with pytest.raises(error) as caught:
        game.add_choice(choice)
    assert isinstance(caught.value, tttlang.IllegalChoice) and isinstance(caught.value, ValueError)


def test_nothing_follows_the_end():
    game = new_game(win_length=1, moves="a1")
    for player in game.players:
        with pytest.raises(tttlang.GameOver):
            game.addChoice(Choice(player, Point(2, 2)))
        with pytest.raises(tttlang.GameOver):
            game.resign(player)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Board(0, 3),
        lambda: Board(3, 101),
        lambda: Player("A", "XY"),
        lambda: Player("A", "."),
        lambda: Player("A", "\u200b"),
        lambda: Player("\x1b[2J", "X"),
        lambda: Game(Board(3, 3), [X]),
        lambda: Game(Board(3, 3), [X, Player("Twin", "X")]),
        lambda: Game(Board(3, 3), [Player("A", "❤"), Player("B", "❤\ufe0f")]),
        lambda: Game(Board(3, 3), [X, NOUGHT], win_length=4),
        lambda: Game(Board(3, 3), [X, NOUGHT], first_player=Player("Cy", "C")),
        lambda: new_game(players=3).resign(Player("Player 1", "X")),
        lambda: new_game().undo(),
        lambda: Player("A", "e" + "\u0301" * 100_000),
        lambda: Game().play("middle"),
        lambda: Move(Game()),
        lambda: Move(Game().play("b2"), "\x1b[2J"),
        lambda: Move(Game().play("b2"), None, [[]]),
        lambda: Move(Game().play("b2"), None, [[Move(Game().play("b2").play("a1"))]]),
        lambda: Game(rule="pente"),
        lambda: Game(rule="renju", exact=True),
        lambda: Game(rule="caro", win_length=4),
        lambda: Game(position=[Choice(Game().first_player, Point(4, 1))]),
        lambda: Game.from_position("XXX/OOO/..."),
        lambda: Game.from_position("XO./.X/..O"),
        lambda: Record(Game().play("a1"), moves=[Move(Game().play("b2"))]),
    ],
)
def test_bad_values_are_refused(make):
    with pytest.raises(ValueError):
        make()


def test_a_game_cannot_be_changed():
    game = new_game()
    for name in ("board", "choices", "players", "anything"):
        with pytest.raises(AttributeError):
            setattr(game, name, None)


def test_importing_the_package_loads_nothing_heavy():
    code = "import sys, tttlang; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"lark", "rich", "typer", "tttlang.engine"}
    assert all(hasattr(tttlang, name) for name in tttlang.__all__)


def test_names_defaults_and_printing():
    assert Game() == new_game() and Game(Board(15, 15), win_length=5) == new_game(15, 15, 5)
    assert Game().play("B3") == Game().play((2, 3))
    assert (Point.parse("aa10"), Point(27, 10).name, str(Point(2, 2))) == (
        (27, 10),
        "aa10",
        "(2,2)",
    )
    assert str(Game().play("b1")).splitlines()[:2] == ["    a  b  c", " 1  . [X] ."]


@given(games(max_side=3, max_players=3), games(max_side=3, max_players=3))
def test_keys_tell_apart_exactly_what_they_promise(one, other):
    def facts(game, flip_x=False, flip_y=False, turn=False):
        width, height = game.board.width, game.board.height
        stones = set()
        for player, (x, y) in game.choices:
            x, y = width + 1 - x if flip_x else x, height + 1 - y if flip_y else y
            stones.add((player, (y, x) if turn and width == height else (x, y)))
        return game.rules, game.to_move, stones

    twin = one.restart()
    for choice in one.choices:
        twin = twin.play((one.board.width + 1 - choice.point.x, choice.point.y))
    for game in (other, twin):
        images = [facts(game, *(n >> bit & 1 for bit in range(3))) for n in range(8)]
        assert (game.key == one.key) == (facts(game) == facts(one))
        assert (game.symmetric_key == one.symmetric_key) == (facts(one) in images)


def test_keys_ignore_the_order_of_moves():
    assert len({new_game(moves=moves).key for moves in ("a1 b1 c3", "c3 b1 a1")}) == 1
    openings = [Game().play(point) for point in Game().free_points()]
    assert len({game.symmetric_key for game in openings}) == 3


def test_a_record_keeps_its_tree_through_pickle_and_replace():
    first = Game().play("b2")
    end, other = first.play("b1"), Move(first.play("a1"), "A corner holds.")
    record = Record(
        end, {}, note="Why?", moves=[Move(first, "Best."), Move(end, None, ((other,),))]
    )
    game, tags, number = record
    assert record != Record(game, tags, number) and record == pickle.loads(pickle.dumps(record))
    assert record._replace(number=2).moves == record.moves
    changed = record._replace(game=first.play("c3"))
    assert [(move.note, move.variations) for move in changed.moves] == [("Best.", ()), (None, ())]


@given(setups(), st.randoms(use_true_random=True))
def test_free_points_are_right_whichever_games_were_asked_before(setup, rng):
    line = [setup[0]]
    for _ in range(30):
        game = line[-1] if rng.random() < 0.7 else rng.choice(line)
        free = game.free_points()
        assert free == [cell for cell in all_cells(game) if game.player_at(cell) is None]
        line.append(game.undo() if game.outcome else game.play(free.pop(rng.randrange(len(free)))))
