"""The library's way to search a collection: `tttlang.find`."""

import os
from collections.abc import Iterable

from tttlang.collection.found import Found
from tttlang.collection.questions import Filters
from tttlang.collection.search import search
from tttlang.formats.given_moves import play_moves
from tttlang.formats.options import ReadOptions
from tttlang.game import Game, Rules
from tttlang.game.row_numbers import counting_rows
from tttlang.textio.files import PathName


def find(
    paths: PathName | Iterable[PathName],
    position: Game | str = "",
    *,
    player: str | Iterable[str] = (),
    since: str | None = None,
    until: str | None = None,
    result: str | None = None,
    flip_rows: bool = False,
    encoding: str | None = None,
) -> Found:
    """The games in files and folders that reach a position, and the moves that were played next.

    `position` is moves such as "h8 i9", which are tried on each board of the collection. Or it is a
    Game: then only games of its rules count, and a record that states no rules is read by those.
    The filters are those of `ttt find`, and `flip_rows` and `encoding` are as for `load`.

    A bad game raises nothing, and is told in `diagnostics`. A missing path raises OSError.
    """
    paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    for path in paths:
        os.stat(path)
    filters = Filters((player,) if isinstance(player, str) else tuple(player), since, until, result)
    options = ReadOptions(flip_rows=flip_rows, encoding=encoding)
    if isinstance(position, Game):
        options = options.under(position.rules)

    def question(rules: Rules) -> Game | None:
        if isinstance(position, Game):
            return position if rules == position.rules else None
        return play_moves(Game.under(rules), position)

    with counting_rows(flip_rows):
        return search(paths, question, options, filters)
