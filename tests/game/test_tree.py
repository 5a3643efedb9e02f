from itertools import accumulate

from tttlang import Game, Record
from tttlang.game.tree import Branch, all_notes, walk


def finish(branch, start, cells):
    branch.moves += cells.split()
    return branch.finish(list(accumulate(branch.moves, Game.play, initial=start))[1:])


def test_an_alternative_to_a_variations_first_move_stands_beside_it():
    main = Branch()
    first = main.add_variation(2)
    second = first.add_variation(1)
    third, inner = second.add_variation(1), second.add_variation(2)
    assert main.variations == {2: [first, second, third]} and not first.variations
    assert second.variations == {2: [inner]} and (third.depth, inner.depth) == (1, 2)


def test_cutting_a_branch_drops_what_belongs_to_the_lost_moves():
    main = Branch(moves=["b2", "a1"], notes={0: "Game", 1: "One", 2: "Two"})
    main.add_variation(2)
    main.cut_to(1)
    assert (main.moves, main.notes, main.variations) == (["b2"], {0: "Game", 1: "One"}, {})


def test_the_walk_numbers_every_position_of_a_finished_tree():
    main, opened = Branch(), Game().play("b2")
    main.add_variation(1)  # It is never finished, and so leaves no trace.
    outer = main.add_variation(2)
    inner = outer.add_variation(2)
    inner.add_note(1, "Deep")
    inner.add_note(1, "down")
    finish(inner, opened.play("b1"), "c3")
    finish(outer, opened, "b1 a3")
    moves = finish(main, Game(), "b2 a1 c1")
    record = Record(moves[-1].game, note="Game", moves=moves)
    lines = [(line.moves[0].choice.point.name, line.first, line.before) for line in walk(record)]
    assert lines == [("b2", 1, 0), ("b1", 4, 1), ("c3", 6, 4)]
    assert all_notes(record) == {0: "Game", 6: "Deep\ndown"}
