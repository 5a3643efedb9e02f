"""Uses all that the manual of version 0.2.0 added, and prints what it gets.

Each argument names a function of this file.
"""

import copy
import io
import json
import pickle
import sys
import warnings
from pathlib import Path

import tttlang
from tttlang import (
    Board,
    Choice,
    Diagnostic,
    Game,
    Move,
    Player,
    Point,
    Record,
    Rules,
    ScriptError,
    ScriptResult,
    arena,
    ast,
    engine,
    events,
)

EVERY_STATEMENT = """\
GAME 9x8  # wide
PLAYERS 2
WIN_LENGTH 5 EXACT
RULE CARO
ROW X . O
PLAYER_SIGN 1 *
PLAYER_NAME 1 "Ada L"
FIRST_PLAYER 2
FIRST_PLAYER RANDOM
SEED 7

START
PLAYER_BOT 2 rules
TAG round 1
PLAYER_CHOICE 1 z9
NOTE Far off.
VARIATION
END_VARIATION
UNDO
UNDO 2
RESIGN 1
EXPECT SOLVED WINNER 1 IN 2
EXPECT DRAW
EXPECT MOVES 3
EXPECT PERFECT 1
SHOW
HINT
SOLVE
...
EXIT
"""
STATEMENT_PARTS = {
    "NewGame": "width height size",
    "Players": "number",
    "WinLength": "length exact",
    "Rule": "rule",
    "Row": "cells written",
    "PlayerSign": "player sign",
    "PlayerName": "player name",
    "FirstPlayer": "player",
    "Seed": "seed",
    "PlayerBot": "player spec",
    "Tag": "key value",
    "Note": "text",
    "PlayerChoice": "player cell",
    "Undo": "steps",
    "Resign": "player",
    "Expect": "solved status winner claim moves",
    "ExpectMoves": "count",
    "ExpectPerfect": "player claim",
}
EVERY_EVENT = """\
GAME 3x3
SEED 1
PLAYER_CHOICE 1 b2
PLAYER_CHOICE 2 b1
NOTE A side loses.
VARIATION
PLAYER_CHOICE 2 a1
END_VARIATION
SHOW
HINT
SOLVE
UNDO
PLAYER_BOT 2 rules
RESIGN 1
GAME 3x3
PLAYER_CHOICE 1 b2
VARIATION
PLAYER_CHOICE 2 a1
END_VARIATION
GAME 3*3
"""
EVENT_PARTS = {
    "Opened": "number",
    "Started": "game number",
    "Noted": "text",
    "Hinted": "game point",
    "Solved": "game winner best",
    "Closed": "record",
    "Abandoned": "number record variation",
}
ada, bo = Player("Ada", "X"), Player("Bo", "O")


def played(game, names):
    for name in names.split():
        game = game.play(name)
    return game


threat = played(Game(rule="renju"), "h8 a1 i8 a3 j8 a5")
trap = played(Game(rule="renju"), "f8 a1 g8 a3 h6 a5 h7 a7")
puzzle = Game.from_position("XO./.X./..O")
lost = played(Game(), "b2 b1 a1 c3 a3 a2 c1")


def plain(value):
    """What JSON has no form for, by its public members alone."""
    match value:
        case Record():
            return plain([*value, value.start, value.note, list(value.moves)])
        case Move():
            return plain([value.game, value.choice, value.note, list(map(list, value.variations))])
        case Game():
            return plain([value.rules, value.position, value.choices, value.status])
        case Rules():
            return plain([value.board, value.win_length, value.exact, value.rule, value.seats])
        case Board():
            return f"{value.width}x{value.height}"
        case Choice():
            return f"{value.player.sign} {value.point.name}"
        case Player():
            return f"{value.name} {value.sign}"
        case Point():
            return value.name
        case Diagnostic():
            return plain(members(value, "severity code line column length source text fix"))
        case ast.Number() | ast.Text():
            return [value.value, value.span.column, value.span.length]
        case ast.Cell():
            return [value.point.name, *value.span]
        case dict():
            return {str(plain(key)): plain(each) for key, each in value.items()}
        case list() | tuple():
            return [plain(each) for each in value]
    return value.tolist() if hasattr(value, "tolist") else value


def show(label, *values):
    print(json.dumps({label: plain(values)}))


def members(value, names):
    return [getattr(value, name) for name in names.split()]


def raised(kind, attempt):
    try:
        attempt()
    except kind as error:
        return error
    sys.exit(f"no {kind.__name__} was raised")


def stored(name):
    return pickle.loads(Path(name).read_bytes())


def game_values():
    rules = Rules(board=Board(9, 7), win_length=5, exact=True, rule="caro", seats=2)
    set_up = Game(
        board=Board(9, 9),
        players=[ada, bo],
        choices=[Choice(bo, Point.parse("e5"))],
        win_length=5,
        exact=False,
        first_player=bo,
        rule="renju",
        position=[Choice(ada, Point(1, 1))],
    )
    centre = Game().play("b2")
    corner = Move(centre.play("a1"), "Holds.", [[Move(centre.play((3, 3)))]])
    side = Move(game=centre.play("b1"), note="Loses.\nBadly.", variations=[[corner]])
    record = Record(side.game, {"round": "1"}, note="A study.", moves=[Move(centre), side])
    games = [Game.under(rules).play("c3"), set_up, set_up.resign(ada), trap, trap.play("h8")]
    games += [puzzle, Game.from_position(rows="X../.O.", players=[ada, bo], win_length=2)]
    return [*games, Game(), rules, Rules(Board(5, 5), 4), record, side, Record(lost, {})]


def games():
    values = stored("games.pickle")
    show("equal", [old == new for old, new in zip(values, game_values(), strict=True)])
    for each in values:
        show("value", each)
        if isinstance(each, Game):
            show("game", members(each, "rule black foul to_move outcome"), each.restart())
            show("forbidden", each.forbidden_points(), each.player_at("a1"))
    one, other = played(Game(), "a1 b2 c1"), played(Game(), "c1 b2 a1")
    turned = played(Game(), "a3 b2 c3")
    show("keys", one.key == other.key, len({one.key, turned.key}), len({one.rules, other.rules}))
    show("symmetric", len({each.symmetric_key for each in (one, turned, lost)}))
    show("caro", Game(rule="caro"), Game.under(rules=one.rules), puzzle.play((1, 3)).undo())


def files():
    from tttlang import dumps, load, loads, parse, run, save

    records = list(load("studies.ttt"))
    game, tags, number = record = records[0]
    show("record", game, tags, number, record)
    for name in ("studies.sgf", "studies.jsonl"):
        with open(name, "rb") as binary, open(name, encoding="utf-8") as text:
            show(name, list(load(binary)) == list(load(text)) == list(load(Path(name))))
    said = {"board": Board(9, 9), "win_length": 5, "exact": True, "rule": "caro", "flip_rows": True}
    show("load", *load(file="game.pos", format="pos", **said))
    show("loads", *loads(text="1. h8 h9 2. h7", format="pos", **said), *loads("GAME 2x3"))
    show("dumps", dumps(record), dumps(games=[threat], format="pos", flip_rows=True))
    left_out = save(games=threat, file=io.StringIO(), format="pos", flip_rows=True)
    show("save", len(left_out), save(records, "a.sgf") == set(), save(game, "a.svg") == set())
    show("page", save(records, Path("a.html")) == set(), Path("a.html").stat().st_size > 0)
    raised(ValueError, lambda: save([], "a.ttt"))
    raised(ValueError, lambda: dumps(puzzle, "pos"))
    show("fault", raised(ScriptError, lambda: list(load("slips.txt"))).diagnostics)
    show("syntax", raised(ScriptError, lambda: parse("GAME 3*3")).diagnostics)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        show("warnings", len(list(loads("GAME 3x3\n..."))), len(caught))
    show("run", run(Path("studies.sgf")).games == run(text=Path("studies.ttt")).games)


def other_values():
    seen = []
    result = tttlang.run(text=EVERY_EVENT, solve_time=30, observer=seen.append)
    return {
        "result": result,
        "diagnostic": result.diagnostics[-1],
        "script": tttlang.parse(text=EVERY_STATEMENT),
        "events": seen,
        "solution": engine.solve(game=puzzle, all_cells=True, memory=16),
        "review": engine.review(game=lost, seconds=None, nodes=10_000, memory=16, threads=1),
        "analysis": engine.analyse(threat, 1, nodes=1000),
        "totals": list(engine.count_games(game=puzzle, memory=16)),
        "entrants": [
            arena.Entrant("rules", "Ada"),
            arena.Entrant(
                spec="pbrain:pbrain-ttt",
                name="Brain",
                folder=".",
                move_time=5,
                clock=60,
                increment=0.5,
                grace=2,
                threads=1,
                depth=2,
                nodes=500,
                memory=64,
                options={"pondering": 0},
                send_board=True,
            ),
        ],
        "bots": list(engine.list_bots()),
    }


def described(values):
    result, diagnostic, script = values["result"], values["diagnostic"], values["script"]
    records, diagnostics = result
    yield "result", isinstance(result, ScriptResult), records, diagnostics, result.games, result.ok
    yield "outputs", [(type(each).__name__, each.game) for each in result.outputs]
    yield "fix", diagnostic, len(diagnostic), diagnostic.fix.applied_to(diagnostic.text)
    yield "words", diagnostic.message in str(diagnostic)
    yield "lines", [members(line, "number text comment") for line in script.lines]
    yield "blank", [line.number for line in script.lines if line.statement is None]
    for module, parts, usual, things in [
        (ast, STATEMENT_PARTS, "keyword", script.statements),
        (events, EVENT_PARTS, "game", values["events"]),
    ]:
        for each in things:
            kind = type(each).__name__
            if not isinstance(each, Diagnostic):
                is_public = isinstance(each, getattr(module, kind))
                yield kind, is_public, members(each, parts.get(kind, usual))
    for event in values["events"]:
        match event:
            case events.Started(game, part) | events.Hinted(game, part):
                yield "matched", game.move_count, part
            case events.Solved(game, winner, best):
                yield "matched", game.move_count, winner, best
            case events.Abandoned(number, record, variation):
                yield "matched", number, record is None, variation
            case events.Closed(record):
                yield "matched", record.number
            case Diagnostic():
                yield "matched", event
    winner, best, _, cells = values["solution"]
    yield "solution", winner, best, cells
    verdicts, losing_move = values["review"]
    yield "review", verdicts, losing_move, values["review"].chances
    pictured = (lost, records[0], values["solution"], values["review"])
    yield "drawn", [is_drawn(each) for each in pictured]
    analysis = values["analysis"]
    (candidate,) = analysis.candidates
    yield "analysis", isinstance(analysis, engine.Analysis), isinstance(candidate, engine.Candidate)
    yield "work", analysis.depth >= 0, analysis.nodes >= 0, analysis.seconds >= 0
    yield "candidate", members(candidate, "score chance plies score_text"), len(candidate.line)
    yield "wins", candidate.point.name in ("g8", "k8"), candidate.line[0] == candidate.point
    yield "totals", [(moves, who, count) for moves, who, count in values["totals"]]
    keys = "spec name folder move_time clock increment grace threads depth nodes memory options"
    yield "entrants", [members(each, f"{keys} send_board") for each in values["entrants"]]
    listed = {bot.name: bot for bot in values["bots"]}
    for name in ("random", "rules", "medium", "mcts", "strong", "master", "minimax"):
        name, description, options = listed[name]
        yield "bot", name, bool(description), sorted(option[0] for option in options)


def is_drawn(value):
    pictures = (getattr(value, name, lambda: None)() for name in ("_repr_html_", "_repr_svg_"))
    return any(pictures)


def unworded(value):
    """A later version may word a diagnostic better."""
    if isinstance(value, Diagnostic):
        return value._replace(message="", help=None)
    is_sequence = isinstance(value, list | ScriptResult) or type(value) is tuple
    return list(map(unworded, value)) if is_sequence else value


def others():
    old, new = stored("others.pickle"), other_values()
    for (label, *facts), fresh in zip(described(old), described(new), strict=True):
        show(label, plain([label, *facts]) == plain(fresh), *facts)
    # A later version may have more bots, and may search differently.
    fixed = [key for key in old if key not in ("bots", "analysis", "solution")]
    show("equal", {key: unworded(old[key]) == unworded(new[key]) for key in fixed})


def searches():
    updates = []
    analysis = engine.analyse(
        game=trap,
        count=2,
        seconds=30,
        nodes=100_000,
        threads=1,
        memory=16,
        on_update=lambda update: updates.append(update) or True,
    )
    show("analyse", len(analysis.candidates) <= 2, isinstance(updates[0], engine.Analysis))
    show("minimax", engine.choose_move(game=puzzle, spec="minimax", seed=1))
    show("master", engine.choose_move(played(threat, "k8 a7"), "master:nodes=500", seed=1))
    show("state", engine.game_from_state(state="23" + "1" * 23, board=Board(5, 5), rule="renju"))
    show("games", next(iter(engine.enumerate_games(game=puzzle))))


def matches():
    counts, warned = [], []
    Path("odd.ttt").write_text("GAME 3x3\n...\nPLAYER_CHOICE 1 b2\n")
    summary = arena.run_match(
        entrants=[arena.Entrant("py:bots/first.py:choose", "Mine"), "random"],
        rules=Rules(Board(3, 3), 3),
        on_game=lambda so_far: counts.append(so_far.games),
        on_warning=lambda path, diagnostic: warned.append((Path(path).name, diagnostic.code)),
        games=4,
        seed=1,
        jobs=1,
        openings="odd.ttt",
    )
    show("match", isinstance(summary, arena.Summary), summary.games, counts, warned)
    show("data", standings(summary), bool(str(summary)))
    before = Path("whole.ttt").read_bytes()
    resumed = arena.run_match(config="match.toml", resume=True)
    show("config", standings(resumed), Path("whole.ttt").read_bytes() == before)
    rated = arena.rate_records(records=tttlang.load("whole.ttt"), report="a.html")
    show("rated", standings(rated), Path("a.html").exists())
    error = raised(arena.MatchError, lambda: arena.run_match(["nobody", "random"]))
    show("error", len(error.problems), error.summary)


def standings(summary):
    data = summary.data()
    keys = ("name", "wins", "draws", "losses", "forfeits", "elo", "elo_interval")
    return data["games"], data["seed"], [[each[key] for key in keys] for each in data["entrants"]]


def first_free(seen):
    return seen["action_mask"].argmax(axis=-1)


def environments_in_play():
    from tttlang import rl

    table = rl.env(width=4, height=3, win_length=3, players=3, exact=True, render_mode="ansi")
    table.reset(seed=1)
    for action in (5, 0):
        table.step(action)
    singles = [
        rl.GymEnv(5, 5, 4, opponent="medium", seat=1),
        rl.GymEnv(6, 5, rule="renju", seat=None),
        rl.GymEnv(opponent=arena.Entrant("rules")),
        rl.GymEnv(opponent=None),
    ]
    many = [rl.VectorEnv(num_envs=2), rl.VectorEnv(2, 4, 3, 3, 2, opponent="rules", seat=1)]
    for each in (*singles, *many):
        seen, _ = each.reset(seed=1)
        each.step(first_free(seen))
    return table, singles, many


def played_on(table, singles, many):
    for agent in table.agent_iter():
        seen, reward, terminated, truncated, info = table.last()
        yield "turn", agent, seen["action_mask"], reward, terminated, truncated, info
        table.step(None if terminated else first_free(seen))
    yield "table", table.game, table.possible_agents, type(table.render()).__name__
    for each in singles:
        terminated = False
        while not terminated:
            seen, reward, terminated, truncated, info = each.step(each.action_masks().argmax())
        yield "single", each.game, seen, reward, truncated, info
        each.reset()
        yield "again", each.game
        each.close()
    for each in many:
        actions = [game.free_points()[0] for game in each.games]
        actions = [(y - 1) * each.games[0].board.width + x - 1 for x, y in actions]
        for _ in range(6):
            seen, rewards, terminated, truncated, _ = each.step(actions)
            actions = first_free(seen)
            yield "many", seen["action_mask"], rewards, terminated, truncated
        yield "games", each.games, seen["observation"]
        each.close()


def environments():
    import gymnasium

    from tttlang import rl

    old, new = stored("environments.pickle"), copy.deepcopy(environments_in_play())
    for (label, *facts), fresh in zip(played_on(*old), played_on(*new), strict=True):
        show(label, plain([label, *facts]) == plain(fresh), *facts)

    def choose(game):
        return rl.point_of(game=game, action=first_free(rl.observe(game=game)))

    sizes = {"width": 4, "height": 3, "win_length": 3, "players": 2, "exact": False, "rule": None}
    single = rl.GymEnv(**sizes, opponent=choose, seat=1, render_mode="rgb_array")
    seen, info = single.reset(seed=1)
    show("reset", seen, info, [str(each.dtype) for each in seen.values()], single.render().ndim)
    raised(ValueError, lambda: single.step(12))
    show("taken", single.step(0)[1:])
    raised(rl.OpponentError, rl.GymEnv(opponent=lambda game: "z9", seat=1).reset)
    program = rl.GymEnv(opponent="py:bots/first.py:choose", seat=1)
    show("program", program.reset(seed=1))
    program.close()
    show("symmetries", list(rl.symmetries(observation=rl.observe(puzzle), policy=list(range(9)))))
    show("oblong", len(list(rl.symmetries(seen))), rl.env(rule="caro").action_space("player_0").n)
    name = "tttlang.rl:tttlang/TicTacToe-v0"
    show("make", gymnasium.make(name, width=4).reset(seed=1)[0]["observation"].shape)
    show("make_vec", isinstance(gymnasium.make_vec(name, num_envs=2), rl.VectorEnv))
    show("vector", rl.VectorEnv(2, **sizes, render_mode="ansi").reset(seed=1)[0]["action_mask"])


def notebook():
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output

    shell = InteractiveShell.instance(ipython_dir=str(Path.cwd()))
    with capture_output():
        cells = [
            shell.run_cell("%load_ext tttlang"),
            shell.run_cell("%%ttt lesson --solve-time 30\nGAME 3x3\nPLAYER_CHOICE 1 b2\nSHOW\n"),
            shell.run_cell("%%ttt wrong\nGAME 3x3\nEXPECT DRAW\n"),
        ]
    show("cells", [cell.success for cell in cells], shell.user_ns["lesson"].games)
    show("wrong", [(each.line, each.code) for each in shell.user_ns["wrong"].diagnostics])


if __name__ == "__main__":
    for part in sys.argv[1:]:
        globals()[part]()
