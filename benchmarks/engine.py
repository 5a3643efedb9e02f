"""The solver beside easyAI; the bots and enumeration beside OpenSpiel."""

import json
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyspiel
from easyAI import Negamax, TranspositionTable, TwoPlayerGame
from measure import PLAYERS, TTT, chosen_parts, command, least_time, random_game, report, timed

from tttlang import Board, Game, Point, Record
from tttlang.engine import choose_move, solve
from tttlang.formats.script_writer import script_text

GOMOKU = Game(Board(15, 15), PLAYERS, win_length=5)
PUBLISHED = {
    (4, 4, 4): 0,
    (5, 5, 4): 0,
    (7, 4, 4): 0,
    (6, 6, 5): 0,
    (7, 7, 5): 0,
    (6, 5, 4): 1,
    (6, 6, 4): 1,
}
# OpenSpiel's name for each game, its playouts, and how many times as fast we should be.
PLAYOUT_PEERS = {
    "connect-four": ("connect_four", 50_000, 3),
    "ultimate": ("ultimate_tic_tac_toe", 20_000, 3),
    "gomoku": ("gomoku", 10_000, 30),
}
LINES = [range(0, 16, 5), range(3, 13, 3)]
LINES += [line for n in range(4) for line in (range(4 * n, 4 * n + 4), range(n, 16, 4))]
MASKS = [sum(1 << cell for cell in line) for line in LINES]

OPENSPIEL_WALK = """
import sys, pyspiel
def walk(state, moves):
    if state.is_terminal():
        winner = {1: 1, -1: 2, 0: 0}[state.returns()[0]]
        row = [len(moves), winner, *moves, *[10] * (9 - len(moves))]
        sys.stdout.write(",".join(map(str, row)) + "\\n")
    for move in state.legal_actions():
        walk(state.child(move), [*moves, move])
sys.stdout = open(1, "w")
walk(pyspiel.load_game("tic_tac_toe").new_initial_state(), [])
sys.stdout.flush()
"""


class EasyFourByFour(TwoPlayerGame):
    """With bit masks, so that easyAI is not held back by a slow board."""

    def __init__(self, game: Game) -> None:
        self.players, self.current_player, self.stones = [None, None], 1, [0, 0, 0]
        for _, (x, y) in game.choices:
            self.make_move(4 * y + x - 5)
            self.switch_player()

    def possible_moves(self) -> list[int]:
        taken = self.stones[1] | self.stones[2]
        return [cell for cell in range(16) if not taken >> cell & 1]

    def make_move(self, move: int) -> None:
        self.stones[self.current_player] ^= 1 << move

    unmake_move = make_move

    def scoring(self) -> int:
        rival = self.stones[self.opponent_index]
        return -100 if any(rival & mask == mask for mask in MASKS) else 0

    def is_over(self) -> bool:
        return self.stones[1] | self.stones[2] == 0xFFFF or self.scoring() != 0

    def ttentry(self) -> tuple[int, ...]:
        return tuple(self.stones)


def easy_winner(game: Game) -> object:
    search = Negamax(16 - game.move_count, win_score=100, tt=TranspositionTable())
    search(EasyFourByFour(game))
    mover = game.move_count % 2
    return None if search.alpha == 0 else PLAYERS[mover if search.alpha > 0 else 1 - mover]


def published_values() -> None:
    for (width, height, length), winner in PUBLISHED.items():
        start = time.perf_counter()
        solution = solve(Game(Board(width, height), PLAYERS, win_length=length))
        assert solution.winner == (None, *PLAYERS)[winner]
        label = f"solve {width},{height},{length} ({solution.nodes:,} nodes), s"
        report(label, time.perf_counter() - start, at_most=60)


def beside_easyai(folder: Path) -> None:
    empty = Game(Board(4, 4), PLAYERS, win_length=4)
    peer = timed(lambda: easy_winner(empty))
    report("easyAI solves 4,4,4, s", peer)
    report("  we are faster by", peer / timed(lambda: solve(empty)), at_least=100)
    rng = random.Random(1)
    positions = [random_game(rng, 4, 4, moves=rng.randint(2, 10)) for _ in range(11_000)]
    positions = [game for game in positions if not game.outcome][:10_000]
    ours, theirs = [], []
    label_rate = 10_000 / timed(lambda: ours.extend(solve(game).winner for game in positions))
    their_rate = 100 / timed(lambda: theirs.extend(map(easy_winner, positions[:100])))
    report("easyAI labels 4,4,4 positions of 2 to 10 stones, a second", their_rate)
    report("we label them, a second", label_rate)
    report("  times easyAI", label_rate / their_rate, at_least=100)
    report("  labels of easyAI's 100 that differ", sum(map(lambda a, b: a != b, ours, theirs)))
    path = folder / "positions.ttt"
    path.write_text("".join(script_text(Record(game, {})) for game in positions))
    report("ttt solve --json on the 10,000, s", command(TTT, "solve", "--json", path).seconds)


def openspiel_bot(playouts: int, seed: int, name: str = "gomoku") -> pyspiel.MCTSBot:
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    game = pyspiel.load_game(name)
    return pyspiel.MCTSBot(game, evaluator, 2.0, playouts, 1000, True, seed, False)


def openspiel_rate(name: str, playouts: int) -> float:
    bot, state = openspiel_bot(playouts, 1, name), pyspiel.load_game(name).new_initial_state()
    return playouts / least_time(lambda: bot.step(state))


def our_rate(variant: str, playouts: int, threads: int = 1) -> float:
    """That of a whole move of the bot, from the empty board."""
    game, spec = Game(variant=variant), f"mcts:playouts={playouts},threads={threads}"
    return playouts / least_time(lambda: choose_move(game, spec))


def playout_rates() -> None:
    """Both sides search for about as long, so ours grows the larger and slower tree."""
    for variant, (name, playouts, target) in PLAYOUT_PEERS.items():
        rounds = [(openspiel_rate(name, playouts), our_rate(variant, 300_000)) for _ in range(3)]
        peer, ours = map(max, zip(*rounds, strict=True))
        report(f"OpenSpiel's MCTSBot on {name}, playouts/s", peer)
        report("  mcts on one thread, playouts/s", ours)
        report("  times OpenSpiel", ours / peer, at_least=target)


def two_threads() -> None:
    rounds = [(our_rate("gomoku", 300_000), our_rate("gomoku", 600_000, 2)) for _ in range(5)]
    one, two = map(max, zip(*rounds, strict=True))
    report("mcts on gomoku with two threads, times one", two / one, at_least=1.6)


def strong_against_openspiel() -> None:
    peer_rate = max(openspiel_rate("gomoku", 10_000) for _ in range(3))
    seconds, wins, spent, moves = 0.02, 0, [0.0, 0.0], [0, 0]
    for number in range(40):
        game, state = GOMOKU, pyspiel.load_game("gomoku").new_initial_state()
        peer = openspiel_bot(round(10 * seconds * peer_rate), number)
        while game.outcome is None:
            side, start = (game.move_count + number) % 2, time.perf_counter()
            if side == 0:
                point = choose_move(game, f"strong:time={seconds}", seed=number)
            else:
                row, column = divmod(peer.step(state), 15)
                point = Point(column + 1, row + 1)
            spent[side] += time.perf_counter() - start
            moves[side] += 1
            game = game.play(point)
            state.apply_action(15 * (point.y - 1) + point.x - 1)
        assert state.is_terminal()
        wins += game.winner == PLAYERS[number % 2]
    report("strong's wins in 40 games against MCTSBot", wins, at_least=38)
    ratio = spent[1] / moves[1] / (spent[0] / moves[0])
    report("  MCTSBot's time a move, times strong's", ratio, at_least=10)


def enumeration(folder: Path) -> None:
    seconds, outputs = [], []
    for words in ((sys.executable, "-c", OPENSPIEL_WALK), (TTT, "enumerate")):
        path = folder / "rows.csv"
        with path.open("wb") as rows:
            command(*words, output=rows.fileno())
        outputs.append(path.read_bytes())
        seconds.append(min(command(*words).seconds for _ in range(3)))
    assert outputs[0] == outputs[1]
    report("a walk of OpenSpiel's tree writes all 3x3 games, s", seconds[0])
    report("ttt enumerate, s", seconds[1])
    report("  times as fast", seconds[0] / seconds[1], at_least=5)


def filling_the_largest_board(folder: Path) -> None:
    path = folder / "random.ttt"
    path.write_text("GAME 100x100\nWIN_LENGTH 100\nPLAYER_BOT 1 random\nPLAYER_BOT 2 random\n")
    report("two random bots fill 100x100, s", command(TTT, "run", path).seconds, at_most=3)


def interruption() -> None:
    searches = [
        "from tttlang.engine import solve as f; a = {}",
        "from tttlang.engine import solve as f; a = dict(all_cells=True, threads=2)",
        "from tttlang.engine import count_games as f; a = dict(memory=2000)",
        *(
            f"from tttlang.engine import choose_move as f; a = dict(spec={json.dumps(spec)})"
            for spec in ("strong:time=60", "mcts:time=60,threads=2")
        ),
    ]
    start = "from tttlang import run; g = run('GAME 12x12\\nWIN_LENGTH 6').games[0].play((6, 6))"
    # A background job ignores Ctrl-C, and the programs that it starts would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    delays = []
    for search in searches:
        if "count_games" in search:
            search += "; g = run('GAME 5x4\\nWIN_LENGTH 4').games[0]"
        code = f"{start}; {search}; f(g, **a)"
        process = subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL)
        time.sleep(2)
        assert process.poll() is None
        process.send_signal(signal.SIGINT)
        delays.append(timed(process.wait))
    report("from Ctrl-C to exit, the slowest of five searches, s", max(delays), at_most=0.2)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        parts = {
            "published": published_values,
            "enumerate": lambda: enumeration(Path(scratch)),
            "largest-board": lambda: filling_the_largest_board(Path(scratch)),
            "interrupt": interruption,
            "mcts": playout_rates,
            "threads": two_threads,
            "strong": strong_against_openspiel,
            "easyai": lambda: beside_easyai(Path(scratch)),
        }
        for part in chosen_parts(__doc__, parts):
            parts[part]()
