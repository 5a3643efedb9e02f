"""Uses all that the manual of version 0.1.0 promised, and prints what it gets."""

import pickle

import tttlang
from tttlang import (
    Board,
    CellTaken,
    Choice,
    Diagnostic,
    Game,
    GameOver,
    IllegalChoice,
    OffBoard,
    Outcome,
    Player,
    Point,
    Record,
    ScriptResult,
    UnknownPlayer,
    WrongTurn,
    engine,
)

ada, bo = Player("Ada", "X"), Player(name="Bo", sign="O")
game = Game(Board(3, 3), [ada, bo], [Choice(ada, Point(2, 2))])
won = game.addChoice(Choice(bo, Point(1, 2))).add_choice(Choice(player=ada, point=Point(x=1, y=1)))
won = won.play(Point(2, 1)).play(point=Point(3, 3))
wide = Game(
    board=Board(width=9, height=4),
    players=(ada, bo, Player("Cy", "★")),
    choices=(),
    win_length=4,
    exact=True,
    first_player=bo,
).play(Point(9, 4))
result = tttlang.run("GAME 3x3\nTAG round 1\n...\nGAME 4x4\nPLAYER_CHOICE 2 a1", solve_time=5)
position = engine.game_from_state("131121111")
solution = engine.solve(position, seconds=30, memory=16, threads=1, all_cells=True)
review = engine.review(won, seconds=5, memory=16, threads=1)
totals = list(engine.count_games(position, seconds=30, memory=16))
VALUES = [game, won, wide, game.resign(ada), won.outcome, result, result.records[0], totals, review]
VALUES += [solution._replace(nodes=0)]


def games():
    for each in (game, won, wide, won.undo(), game.resign(player=ada), game.resign(ada).undo()):
        print(repr(each), each.board, each.board.width, each.board.height, each.players)
        print(each.choices, each.win_length, each.exact, each.first_player, each.outcome)
        print(each.hasAWinner(), each.has_a_winner(), each.winner, each.status, each.to_move)
        print(each.last_choice, each.move_count, each.player_at(Point(2, 2)), each.free_points())
        print(each.number_of(bo), each._repr_svg_().startswith("<svg"))
    (player, (x, y)), (winner, line, resigned) = won.last_choice, won.outcome
    print(player.name, player.sign, x, y, winner, line, resigned, Point(x, y), Outcome())
    print(won.undo().play(Point(3, 3)) == won, len({won, won.undo().play(Point(3, 3))}))
    for kind, attempt in [
        (UnknownPlayer, lambda: game.addChoice(Choice(Player("Cy", "C"), Point(1, 1)))),
        (GameOver, lambda: won.play(Point(1, 3))),
        (WrongTurn, lambda: game.addChoice(Choice(ada, Point(1, 1)))),
        (OffBoard, lambda: game.play(Point(4, 1))),
        (CellTaken, lambda: game.play(Point(2, 2))),
        (ValueError, lambda: engine.game_from_state("222222222")),
        (engine.BadBot, lambda: engine.choose_move(game, "nobody")),
        (
            engine.NoAnswer,
            lambda: engine.solve(Game(Board(9, 9), [ada, bo], win_length=5), seconds=0.01),
        ),
    ]:
        try:
            attempt()
        except kind as error:
            print(kind.__name__, isinstance(error, IllegalChoice), isinstance(error, ValueError))


def scripts():
    records, diagnostics = result
    ((played, tags, number),) = records
    print(result.games, result.ok, tags, number, ScriptResult(records, diagnostics) == result)
    print(Record(played, tags) == Record(game=played, tags=tags, number=1) == records[0])
    for diagnostic in diagnostics:
        severity, code, message, line, column, length, help, text = diagnostic
        print(severity, code, message, line, column, length, help, text)
        print(Diagnostic(*diagnostic) == diagnostic, list(diagnostic._asdict()))


def searches():
    winner, best, nodes, cells = solution
    print(winner, best, nodes > 0, [(point, who, plies) for point, who, plies in cells])
    verdicts, losing_move = review
    for number, choice, mark, proven, better in verdicts:
        print(number, choice, mark, proven, better, losing_move)
    print([(moves, who, count) for moves, who, count in totals])
    print([(who, points) for who, points in engine.enumerate_games(won.undo())][:9])
    for kind in ("Solution", "CellValue", "Review", "Verdict", "Total"):
        print(getattr(engine, kind)._fields)
    listed = {bot.name: bot for bot in engine.list_bots()}
    for name in ("random", "rules", "medium", "mcts", "strong"):
        name, description, options = listed[name]
        print(name, bool(description), sorted(options), engine.choose_move(game, spec=name, seed=1))
    print(engine.choose_move(won.undo()), type(engine.COMPILED), type(tttlang.__version__))
    print(
        repr(
            engine.game_from_state("2" + "1" * 7, Board(4, 2), win_length=4, exact=True, players=3)
        )
    )


def unworded(value):
    """A later version may word a diagnostic better."""
    if isinstance(value, tttlang.ScriptResult):
        return value.records, [each._replace(message="", help=None) for each in value.diagnostics]
    return value


if __name__ == "__main__":
    games()
    scripts()
    searches()
    with open("values.pickle", "rb") as stream:
        pairs = zip(pickle.load(stream), VALUES, strict=True)
        print([unworded(stored) == unworded(value) for stored, value in pairs])
    print(pickle.loads(pickle.dumps(VALUES)) == VALUES)
