"""Matches and ratings, and both ends of the Gomocup protocol.

>>> summary = run_match(["rules", "random"], games=20, seed=1)
>>> summary.data()["games"]
20
"""

from typing import TYPE_CHECKING

from tttlang.imports import lazy_names

if TYPE_CHECKING:
    from tttlang.arena.entrants.entrant import Entrant
    from tttlang.arena.errors import MatchError
    from tttlang.arena.match import run_match
    from tttlang.arena.rate import rate_records
    from tttlang.arena.ratings.summary import Summary
    from tttlang.game.result_tags import ForfeitKind
else:
    # The brain and each bot's process import this package, and need none of these.
    __getattr__ = lazy_names(
        __name__,
        {
            "Entrant": "arena.entrants.entrant",
            "ForfeitKind": "game.result_tags",
            "MatchError": "arena.errors",
            "Summary": "arena.ratings.summary",
            "rate_records": "arena.rate",
            "run_match": "arena.match",
        },
    )

__all__ = ["Entrant", "ForfeitKind", "MatchError", "Summary", "rate_records", "run_match"]
