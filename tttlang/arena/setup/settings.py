"""What can be set for a match, and which values go together."""

import os
from collections.abc import Mapping
from dataclasses import dataclass

from tttlang.arena.clocks import DEFAULT_GRACE, DEFAULT_START_TIME
from tttlang.arena.ratings.sprt import Sprt
from tttlang.arena.value_checks import SECONDS, TIME_RANGES, Range, check_path, check_ranges
from tttlang.textio.files import PathName

MAX_ENTRANTS = 64
MAX_GAMES = 10_000_000
PATHS = ("openings", "out", "report", "log")

_ELO = Range(-1000, 1000)
_ERROR_RATE = Range(0.000_001, 0.49)
_RANGES = TIME_RANGES | {
    "games": Range(1, MAX_GAMES, whole=True),
    "opening_moves": Range(0, 10**9, whole=True),
    "draw_after": Range(1, 10**9, whole=True),
    "retries": Range(0, 100, whole=True),
    "start_time": SECONDS._replace(least=0.1),
    "seed": Range(0, 10**30 - 1, whole=True),
    "jobs": Range(1, 1024, whole=True),
    "sprt_elo0": _ELO,
    "sprt_elo": _ELO,
    "sprt_alpha": _ERROR_RATE,
    "sprt_beta": _ERROR_RATE,
}
_NEEDS = {
    "resume": "out",
    "shuffle": "openings",
    "transform": "openings",
    "sprt_elo0": "sprt",
    "sprt_alpha": "sprt",
    "sprt_beta": "sprt",
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The keywords of `run_match`, which are also the keys of a configuration file."""

    games: int | None = None
    gauntlet: bool = False
    seed: int | None = None
    draw_after: int | None = None

    openings: PathName | None = None
    opening_moves: int | None = None
    shuffle: bool = False
    transform: bool = False

    move_time: float | None = None
    clock: float | None = None
    increment: float = 0.0
    grace: float = DEFAULT_GRACE
    start_time: float = DEFAULT_START_TIME
    retries: int | None = None

    sprt: bool = False
    sprt_elo0: float = 0.0
    sprt_elo: float = 20.0
    sprt_alpha: float = 0.05
    sprt_beta: float = 0.05

    about_names: bool = False
    keep_going: bool = False
    strict: bool = False
    jobs: int | None = None
    scheduler: str | None = None

    out: PathName | None = None
    resume: bool = False
    notes: bool = False
    report: PathName | None = None
    log: PathName | None = None

    @staticmethod
    def check_values(values: Mapping[str, object]) -> None:
        """Check each value by itself, whatever the other settings are, or raise ValueError."""
        check_ranges(values, _RANGES, "`{}`")
        for name, value in values.items():
            default = getattr(Settings, name)
            if isinstance(default, bool) and not isinstance(value, bool):
                raise ValueError(f"`{name}` is true or false, not {value!r}")
            if name in (*PATHS, "scheduler") and value is not None:
                if not isinstance(value, str | os.PathLike):
                    raise ValueError(f"`{name}` is text, not {value!r}")
                check_path(f"`{name}`", value)

    def __post_init__(self) -> None:
        self.check_values(vars(self))
        if self.openings and self.opening_moves is not None:
            raise ValueError("give `openings` or `opening_moves`, not both")
        if self.sprt_elo0 >= self.sprt_elo:
            raise ValueError("`sprt_elo` must be above `sprt_elo0`")
        for name, needed in _NEEDS.items():
            if getattr(self, name) != getattr(Settings, name) and not getattr(self, needed):
                raise ValueError(f"`{name}` needs `{needed}`")

    @property
    def test(self) -> Sprt | None:
        """The sequential test, if there is one."""
        test = Sprt(self.sprt_elo0, self.sprt_elo, self.sprt_alpha, self.sprt_beta)
        return test if self.sprt else None
