"""What the standings need to know of one game."""

import re
from collections.abc import Callable, Hashable
from functools import lru_cache
from hashlib import blake2b
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from tttlang.game import Choice, Game, Point, Record, Rules
from tttlang.game.result_tags import ForfeitKind, recorded_kind, recorded_outcome

NOBODY = -1


class Result(NamedTuple):
    """One game as the standings see it. Entrants are given by their numbers, or as NOBODY."""

    set_key: Hashable
    """The same for the games that one pairing played from one opening, a game from each seat."""
    seating: tuple[int, ...]
    winner: int
    forfeiter: int
    reason: str
    opening: int
    """A hash of the position that the entrants took over."""
    play: int
    """A hash of that and of what they played, which is the same for its mirror images."""
    forfeit_kind: ForfeitKind = ForfeitKind.UNKNOWN
    retries: tuple[int, ...] = ()
    """How often each seat was asked again, if any was."""


def result_of(
    record: Record,
    set_key: Hashable,
    seating: tuple[int, ...],
    opening_moves: int,
    forfeit_seat: int | None,
) -> Result:
    """The result of a recorded game, whose first `opening_moves` were not the entrants' own."""
    game, tags, _ = record
    outcome = game.outcome or recorded_outcome(game, tags)
    winner = outcome and outcome.winner
    kind = ForfeitKind.UNKNOWN
    if forfeit_seat is not None:
        kind = recorded_kind(tags, game.players[forfeit_seat].name)
    return Result(
        set_key,
        seating,
        seating[game.players.index(winner)] if winner else NOBODY,
        NOBODY if forfeit_seat is None else seating[forfeit_seat],
        tags.get("termination", ""),
        *_hashes(game, opening_moves),
        kind,
        _retries(tags.get("retries", "").split(), len(seating)),
    )


def _retries(counts: list[str], seats: int) -> tuple[int, ...]:
    """The numbers in the tag `retries`, unless someone has used that key for something else."""
    is_ours = len(counts) == seats and all(re.fullmatch("[0-9]{1,9}", each) for each in counts)
    return tuple(map(int, counts)) if is_ours else ()


def _hashes(game: Game, opening_moves: int) -> tuple[int, int]:
    """The `opening` and `play` of the game's result."""
    rules, choices = game.rules, game.choices
    kind, given = _rules_hash(rules), [*game.position, *choices[:opening_moves]]
    played = [point for _, point in choices[opening_moves:]]
    if not given:
        return kind, hash((kind, *played))
    rulebook, state = rules.rulebook, None
    if rules.added:
        # Stones may have been lifted, and the rules may remember the way to the position.
        opening = game.restart().play_all([point for _, point in choices[:opening_moves]])
        given, state = [Choice(owner, at) for at, owner in opening.stones().items()], opening.state
    seat_of, keys = {player.sign: seat for seat, player in enumerate(game.players)}, _keys(rules)
    stones = [keys(point, seat_of[owner.sign]) for owner, point in given]
    moves = [keys(point, 0) for point in played]
    views = [
        (
            sum(map(itemgetter(view), stones)),
            _stable_hash((state.seat, rulebook.turned_memory(state, symmetry))) if state else 0,
            *map(itemgetter(view), moves),
        )
        for view, symmetry in enumerate(rulebook.symmetries)
    ]
    # The least view stands for them all.
    return hash((kind, *views[0][:2])), hash((kind, *min(views)))


@lru_cache(maxsize=8)
def _keys(rules: Rules) -> Callable[[Point, int], list[int]]:
    """What gives the Zobrist keys of a seat's stone: one for its image under each symmetry."""

    @lru_cache(maxsize=2048)
    def keys(point: Point, seat: int) -> list[int]:
        images = (symmetry.image(rules.board, point) for symmetry in rules.rulebook.symmetries)
        digests = (blake2b(f"{x},{y},{seat}".encode(), digest_size=7) for x, y in images)
        return [int.from_bytes(digest.digest()) for digest in digests]

    return keys


@lru_cache(maxsize=64)
def _rules_hash(rules: Rules) -> int:
    return _stable_hash(rules.statements())


def _stable_hash(value: Hashable) -> int:
    """A hash that is alike in every process. Python's is so only for numbers and their tuples."""
    if isinstance(value, frozenset):
        return hash(frozenset(map(_stable_hash, value)))
    if isinstance(value, tuple):
        return hash(tuple(map(_stable_hash, value)))
    return crc32(ascii(value).encode())
