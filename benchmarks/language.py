"""Reading speed beside python-chess, the cost of a move, and start-up time."""

import io
import os
import random
import sys
import tempfile
import timeit
from pathlib import Path
from statistics import median

import chess.pgn
import pyspiel
from measure import PLAYERS, TTT, command, random_game, report, timed

from tttlang import Board, Choice, Game, Point

BARE_PROGRAM = """
import lark, rich.console, typer
app = typer.Typer()
@app.command()
def run(): pass
@app.command()
def other(): pass
app()
"""


def write_games(path: Path, wanted: int, comments: bool, rule: str | None = None) -> int:
    rng, moves = random.Random(1), 0
    with path.open("w") as stream:
        while moves < wanted:
            stream.write(f"GAME 15x15\nRULE {rule}\n" if rule else "GAME 15x15\nWIN_LENGTH 5\n")
            for turn, (_, point) in enumerate(random_game(rng, 15, 5, rule=rule).choices):
                moves += 1
                comment = f"  # move {moves}" if comments else ""
                stream.write(f"PLAYER_CHOICE {turn % 2 + 1} {point}{comment}\n")
    return moves


def random_pgn(wanted: int) -> tuple[str, int]:
    rng, moves, games = random.Random(1), 0, []
    while moves < wanted:
        board = chess.Board()
        while board.ply() < 110 and not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        moves += board.ply()
        games.append(str(chess.pgn.Game.from_board(board)))
    return "\n\n".join(games), moves


def read_pgn(text: str) -> None:
    stream = io.StringIO(text)
    while chess.pgn.read_game(stream):
        pass


def write_variant_games(path: Path, name: str, moves: int) -> int:
    """Random games of a variant, with at least so many moves. Gives how many they have."""
    rng, written = random.Random(1), 0
    with path.open("w") as file:
        while written < moves:
            game = Game(variant=name)
            file.write(f"GAME {name}\n")
            while game.to_move:
                point = rng.choice(game.legal_points())
                file.write(f"PLAYER_CHOICE {game.number_of(game.to_move)} {point}\n")
                game = game.play(point)
            written += game.move_count
    return written


def reading(folder: Path) -> None:
    pgn, chess_moves = random_pgn(50_000)
    peer = chess_moves / min(timed(lambda: read_pgn(pgn)) for _ in range(3))
    report("python-chess reads PGN, moves/s", peer)
    path = folder / "games.ttt"
    for label, comments in (("a comment on every line", True), ("plain", False)):
        moves = write_games(path, 1_000_000, comments)
        usage = min(command(TTT, "check", path) for _ in range(3))
        report(f"ttt check, {label}, moves/s", moves / usage.seconds)
        report(
            "  times python-chess", moves / usage.seconds / peer, at_least=None if comments else 4
        )
        report("  MB", usage.megabytes, at_most=100)
    renju = folder / "renju.ttt"
    renju_moves = write_games(renju, 500_000, False, "renju")
    rate = renju_moves / min(command(TTT, "check", renju) for _ in range(3)).seconds
    report("ttt check, renju, moves/s", rate)
    report("  times the plain rate", rate / (moves / usage.seconds), at_least=0.25)
    for name in ("connect-four", "connect6", "pente"):
        variant = folder / f"{name}.ttt"
        variant_moves = write_variant_games(variant, name, 500_000)
        rate = variant_moves / min(command(TTT, "check", variant) for _ in range(3)).seconds
        report(f"ttt check, {name}, moves/s", rate)
        report("  times the plain rate", rate / (moves / usage.seconds), at_least=1 / 3)
    path.write_bytes(path.read_bytes() * 10)
    tenfold = min(command(TTT, "check", path) for _ in range(3))
    report("ten times the input, times as long", tenfold.seconds / usage.seconds, at_most=11)
    report("  MB", tenfold.megabytes, at_most=100)
    path.write_bytes(b"x" * 200_000_000)
    usage = command(TTT, "check", path, status=1)
    report("200 MB without a newline is refused in, s", usage.seconds, at_most=2)
    report("  MB", usage.megabytes, at_most=100)


def move_cost(game: Game) -> float:
    assert game.to_move
    choices = [Choice(game.to_move, point) for point in game.free_points()]
    rounds = 20_000 // len(choices)
    best = min(timeit.repeat(lambda: list(map(game.addChoice, choices)), number=rounds, repeat=7))
    return best / rounds / len(choices) * 1e6


def moving() -> None:
    small = Game(Board(3, 3), PLAYERS).play(Point(2, 2)).play(Point(1, 1))
    large = random_game(random.Random(1), 100, 30, moves=9_900)
    assert large.move_count == 9_900
    early, late = move_cost(small), move_cost(large)
    report("addChoice on 3x3, µs", early)
    report("addChoice after 9,900 moves on 100x100, µs", late)
    report("  times as long", late / early, at_most=3)


def our_random_play(games: int) -> int:
    rng, moves = random.Random(1), 0
    for _ in range(games):
        game = Game(Board(15, 15), win_length=5)
        while game.outcome is None:
            game = game.play(rng.choice(game.free_points()))
        moves += game.move_count
    return moves


def openspiel_random_play(games: int) -> int:
    rng, moves, gomoku = random.Random(1), 0, pyspiel.load_game("gomoku")
    for _ in range(games):
        state = gomoku.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        moves += state.move_number()
    return moves


def random_play() -> None:
    # Both list the free cells in the same order, so with one seed they play the same games.
    moves = our_random_play(500)
    assert moves == openspiel_random_play(500)
    rounds = [
        (timed(lambda: our_random_play(500)), timed(lambda: openspiel_random_play(500)))
        for _ in range(7)
    ]
    ours, peer = (moves / min(column) for column in zip(*rounds, strict=True))
    report("OpenSpiel plays random 15x15 games, moves/s", peer)
    report("free_points and play, moves/s", ours)
    report("  times OpenSpiel", ours / peer, at_least=0.5)


def starting(folder: Path) -> None:
    (folder / "bare.py").write_text(BARE_PROGRAM)
    script = Path(__file__).parent.parent / "examples/classic.ttt"
    os.environ["FORCE_COLOR"] = "1"
    pairs = [
        (command(sys.executable, folder / "bare.py", "run"), command(TTT, "run", script))
        for _ in range(21)
    ]
    bare, ours = (median(usage.seconds for usage in column) for column in zip(*pairs, strict=True))
    report("a bare Lark, Typer and Rich program, ms", bare * 1000)
    report("ttt run of a small script, in colour, ms", ours * 1000)
    report("  times as long", ours / bare, at_most=1.3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        starting(Path(scratch))
        moving()
        random_play()
        reading(Path(scratch))
