"""Matches and ratings, and both ends of the Gomocup protocol.

>>> summary = run_match(["rules", "random"], games=20, seed=1)
>>> summary.data()["games"]
20
"""

from typing import TYPE_CHECKING

from tttlang.lazy import lazy_names

if TYPE_CHECKING:
    from tttlang.arena.entrants.entrant import Entrant
    from tttlang.arena.errors import MatchError
    from tttlang.arena.match import run_match
    from tttlang.arena.rate import rate_records
    from tttlang.arena.ratings.summary import Summary
else:
    # The brain and each bot's process import this package, and need none of these.
    __getattr__ = lazy_names(
        __name__,
        {
            "Entrant": "tttlang.arena.entrants.entrant",
            "MatchError": "tttlang.arena.errors",
            "Summary": "tttlang.arena.ratings.summary",
            "rate_records": "tttlang.arena.rate",
            "run_match": "tttlang.arena.match",
        },
    )

__all__ = ["Entrant", "MatchError", "Summary", "rate_records", "run_match"]
