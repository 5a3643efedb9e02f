"""Matches and ratings, and both ends of the Gomocup protocol.

>>> summary = run_match(["rules", "random"], games=20, seed=1)
>>> summary.data()["games"]
20
"""

from typing import TYPE_CHECKING

from tttlang.lazy import lazy_names

if TYPE_CHECKING:
    from tttlang.arena.entrants import Entrant
    from tttlang.arena.errors import MatchError
    from tttlang.arena.match import run_match
    from tttlang.arena.rating_records import rate_records
    from tttlang.arena.summary import Summary
else:
    # The brain and each bot's process import this package, and need none of these.
    __getattr__ = lazy_names(
        __name__,
        {
            "Entrant": "tttlang.arena.entrants",
            "MatchError": "tttlang.arena.errors",
            "Summary": "tttlang.arena.summary",
            "rate_records": "tttlang.arena.rating_records",
            "run_match": "tttlang.arena.match",
        },
    )

__all__ = ["Entrant", "MatchError", "Summary", "rate_records", "run_match"]
