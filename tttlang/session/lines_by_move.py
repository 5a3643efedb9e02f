"""A valid game's lines, grouped into its tree of moves. Flattened, they are as before.

A *route* names a position in a game's tree. For each move on the way it holds 0 for the move that
the line goes on with, or n for the nth variation of that move.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from tttlang.game.tree import Branch
from tttlang.language import ast
from tttlang.session.document import Entry

Route: TypeAlias = tuple[int, ...]


class NoSuchMove(LookupError):
    """A route leads out of the game's tree."""


class TakenBack(NamedTuple):
    """The lines of some moves, and the UNDO that dropped them."""

    entries: list[Entry]


class Refusal(NamedTuple):
    """The lines from an EXPECT ERROR to its statement, which is refused and so does nothing."""

    entries: list[Entry]


@dataclass(eq=False)
class MoveLines:
    """A PLAYER_CHOICE, the comments that head it, and what is said while it is the latest."""

    above: list[Entry]
    choice: Entry
    below: list[Item] = field(default_factory=list)


@dataclass(eq=False)
class BranchLines(Branch[MoveLines]):
    """The lines of the main line, or of a variation, in the order that they are written."""

    level: int = 0
    """How many VARIATIONs are open at its moves, and so how far those are indented."""
    head: list[Item] = field(default_factory=list)
    """What comes before its first move, VARIATION included."""
    closing: list[Entry] = field(default_factory=list)

    @property
    def tail(self) -> list[Item]:
        """The list to which a further line of this branch would be added."""
        return self.moves[-1].below if self.moves else self.head


Item: TypeAlias = Entry | TakenBack | Refusal | MoveLines | BranchLines


class OutlinePosition(NamedTuple):
    """The position after so many of a branch's own moves."""

    branch: BranchLines
    made: int

    @property
    def move(self) -> MoveLines:
        """The lines of the move that led here."""
        return self.branch.moves[self.made - 1]

    def children(self) -> list[OutlinePosition]:
        """The positions one move on, in the order that routes count them."""
        if self.made == len(self.branch.moves):
            return []
        others = self.branch.alternatives(self.made + 1)
        return [
            OutlinePosition(self.branch, self.made + 1),
            *(OutlinePosition(each, 1) for each in others),
        ]

    def along(self, route: Route) -> OutlinePosition:
        """The position at the end of a route from this one. Raises NoSuchMove."""
        position = self
        for child in route:
            if not 0 <= child < len(children := position.children()):
                raise NoSuchMove
            position = children[child]
        return position


def outline(body: Iterable[Entry]) -> BranchLines:
    """Group a valid game's lines by the move that each belongs to, and return its main line."""
    branches = [BranchLines()]
    has_resigned = False
    for entry in with_refusals(body):
        branch = branches[-1]
        lines = branch.tail
        if isinstance(entry, Refusal):
            lines.append(entry)
            continue
        match entry.statement:
            case ast.PlayerChoice():
                # The comments and blank lines just above a move go with it.
                cut = len(lines)
                while cut and isinstance(last := lines[cut - 1], Entry) and not last.statement:
                    cut -= 1
                branch.moves.append(MoveLines(list(flatten(lines[cut:])), entry))
                del lines[cut:]
            case ast.Variation():
                variation = branch.add_variation(len(branch.moves))
                variation.level, variation.head = len(branches), [entry]
                branches.append(variation)
                lines.append(variation)
            case ast.EndVariation():
                branches.pop().closing.append(entry)
            # After a resignation, the first step of an UNDO takes back that, and not a move.
            case ast.Undo(_, steps) if moves := (steps.value if steps else 1) - has_resigned:
                dropped = TakenBack([*flatten(branch.moves[-moves:]), entry])
                branch.cut_to(max(0, len(branch.moves) - moves))
                branch.tail.append(dropped)
            case _:
                lines.append(entry)
        if isinstance(entry.statement, ast.Resign | ast.Undo):
            has_resigned = isinstance(entry.statement, ast.Resign)
    return branches[0]


def move_indexes(body: list[Entry]) -> list[int]:
    """Where in a valid game's lines each move stands: depth first, in the order of the routes."""
    indexes = {id(entry): index for index, entry in enumerate(body)}
    found, waiting = [], OutlinePosition(outline(body), 0).children()[::-1]
    while waiting:
        position = waiting.pop()
        found.append(indexes[id(position.move.choice)])
        waiting += position.children()[::-1]
    return found


def with_refusals(entries: Iterable[Entry]) -> Iterator[Entry | Refusal]:
    """A valid game's lines, with each EXPECT ERROR and its statement as one item."""
    rest = iter(entries)
    for entry in rest:
        if not isinstance(entry.statement, ast.ExpectError):
            yield entry
            continue
        lines = [entry]
        for later in rest:
            lines.append(later)
            if not isinstance(later.statement, ast.Placeholder | None):
                break
        yield Refusal(lines)


def flatten(items: Iterable[Item]) -> Iterator[Entry]:
    """The lines of these parts of an outline, in the order that they are written."""
    for item in items:
        if isinstance(item, Entry):
            yield item
        elif isinstance(item, TakenBack | Refusal):
            yield from item.entries
        elif isinstance(item, MoveLines):
            yield from flatten([*item.above, item.choice, *item.below])
        else:
            yield from flatten([*item.head, *item.moves, *item.closing])
