"""A valid game's lines, grouped by the move that each belongs to. Flattened, they are as before.

A *route* names a position in a game's tree. For each move on the way it holds 0 for the move that
the line goes on with, or n for the nth variation of that move.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tttlang.game.record import Move, Record
from tttlang.game.tree import Branch
from tttlang.language import ast
from tttlang.session.document import Entry

Route: TypeAlias = tuple[int, ...]


class NoSuchMove(LookupError):
    """A route leads out of the game's tree."""


class TakenBack(NamedTuple):
    """The lines of some moves, and the UNDO that dropped them."""

    entries: list[Entry]


@dataclass(eq=False)
class Step:
    """A move, the comments that head it, and what is said while it is the latest."""

    above: list[Entry]
    move: Entry
    below: list[Item] = field(default_factory=list)


@dataclass(eq=False)
class BranchLines(Branch[Step]):
    """The lines of the main line, or of a variation, in the order that they are written."""

    level: int = 0
    """How many VARIATIONs are open at its moves, and so how far those are indented."""
    head: list[Item] = field(default_factory=list)
    """What comes before its first move, VARIATION included."""
    closing: list[Entry] = field(default_factory=list)

    @property
    def latest(self) -> list[Item]:
        """Where a further line would go."""
        return self.moves[-1].below if self.moves else self.head


Item: TypeAlias = Entry | TakenBack | Step | BranchLines


class Spot(NamedTuple):
    """The position after so many of a branch's own moves."""

    branch: BranchLines
    made: int

    @property
    def step(self) -> Step:
        return self.branch.moves[self.made - 1]

    def onward(self) -> list[Spot]:
        """The positions one move on, in the order that routes count them."""
        if self.made == len(self.branch.moves):
            return []
        others = self.branch.alternatives(self.made + 1)
        return [Spot(self.branch, self.made + 1), *(Spot(each, 1) for each in others)]

    def along(self, route: Route) -> Spot:
        spot = self
        for turn in route:
            if not 0 <= turn < len(onward := spot.onward()):
                raise NoSuchMove
            spot = onward[turn]
        return spot


def outline(body: Iterable[Entry]) -> BranchLines:
    branches = [BranchLines()]
    has_resigned = False
    for entry in body:
        branch = branches[-1]
        lines = branch.latest
        match entry.statement:
            case ast.PlayerChoice():
                cut = len(lines)
                while cut and isinstance(last := lines[cut - 1], Entry) and not last.statement:
                    cut -= 1
                branch.moves.append(Step(list(flat(lines[cut:])), entry))
                del lines[cut:]
            case ast.Variation():
                variation = branch.add_variation(len(branch.moves))
                variation.level, variation.head = len(branches), [entry]
                branches.append(variation)
                lines.append(variation)
            case ast.EndVariation():
                branches.pop().closing.append(entry)
            case ast.Undo(_, steps) if moves := (steps.value if steps else 1) - has_resigned:
                dropped = TakenBack([*flat(branch.moves[-moves:]), entry])
                branch.cut_to(max(0, len(branch.moves) - moves))
                branch.latest.append(dropped)
            case _:
                lines.append(entry)
        if isinstance(entry.statement, ast.Resign | ast.Undo):
            has_resigned = isinstance(entry.statement, ast.Resign)
    return branches[0]


def flat(items: Iterable[Item]) -> Iterator[Entry]:
    for item in items:
        if isinstance(item, Entry):
            yield item
        elif isinstance(item, TakenBack):
            yield from item.entries
        elif isinstance(item, Step):
            yield from flat([*item.above, item.move, *item.below])
        else:
            yield from flat([*item.head, *item.moves, *item.closing])


def moves_along(record: Record, route: Route) -> list[Move]:
    """The moves that lead to a position. Raises NoSuchMove."""
    line: Sequence[Move] = record.moves
    made, moves = 0, []
    for turn in route:
        if made == len(line) or not 0 <= turn <= len(line[made].variations):
            raise NoSuchMove
        if turn:
            line, made = line[made].variations[turn - 1], 0
        moves.append(line[made])
        made += 1
    return moves
