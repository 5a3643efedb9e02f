"""The kinds of game: a board, a winning line, a number of players, and any further rules.

Each rule is one class. `base` says what a rule can do, and `rulebook` applies them together.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import astuple, dataclass, field, fields
from functools import lru_cache
from operator import index
from typing import Any, Literal, TypeAlias

from tttlang.game.errors import BadRules, Unsupported
from tttlang.game.geometry import Geometry
from tttlang.game.rules.base import Rule
from tttlang.game.rules.board import Blocked, Gravity, Layers, Wrap
from tttlang.game.rules.lifting import Captures, MaxStones
from tttlang.game.rules.lines import Caro, Exact, LoseLength, Misere, Shared
from tttlang.game.rules.renju import Renju
from tttlang.game.rules.rulebook import Rulebook
from tttlang.game.rules.shapes import Shapes
from tttlang.game.rules.turns import MoveLimit, TurnLength
from tttlang.game.rules.ultimate import Ultimate
from tttlang.game.values import GOMOKU_LENGTH as GOMOKU_LENGTH
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS, Board

# Every rule, in the order in which the rules of a game are spelt and their hooks are called.
ALL_RULES: dict[str, type[Rule]] = {
    rule.name: rule
    for rule in (
        *(Layers, Exact, Renju, Caro, Wrap, Blocked, Gravity, Ultimate),
        *(Shapes, Captures, MaxStones, Shared, Misere, LoseLength, MoveLimit, TurnLength),
    )
}

RuleName: TypeAlias = Literal["renju", "caro"]
RULES: tuple[RuleName, ...] = ("renju", "caro")
CLASSIC_BOARD, CLASSIC_LENGTH = Board(3, 3), 3
GOMOKU_BOARD = Board(15, 15)


@dataclass(frozen=True, repr=False)
class Rules:
    """The kind of game: its board, its winning line, how many play, and any further rules.

    Seats count from 0 in the order of the players' numbers. On a grid, a stone is its seat plus 1.
    """

    board: Board = CLASSIC_BOARD
    win_length: int | None = CLASSIC_LENGTH
    """How many in a row win, or None if only shapes do."""
    exact: bool = False
    rule: RuleName | None = None
    seats: int = MIN_PLAYERS
    added: tuple[Rule, ...] = field(default=(), kw_only=True)
    """The rules that make it a variant. Equal rules give an equal tuple, whatever their order."""

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise TypeError(f"the board is a Board, not {self.board!r}")
        if self.rule is not None and self.rule not in RULES:
            raise ValueError(
                f"the rule is {', '.join(map(repr, RULES))} or None, not {self.rule!r}"
            )
        if not MIN_PLAYERS <= self.seats <= MAX_PLAYERS:
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {self.seats}")
        if self.added or self.rule:
            _check_mix(self.all_rules, self.seats)
            object.__setattr__(self, "added", _canonical(self.added))
        _rulebook(self)

    @classmethod
    def given(
        cls,
        board: Board | None = None,
        win_length: int | None = None,
        exact: bool = False,
        rule: RuleName | None = None,
        seats: int = MIN_PLAYERS,
        added: Iterable[Rule] = (),
    ) -> Rules:
        """Make rules from settings of which any may be left out.

        The defaults are those of tic-tac-toe or, under renju or caro, those of gomoku. With a
        shape, no line wins unless its length is given.
        """
        added = tuple(added)
        if board is None:
            board = GOMOKU_BOARD if rule else CLASSIC_BOARD
        if win_length is not None:
            win_length = index(win_length)
        elif rule or not any(isinstance(each, Shapes) for each in added):
            win_length = GOMOKU_LENGTH if rule else CLASSIC_LENGTH
        return cls(board, win_length, bool(exact), rule, seats, added=added)

    @property
    def all_rules(self) -> tuple[Rule, ...]:
        """Every rule beyond "a line wins" as its class, EXACT, renju and caro included."""
        names = (
            ["EXACT"] * self.exact + [self.rule.upper()] if self.rule else ["EXACT"] * self.exact
        )
        return (*(ALL_RULES[name]() for name in names), *self.added)

    @property
    def rulebook(self) -> Rulebook:
        """What applies these rules to a position."""
        return _rulebook(self)

    @property
    def geometry(self) -> Geometry:
        """The board's layers, edges and blocked cells under these rules."""
        return _rulebook(self).geometry

    @property
    def variant(self) -> tuple[str, ...] | None:
        """The statements that give these rules, or None if the other fields say it all."""
        return self.statements() if self.added else None

    def statements(self) -> tuple[str, ...]:
        """The set-up statements that give these rules: the one spelling that all files carry."""
        lines = [f"GAME {self.geometry.size}"]
        if self.seats != MIN_PLAYERS:
            lines.append(f"PLAYERS {self.seats}")
        if self.rule:
            lines.append(f"RULE {self.rule.upper()}")
        if self.win_length and (self.exact or not self.rule):
            lines.append(f"WIN_LENGTH {self.win_length}{' EXACT' if self.exact else ''}")
        return (*lines, *(line for rule in self.added for line in rule.statements()))

    def has_only(self, *known: type[Rule]) -> bool:
        """Whether every rule is of one of these classes: those that some code is sound for."""
        return all(type(rule) in known for rule in self.all_rules)

    def require_only(self, *known: type[Rule], by: str) -> None:
        """Raise Unsupported unless `has_only` holds. `by` names the code, as in "a .psq file"."""
        for rule in self.all_rules:
            if type(rule) not in known:
                name = next(iter(rule.statements()), f"GAME {self.geometry.size}")
                raise Unsupported(f"{by} does not know the rule {name[:40]}")

    def __str__(self) -> str:
        geometry, parts = self.geometry, []
        if self.win_length and not geometry.small_board:
            parts = [f"{'exactly ' * self.exact}{self.win_length} in a row wins"]
        for rule in self.added:
            parts = rule.describe_after(parts)
        return ", ".join([geometry.size, *([self.rule] if self.rule else []), *parts])

    def __repr__(self) -> str:
        shown = (each.name for each in fields(self) if each.name != "added" or self.added)
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __reduce__(self) -> tuple[Any, ...]:
        # A variant is stored as its statements, so that the rules' classes are free to change.
        if self.added:
            return _from_statements, (self.statements(),)
        return Rules, (self.board, self.win_length, self.exact, self.rule, self.seats)


def _from_statements(statements: tuple[str, ...]) -> Rules:
    from tttlang.interpreter.variants import variant_game

    return variant_game(statements).rules


@lru_cache(maxsize=64)
def _rulebook(rules: Rules) -> Rulebook:
    return Rulebook(Geometry(rules.board, rules.win_length), rules.seats, rules.all_rules)


def _check_mix(rules: tuple[Rule, ...], seats: int) -> None:
    """Refuse rules that do not go together, and name the first that are at odds."""
    for rule in rules:
        if rule.is_for_two and seats != 2:
            message = f"{_called(rule)} is for two players, not {seats}"
            raise BadRules("two-players-only", message, rule.name)
    for rule in rules:
        for other in () if rule.goes_only_with is None else rules:
            if other.name in (rule.name, *(rule.goes_only_with or ())):
                continue
            if isinstance(rule, Renju) and isinstance(other, Exact):
                message = "renju cannot be exact: White wins with five or more"
                raise BadRules("rule-conflict", message, "WIN_LENGTH")
            message = f"{_called(rule)} cannot be mixed with {_called(other)}"
            raise BadRules("rule-conflict", message, rule.name, other.name)


def _called(rule: Rule) -> str:
    return (
        "layers" if isinstance(rule, Layers) else rule.name if astuple(rule) else rule.name.lower()
    )


def _canonical(rules: tuple[Rule, ...]) -> tuple[Rule, ...]:
    """One rule of each class, in their fixed order, with what they imply and none that is void."""
    given: dict[str, list[Rule]] = {}
    for rule in rules:
        given.setdefault(rule.name, []).append(rule)
    for implied in (each for rule in rules for each in rule.implies()):
        given.setdefault(implied.name, [implied])
    groups = (given[name] for name in ALL_RULES if name in given)
    joined = (first.joined(later) if later else first for first, *later in groups)
    return tuple(rule for rule in joined if not rule.is_void())
