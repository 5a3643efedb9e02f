"""How long `ttt lsp` takes to answer, as an editor sees it. It needs tttlang[lsp].

Each edit makes a line that the server has never seen. The peer is `ttt check` on the same file,
which is what an editor without a server would run.
"""

import random
import statistics
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lsprotocol import types
from measure import TTT, command, random_game, report, timed

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from lsp_client import Editor, File

LINES = 1000
EDITS = 100


def games(rng: random.Random, side: int, length: int, heading: str = "") -> list[str]:
    lines: list[str] = []
    while len(lines) < LINES:
        game = random_game(rng, side, length, rule="renju" if heading else None)
        lines += [f"GAME {side}x{side}", heading or f"WIN_LENGTH {length}"]
        for player, point in game.choices:
            lines.append(f"PLAYER_CHOICE {game.number_of(player)} {point}")
    return lines[:LINES]


def scripts(rng: random.Random) -> dict[str, list[str]]:
    renju = games(rng, 15, 5, "RULE RENJU")
    notes = [f"NOTE 🐱 {number} {'is a long remark, ' * 6}" for number in range(LINES // 2)]
    return {
        "3x3 games": games(rng, 3, 3),
        "renju games": renju,
        "one 100x100 game": games(rng, 100, 9),
        "long notes": [line for pair in zip(renju, notes, strict=False) for line in pair],
        "an error in each line": [f"{line} oops{at}" for at, line in enumerate(renju)],
    }


def edit(file: File, lines: list[str], row: int, mark: int) -> None:
    """Until the diagnostics and the new colours have both come."""
    typed = f"{lines[row]}  # {mark}" if mark % 2 else f"{lines[row]} {mark}"
    file.change("\n".join([*lines[:row], typed, *lines[row + 1 :]]))
    file.ask("semanticTokens/full", types.SemanticTokensParams)


def median_milliseconds(work: Callable[[], object]) -> float:
    return 1000 * statistics.median(timed(work) for _ in range(21))


def main() -> None:
    rng = random.Random(1)
    editors: list[Editor] = []
    report("start of the server, ms", 1000 * timed(lambda: editors.append(Editor())))
    (editor,) = editors
    kinds = scripts(rng)
    for name, lines in kinds.items():
        file = editor.open("")
        first = timed(partial(edit, file, lines, 0, 1))
        edits = [partial(edit, file, lines, rng.randrange(LINES), mark) for mark in range(EDITS)]
        times = sorted(1000 * timed(each) for each in edits)
        report(f"an edit to 1,000 lines, {name}: median ms", times[EDITS // 2], at_most=50)
        report("  95th percentile, ms", times[EDITS * 95 // 100], at_most=50)
        report("  pasting all the lines at once, ms", 1000 * first)
        file.close()

    lines = kinds["renju games"]
    file = editor.open("\n".join([*lines[:-1], "PLAYER_CHOICE 1 "]))
    requests = {
        "hover": lambda: file.hover(LINES - 2, 0),
        "completion of a cell": lambda: file.completions(LINES - 1),
        "formatting": file.formatting,
        "outline": lambda: file.ask("documentSymbol", types.DocumentSymbolParams),
    }
    for name, request in requests.items():
        report(f"{name}, renju games: median ms", median_milliseconds(request))
    editor.quit()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "renju.ttt")
        path.write_text("\n".join(lines))
        report("ttt check on the renju games, ms", 1000 * command(TTT, "check", path).seconds)


if __name__ == "__main__":
    main()
