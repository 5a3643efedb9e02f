"""Lets `py:` and `pbrain:` programs, called guests, play in a live game with people."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property
from threading import Event
from typing import TYPE_CHECKING, Any

from tttlang.engine.interface import Engine, NewEngine
from tttlang.game import Game, Point, Rules

if TYPE_CHECKING:
    from tttlang.arena.entrants.guest import Guest


def is_guest(spec: str) -> bool:
    """Whether the spec names a program, rather than a built-in bot.

    Only a person's own command may start one, never a script.
    """
    return spec.startswith(("py:", "pbrain:"))


@contextmanager
def running_guests(
    specs: Iterable[str], rules: Rules, base: NewEngine, stop: Event
) -> Iterator[NewEngine]:
    """Start the guests among the specs, and yield a maker of engines that can ask them to move.

    The engines leave all other work to `base`, and start no program for any other spec. Raises
    ValueError if a program cannot start.
    """
    with ExitStack() as running:
        guests = {}
        for spec in dict.fromkeys(filter(is_guest, specs)):
            # Imported here, so that a game with no guests does not wait for the arena.
            from tttlang.arena.entrants.guest import Guest

            guests[spec] = guest = Guest(spec, stop)
            running.callback(guest.close)
            guest.try_starting(rules)
        yield (lambda: _EngineWithGuests(guests, base)) if guests else base


class _EngineWithGuests:
    """An Engine that takes the guests' moves from their programs, and the rest from another."""

    def __init__(self, guests: Mapping[str, Guest], base: NewEngine) -> None:
        self._guests, self._new_base = guests, base

    @cached_property
    def _base(self) -> Engine:
        return self._new_base()

    def move(self, game: Game, spec: str, seed: int) -> Point:
        if guest := self._guests.get(spec):
            return guest.move(game, seed)
        return self._base.move(game, spec, seed)

    def __getattr__(self, name: str) -> Any:
        """The base engine's other methods: those that solve and review."""
        return getattr(self._base, name)
