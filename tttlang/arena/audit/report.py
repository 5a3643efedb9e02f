"""An audit's findings as a script with comments, as JSON data, and as a gradebook's row."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from tttlang.arena.audit.findings import Findings, Mistake
from tttlang.engine.shared_solver import RESULT_WORDS, result_for
from tttlang.formats.script_writer import setup_lines
from tttlang.game import Game, Player, Point
from tttlang.render.board_text import board_lines
from tttlang.render.position_data import cells_text, moves_text
from tttlang.textio.display import counted, printable

GRADEBOOK_COLUMNS = (
    *("entrant", "ok", "positions", "mistakes", "can_lose"),
    *("forfeits", "inconsistent", "unjudged", "complete", "fault"),
)
_COMMENT_WIDTH = 78
_MOST_BEST_CELLS = 50  # More would not be read, and might not fit on a line of a script.


def findings_data(found: Findings) -> dict[str, Any]:
    """The findings as the data that `--json` prints. It has each of GRADEBOOK_COLUMNS."""
    return {
        "entrant": found.entrant.name,
        "ok": found.ok,
        "positions": found.positions,
        "mistakes": found.mistakes,
        "can_lose": found.can_lose,
        "forfeits": found.forfeits,
        "inconsistent": found.inconsistent,
        "unjudged": found.unjudged,
        "complete": found.is_complete,
        "fault": "; ".join(_faults(found)) or None,
        "forfeit_kind": found.forfeit and found.forfeit.kind,
        "script": _script(found) or None,
    }


def findings_text(found: Findings) -> str:
    """The findings in words, and then any mistake as a game. The words are comments, so it runs."""
    lines = []
    for sentence in _sentences(found):
        parts = wrap(printable(sentence), _COMMENT_WIDTH, break_on_hyphens=False)
        lines += [f"# {part}\n" for part in parts]
    return "".join(lines) + _script(found)


def _sentences(found: Findings) -> Iterator[str]:
    yield f"{found.entrant.name} {_verdict(found)}."
    if found.lost_anyway:
        yield f"As {found.lost_anyway.sign} even perfect play loses, so that alone is no fault."
    positions = counted(found.positions, "position")
    asked = f"a sample of {positions}" if found.is_sample else positions
    if found.mistakes:
        worsen = "worsens" if found.mistakes == 1 else "worsen"
        yield f"In {asked}, {found.mistakes:,} of its moves {worsen} the result."
    elif found.unjudged:
        yield f"In {asked}, no move was shown to worsen the result."
    elif found.positions > found.forfeits:
        yield f"In {asked}, none of its moves worsens the result."
    if found.unjudged:
        yield f"That leaves out {found.unjudged:,} of them, which the solver could not judge."
    if found.inconsistency:
        game, points = found.inconsistency
        yield (
            f"It answered at least {counted(found.inconsistent, 'position')} in two ways, such as "
            f"{' or '.join(point.name for point in points)} {_when(game)}. Each answer was "
            "followed, but it may have others."
        )
    if found.forfeit:
        yield f"It forfeits in {counted(found.forfeits, 'position')}: {_forfeit(found)}."
    if found.stopped:
        yield f"The audit stopped early, because it {found.stopped}."
    if found.mistake:
        yield f"The shortest game {'found ' * (not found.is_complete)}that shows a mistake:"


def _verdict(found: Findings) -> str:
    if found.beaten_as:
        signs = sorted((player.name, player.sign) for player in found.beaten_as)
        return f"can be beaten, as {' and as '.join(sign for _, sign in signs)}"
    if found.forfeits:
        return "can lose by forfeit"
    if found.is_complete and not found.inconsistent:
        return "cannot be beaten"
    return "was not beaten"


def _faults(found: Findings) -> Iterator[str]:
    if found.forfeit:
        yield _forfeit(found)
    if found.mistake:
        yield f"{_when(found.mistake.game)}, {_harm(found.mistake)}"
    if found.stopped and not found.forfeit:
        yield f"it {found.stopped}"


def _forfeit(found: Findings) -> str:
    assert found.forfeit
    return f"{_when(found.forfeit.game)}, it {found.forfeit.cause}"


def _when(game: Game) -> str:
    return f"after {moves_text(game)}" if game.move_count else "at the start"


def _harm(mistake: Mistake) -> str:
    game, point, *winners = mistake
    assert game.to_move
    had, has = (RESULT_WORDS[result_for(game.to_move, winner)] for winner in winners)
    return f"{point.name} turns a {had} into a {has}"


def _script(found: Findings) -> str:
    """The game up to the mistake, with claims of what perfect play gives before and after it."""
    if found.mistake is None:
        return ""
    game, point, winner_before, winner_after = found.mistake
    assert game.to_move

    def choice(player: Player, point: Point) -> str:
        return f"PLAYER_CHOICE {game.number_of(player)} {point.name}"

    def solved(winner: Player | None) -> str:
        return f"EXPECT SOLVED {f'WINNER {game.number_of(winner)}' if winner else 'DRAW'}"

    lines = [
        *setup_lines(game),
        *(choice(*each) for each in game.choices),
        *(f"# {line}".rstrip() for line in board_lines(game)),
        f"# The bot is {game.to_move.sign}. With perfect play from here:",
        solved(winner_before),
    ]
    if 0 < len(found.best) <= _MOST_BEST_CELLS:
        lines.append(f"EXPECT BEST {cells_text(found.best)}")
    lines += [choice(game.to_move, point), f"NOTE The bot's {_harm(found.mistake)}."]
    return "".join(f"{line}\n" for line in [*lines, solved(winner_after)])
