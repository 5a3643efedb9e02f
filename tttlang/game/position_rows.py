"""A position written as rows of signs, such as `X O .`."""

from collections.abc import Iterable, Sequence

from tttlang.game.errors import BadPosition
from tttlang.game.signs import sign_key
from tttlang.game.values import Board, Choice, Player, Point
from tttlang.textio.characters import code_point, graphemes, is_visible


def cells_of(row: str) -> list[str]:
    """Cut a row into the signs and dots of its cells."""
    return [cell for word in row.split() for cell in graphemes(word)]


def read_rows(rows: Sequence[str], board: Board, players: Iterable[Player]) -> list[Choice]:
    """Read the stones that the rows show. Raises BadPosition, which names the row at fault."""
    owners = {sign_key(player.sign): player for player in players}
    stones = []
    for y, row in enumerate(rows, 1):
        if y > board.height:
            raise BadPosition(f"a {board} board has no row {y}", y)
        cells = cells_of(row)
        for x, cell in enumerate(cells, 1):
            key = sign_key(cell)
            if owner := owners.get(key) or owners.get(key.swapcase()):
                stones.append(Choice(owner, Point(x, y)))
            elif key != ".":
                named = f"'{cell[:30]}'" if is_visible(cell[0]) else code_point(cell[0])
                raise BadPosition(f"{named} is nobody's sign; a cell is {_choices(owners)}", y)
        if len(cells) != board.width:
            shown = row if len(row) <= 60 else f"{row[:60]}…"
            raise BadPosition(
                f"the row '{shown}' must have {board.width} cells, not {len(cells)}", y
            )
    if len(rows) < board.height:
        raise BadPosition(f"a {board} board needs {board.height} rows, not {len(rows)}", len(rows))
    return stones


def write_rows(stones: Iterable[Choice], board: Board) -> list[str]:
    """Write the stones as rows of signs, from the top."""
    rows = [["."] * board.width for _ in range(board.height)]
    for player, (x, y) in stones:
        rows[y - 1][x - 1] = player.sign
    return [" ".join(row) for row in rows]


def _choices(owners: dict[str, Player]) -> str:
    return f"{', '.join(player.sign for player in owners.values())} or a dot"
