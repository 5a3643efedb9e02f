"""Positions, notes and variations, through every format that holds them."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sgfmill import sgf_grammar

import tttlang
from tttlang import Board, Choice, Game, Move, Player, Record, ScriptResult
from tttlang.language.formatter import Edit, reformat
from tttlang.pipeline import run_file

notes = st.none() | st.text(st.sampled_from(list('ab #"\\][;()é🐱\n\u00a0\u2028')), max_size=6)
PLAYERS = [Player("Ada", "#"), Player("Player 2", "👩‍🚀")]


@st.composite
def trees(draw):
    rng = draw(st.randoms(use_true_random=True))
    rule = rng.choice([None, "renju", "caro"])
    setup = {"rule": rule, "exact": rule != "renju" and rng.random() < 0.3}
    board, players = Board(rng.randint(5, 6), rng.randint(2, 6)), rng.choice([PLAYERS, None])
    empty = Game(board, players, **setup)
    cells = rng.sample(empty.free_points(), rng.choice([0, 0, 2, 5]))
    stones = [Choice(rng.choice(empty.players), cell) for cell in cells]
    start = Game(board, players, **setup, position=stones, first_player=rng.choice(empty.players))

    def line(game, length, depth):
        moves = []
        while len(moves) < length and not game.outcome:
            forks = rng.choice([0, 0, 0, 1, 2]) if depth < 3 and (moves or not depth) else 0
            variations = tuple(line(game, rng.randint(1, 4), depth + 1) for _ in range(forks))
            game = game.play(rng.choice(game.free_points()))
            moves.append(Move(game, draw(notes) if rng.random() < 0.3 else None, variations))
        return tuple(moves)

    moves = line(start, rng.randint(0, 30), 0)
    game = moves[-1].game if moves else start
    if not game.outcome and rng.random() < 0.2:
        game = game.resign(rng.choice(game.players))
    tags = rng.choice([{}, {"rules": "Renju"}, {"rules": "9"}, {"rules": "Gomoku", "result": ""}])
    return Record(game, tags, note=draw(notes), moves=moves)


@settings(max_examples=120)
@given(trees())
@pytest.mark.slow
def test_any_tree_survives_every_whole_format_and_the_formatter(record):
    for kind in ("ttt", "sgf", "jsonl"):
        stream = io.BytesIO()
        assert tttlang.save(record, stream, kind) == set()
        for move_events in (True, False):
            events = run_file(io.BytesIO(stream.getvalue()), f"a.{kind}", move_events=move_events)
            assert ScriptResult.of(events) == ((record,), ())
    untidy = [line.lstrip() for line in tttlang.dumps(record).split("\n")]
    tidy = [
        edit.new for edit in reformat(untidy) if isinstance(edit, Edit) and edit.new is not None
    ]
    assert tttlang.run("\n".join(tidy)) == ((record,), ())


@settings(max_examples=60)
@given(trees())
def test_sgfmill_sees_the_same_lines_in_the_same_order(record):
    def ours(before, line):
        steps = [(tuple(move.choice.point), move.note) for move in line]
        yield before + steps
        for index in reversed(range(len(line))):
            for variation in line[index].variations:
                yield from ours(before + steps[:index], variation)

    def theirs(before, tree):
        for node in tree.sequence:
            for point in node.get("B", []) + node.get("W", []):
                note = sgf_grammar.text_value(node["C"][0]).decode() if "C" in node else None
                before = [*before, ((point[0] - 96, point[1] - 96), note)]
        if not tree.children:
            yield before
        for child in tree.children:
            yield from theirs(before, child)

    tree = sgf_grammar.parse_sgf_game(tttlang.dumps(record, "sgf").encode())
    assert list(theirs([], tree)) == list(ours([], record.moves))


def test_the_deepest_tree_survives_and_a_deeper_one_is_refused():
    def nested(depth):
        cells = [
            f"{'BW'[n % 2]}[{chr(97 + n % 26)}{chr(97 + n // 26 * 2)}]" for n in range(depth + 1)
        ]
        other = "".join(f"(;{cell[0]}[zz])(;{cell}" for cell in cells[1:])
        return f"(;SZ[26];{cells[0]}{other}{')' * depth})"

    (record,) = tttlang.loads(nested(100))
    for kind in ("ttt", "sgf", "jsonl"):
        assert tttlang.dumps(tttlang.loads(tttlang.dumps(record, kind))) == tttlang.dumps(record)
    with pytest.raises(tttlang.ScriptError, match="too-large"):
        list(tttlang.loads(nested(101)))


def test_a_note_too_wide_for_a_script_is_cut_and_told():
    stream = io.StringIO()
    (loss,) = tttlang.save(Record(Game(), note='"' * 12_000), stream)
    assert "cut in pieces" in loss
    assert next(tttlang.loads(stream.getvalue())).note.replace("\n", "") == '"' * 12_000
