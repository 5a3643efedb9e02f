"""What can go wrong in a match: errors that stop it, and failures of one entrant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from tttlang.game.result_tags import ForfeitKind
from tttlang.textio.errors import reason

if TYPE_CHECKING:  # Each bot's process imports this module, and needs none of these.
    from tttlang.arena.ratings.summary import Summary
    from tttlang.language.diagnostics import Diagnostic
    from tttlang.textio.files import PathName


class MatchError(Exception):
    """The match cannot begin or go on. Nobody has lost a game by it.

    `problems` has a message for each cause; a word in backticks is the name of a setting.
    `summary` has the games that were played, if any were.
    """

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems
        self.summary: Summary | None = None

    def __str__(self) -> str:
        return "\n".join(self.problems)


class BadOpenings(MatchError):
    """The file of openings has faults, or holds none."""

    def __init__(self, problem: str, path: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(problem)
        self.path, self.diagnostics = path, diagnostics


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended the match. `summary` has the games that were played, if any were."""

    summary: Summary | None = None


class Forfeit(Exception):
    """The entrant misbehaved in the way that `kind` says. The message completes "it ..."."""

    def __init__(self, message: str, kind: ForfeitKind = ForfeitKind.UNKNOWN) -> None:
        super().__init__(message)
        self.kind = kind


class TimedOut(Forfeit):
    """The entrant did not answer in time."""

    def __init__(self, message: str) -> None:
        super().__init__(message, ForfeitKind.TIME)


class CannotStart(Exception):
    """The entrant's program is not there to play. The message completes "it ..."."""


@contextmanager
def explaining_os_errors(action: str, path: PathName) -> Iterator[None]:
    """Turn a failure to read or write a file into a MatchError that names it."""
    try:
        yield
    except OSError as error:
        raise MatchError(f"cannot {action} {path}: {reason(error)}") from None


@contextmanager
def explaining_bad_values() -> Iterator[None]:
    """Turn the ValueError about a bad setting into a MatchError."""
    try:
        yield
    except ValueError as error:
        raise MatchError(str(error)) from None
