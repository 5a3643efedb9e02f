"""Edits a game anywhere in its tree, and changes as few of the user's lines as it can.

No words of theirs are lost. A claim travels with its position. A comment, claim or note whose
move is gone stays behind as a comment. An edit that raises has changed nothing.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile, zip_longest

from tttlang.formats.script_writer import last_choice_line, setup_lines
from tttlang.formats.writer import has_own_signs
from tttlang.game import Choice, Game, Player, Point, Record
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE, Diagnostic, ScriptError
from tttlang.language.parser import parse_line, statement_of
from tttlang.language.printer import INDENT, format_line
from tttlang.render.board_svg import uses_stones
from tttlang.session.document import Entry
from tttlang.session.lines_by_move import (
    BranchLines,
    Item,
    MoveLines,
    NoSuchMove,
    OutlinePosition,
    Refusal,
    Route,
    TakenBack,
    flatten,
    outline,
    with_refusals,
)
from tttlang.session.seats import seat_key
from tttlang.session.session import Session

_MOVES_AND_BRACKETS = ast.PlayerChoice | ast.Variation | ast.EndVariation | ast.Resign | ast.Undo


def position_at(record: Record, route: Route) -> Game:
    """The game at the end of a route, before any resignation. Raises NoSuchMove."""
    game, rest = record.start, record.moves
    for child in route:
        lines = (rest, *rest[0].variations) if rest else ()
        if not 0 <= child < len(lines):
            raise NoSuchMove
        game, rest = lines[child][0].game, lines[child][1:]
    return game


class TreeEditor:
    """Makes one edit to a session's game. Each method returns the route to show next."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._document = session.settled_document()
        self._main = outline(self._document.body)
        self._start = OutlinePosition(self._main, 0)

    def play(self, route: Route, point: Point) -> Route:
        """Follow the move if the tree has it, and else add it. Raises IllegalChoice."""
        session, position = self._session, self._start.along(route)
        before = position_at(session.record, route)
        game, children = before.play(point), position.children()
        for child, each in enumerate(children):
            if _cell_of(each.move, before) == point:
                return (*route, child)
        level = position.branch.level
        if children:
            children[0].move.below += self._variation([self._choice(game, level + 1)], level)
        elif level:
            position.move.below.append(self._choice(game, level))
        elif session.game.outcome and route:
            return self._play_past_resignation(route, before, game)
        else:
            if faults := [each for each in session.play(point) if isinstance(each, Diagnostic)]:
                raise ScriptError(*faults)
            return (*route, 0)
        self._commit(flatten([self._main]))
        return (*route, len(children))

    def promote(self, route: Route) -> Route:
        """Swap the variation that holds this position with the line that it left."""
        self._start.along(route)
        fork = max((count for count, child in enumerate(route) if child), default=None)
        if fork is None:
            return route
        self._swap(self._start.along(route[:fork]), route[fork], keeps_old_line=True)
        return (*route[:fork], 0, *route[fork + 1 :])

    def delete(self, route: Route) -> Route:
        """Delete a move and all that follows it. Its first alternative, if any, takes its place."""
        if not route:
            raise NoSuchMove
        position, parent = self._start.along(route), self._start.along(route[:-1])
        branch = position.branch
        if route[-1]:
            # The later alternatives that are written inside this variation must outlive it.
            later = parent.branch.alternatives(parent.made + 1)[route[-1] :]
            inner = list(takewhile(lambda each: each.level > branch.level, later))
            _detach(position.move, inner)
            branch.head = [
                *self._as_comments(flatten([branch])),
                *self._at_level(inner, branch.level),
            ]
            branch.moves, branch.closing = [], []
        elif len(parent.children()) > 1:
            self._swap(parent, 1, keeps_old_line=False)
            return route[:-1]
        else:
            gone, branch.moves = branch.moves[parent.made :], branch.moves[: parent.made]
            branch.tail.extend(self._as_comments(flatten(gone)))
        self._commit(flatten([self._main]))
        return route[:-1]

    def annotate(self, route: Route, note: str) -> Route:
        """Replace the note of a move or, at the start, of the game. An empty one is none."""
        branch, made = position = self._start.along(route)
        is_first = made == bool(branch.level)  # What a variation's head notes is its first move.
        lines = [*(branch.head if is_first else []), *(position.move.below if made else [])]
        old = [each for each in lines if isinstance(each, Entry) and _note_of(each) is not None]
        new = note.split("\n") if note else []
        anchor = old[-1] if old else position.move.choice if made else [*flatten(branch.head)][-1]
        # Where lines were taken out, those that still end the note are left as they are.
        while old and new and _note_of(old[-1]) == new[-1] and len(old) > len(new):
            del old[-1], new[-1]
        changed: dict[int, list[Entry]] = {}
        for entry, text in zip_longest(old, new):
            if entry is None:
                changed.setdefault(id(anchor), [anchor]).append(self._note(text, branch.level))
            elif text is None:
                changed[id(entry)] = self._comments_only([entry], branch.level)
            elif text != _note_of(entry):
                changed[id(entry)] = [self._note(text, branch.level, self._comment_on(entry))]
        body = self._document.body
        self._commit(line for entry in body for line in changed.get(id(entry), [entry]))
        return route

    def set_up(self, stones: Iterable[Choice], first_player: Player) -> Route:
        """Start from these stones: in this game if it says nothing of play, or else in a new one.

        Raises ValueError if no game can.
        """
        old, body = self._session.game, self._document.body
        game = Game.under(old.rules, old.players, first_player, stones)
        # In a position the first seat is Black, so whoever has been Black must move to it.
        if game.position and game.black != old.black and (uses_stones(old) or old.rule == "renju"):
            stones = [Choice(_other(game, owner), point) for owner, point in game.position]
            return self._begin(
                Game.under(old.rules, old.players, _other(game, first_player), stones), 1
            )
        if any(isinstance(entry.statement, ast.Action) for entry in body):
            return self._begin(game, 0)
        kept: list[Entry] = []
        for entry in body:
            is_old = isinstance(entry.statement, ast.Row | ast.FirstPlayer)
            kept += self._comments_only([entry], 0) if is_old else [entry]
        lines = (self._line(text, 0) for text in setup_lines(game))
        new = [each for each in lines if isinstance(each.statement, ast.Row | ast.FirstPlayer)]
        starts = (n for n, entry in enumerate(kept) if isinstance(entry.statement, ast.Start))
        at = next(starts, len(kept))
        self._commit([*kept[:at], *new, *kept[at:]])
        return ()

    def rematch(self) -> Route:
        """Go on to a new game from the same start, in which everyone has moved up one seat."""
        return self._begin(self._session.game.restart(), 1)

    def _begin(self, start: Game, shift: int) -> Route:
        """Add a game, with each person or bot so many seats earlier. Default signs stay put."""
        count, bots = len(start.players), self._session.bots
        players = start.players[shift:] + start.players[:shift]
        if not has_own_signs(start):
            players = tuple(
                map(lambda new, old: Player(new.name, old.sign), players, start.players)
            )
        seats = {seat_key((number - 1 - shift) % count + 1): spec for number, spec in bots.items()}
        self._session.begin(Record(start.restart(players), seats))
        return ()

    def _play_past_resignation(self, route: Route, before: Game, game: Game) -> Route:
        """No move can follow a resignation, so a variation repeats the last move and goes on."""
        last, *others = self._start.along(route[:-1]).children()
        fork = position_at(self._session.record, route[:-1])
        for child, other in enumerate(others, 1):
            if _cell_of(other.move, fork) == _cell_of(last.move, fork) and game.last_choice:
                return self.play((*route[:-1], child), game.last_choice.point)
        last.move.below += self._variation([self._choice(before, 1), self._choice(game, 1)], 0)
        self._commit(flatten([self._main]))
        return (*route[:-1], len(others) + 1, 0)

    def _swap(self, fork: OutlinePosition, child: int, keeps_old_line: bool) -> None:
        """Make an alternative the line that goes on from a fork.

        The old line becomes the first variation or, unless it is kept, leaves only comments.
        """
        branch, level = fork.branch, fork.branch.level
        old_moves, branch.moves = branch.moves[fork.made :], branch.moves[: fork.made]
        others = branch.alternatives(fork.made + 1)
        _detach(old_moves[0], others)
        chosen = others.pop(child - 1)
        if not level:
            for lines in (chosen.head, *(move.below for move in [*chosen.moves, *old_moves])):
                lines[:] = _without_claims_of_place(lines)
        if keeps_old_line:
            old = self._variation(_reindented(_lines_for_a_variation(old_moves), 1), level)
        else:
            old = list(self._as_comments(flatten(old_moves)))
        opening, *head = flatten(chosen.head)
        first, *later = chosen.moves
        # Outside a variation, a note before the move would go to the move before.
        first.below[:0] = [entry for entry in head if _note_of(entry) is not None]
        first.above[:0] = [entry for entry in head if _note_of(entry) is None]
        branch.tail.extend(
            [
                *self._comments_only([opening], level),
                *_reindented(flatten([first]), level - chosen.level),
                *old,
                *self._at_level(others, level + 1),
                *_reindented(flatten(later), level - chosen.level),
                *self._comments_only(chosen.closing, level),
            ]
        )
        self._commit(flatten([self._main]))

    def _at_level(self, variations: list[BranchLines], level: int) -> Iterator[Entry]:
        """The lines of these variations, indented to stand at another level."""
        for each in variations:
            yield from _reindented(flatten([each]), level - each.level)

    def _as_comments(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """What stays of deleted lines: all but bare moves and brackets, commented out."""
        for item in with_refusals(entries):
            is_plain = isinstance(item, Entry) and isinstance(item.statement, _MOVES_AND_BRACKETS)
            for entry in flatten([item]):
                if not is_plain or self._comment_on(entry):
                    yield entry.commented_out()

    def _variation(self, lines: Iterable[Entry], level: int) -> list[Entry]:
        return [self._line("VARIATION", level), *lines, self._line("END_VARIATION", level)]

    def _choice(self, game: Game, level: int) -> Entry:
        return self._line(last_choice_line(game), level)

    def _note(self, text: str, level: int, comment: str | None = None) -> Entry:
        return self._line(format_line(ast.Note(NOWHERE, ast.Text(text, NOWHERE)), comment), level)

    def _comments_only(self, entries: Iterable[Entry], level: int) -> list[Entry]:
        """The trailing comments of these lines, each as a line of its own."""
        return [self._line(text, level) for text in map(self._comment_on, entries) if text]

    def _comment_on(self, entry: Entry) -> str | None:
        if "#" not in entry.raw:
            return None
        return parse_line(self._document.encoding.read(entry.raw)).comment

    def _line(self, text: str, level: int) -> Entry:
        text = INDENT * level + text
        return self._document.entry(text, statement_of(text), "#" in text)

    def _commit(self, entries: Iterable[Entry]) -> None:
        """Give the session the game's new lines, which it checks before it takes them."""
        document = replace(self._document, body=[])
        for entry in entries:
            document.add(entry)
        self._session.rewrite(document)


def _other(game: Game, player: Player) -> Player:
    """The opponent, in a game of two."""
    return game.players[2 - game.number_of(player)]


def _detach(move: MoveLines, alternatives: list[BranchLines]) -> None:
    """Take a move's alternatives out of the lines in which they are written.

    Each stands below the move itself, or below the first move of another of them.
    """
    for each in [move, *(branch.moves[0] for branch in alternatives)]:
        each.below = [item for item in each.below if not isinstance(item, BranchLines)]


def _lines_for_a_variation(moves: list[MoveLines]) -> Iterator[Entry]:
    """The lines of moves that leave the main line.

    UNDO and RESIGN cannot stand in a variation, so they become comments, with what depends on them.
    """
    has_resigned = False
    for move in moves:
        items: list[Item] = [*move.above, move.choice, *move.below]
        for item in items:
            statement = item.statement if isinstance(item, Entry) else None
            is_barred = isinstance(statement, ast.Resign | ast.Undo)
            if is_barred:
                has_resigned = isinstance(statement, ast.Resign)
            is_claim = isinstance(statement, ast.Claim) or isinstance(item, Refusal)
            goes = is_barred or (has_resigned and is_claim) or isinstance(item, TakenBack)
            yield from map(Entry.commented_out, flatten([item])) if goes else flatten([item])


def _without_claims_of_place(items: list[Item]) -> Iterator[Item]:
    """Lines that enter or leave the main line, with each refused UNDO or RESIGN commented out.

    Those are refused for one reason in a variation and for another outside, so their claim fails.
    """
    for item in items:
        last = item.entries[-1].statement if isinstance(item, Refusal) else None
        is_untrue = isinstance(last, ast.Undo | ast.Resign)
        yield from map(Entry.commented_out, flatten([item])) if is_untrue else [item]


def _reindented(entries: Iterable[Entry], levels: int) -> Iterator[Entry]:
    for entry in entries:
        raw = INDENT * levels + entry.raw if entry.raw.strip() else entry.raw
        for _ in range(-levels):
            raw = raw.removeprefix(INDENT)
        yield replace(entry, raw=raw)


def _cell_of(move: MoveLines, before: Game) -> Point:
    """The cell that a move takes. For a column, that depends on the position before it."""
    assert isinstance(move.choice.statement, ast.PlayerChoice)
    cell = move.choice.statement.cell
    return before.locate(cell.unresolved) if cell.unresolved else cell.point


def _note_of(entry: Entry) -> str | None:
    return entry.statement.text.value if isinstance(entry.statement, ast.Note) else None
