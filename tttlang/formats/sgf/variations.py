"""Follows the brackets of an SGF game, to find the branch for each move and comment.

In SGF a node forks into children, of which the first goes on with the line. In a record, the other
children are variations of that child's first move.
"""

from dataclasses import dataclass

from tttlang.formats.transcripts.transcript import (
    BadRecord,
    Locator,
    Place,
    Transcript,
    TranscriptBranch,
)


@dataclass(slots=True)
class _Bracket:
    """One open `(`. The first child at a fork goes on in its parent's branch."""

    branch: TranscriptBranch | None
    """None while a variation is passed over."""
    start: int
    """How many moves the branch had when the bracket opened."""
    fork: int | None = None
    """How many moves the branch had when the first child opened."""
    passed: Place | None = None
    """Where a player passed, since the latest move. It does no harm unless play goes on."""


class Brackets:
    """The brackets that are open. They are a list, so a main line may go any number deep."""

    def __init__(self, game: Transcript) -> None:
        self._game = game
        self._open = [_Bracket(game.main_line, 0)]
        self._comments: list[str] = []
        """Those that wait for their move."""
        self._latest_comment: Locator = game.place

    @property
    def branch(self) -> TranscriptBranch | None:
        """Where the next move belongs, unless it is to be passed over."""
        return self._open[-1].branch

    @property
    def depth(self) -> int:
        """How many brackets are open, with the game's own."""
        return len(self._open)

    def add_comment(self, text: str, where: Locator) -> None:
        """Hold a comment until it is known which move it is about."""
        self._comments.append(text)
        self._latest_comment = where

    def end_node(self, at_bracket: bool = False) -> None:
        """Give the node's comments to its move, which may have been written after them.

        A comment at the head of a child waits for that child's first move.
        """
        if not self._comments:
            return
        branch = self.branch
        made = len(branch.moves) if branch else 0
        if made > self._open[-1].start or self.depth == 1 or at_bracket:
            self.give_waiting_comments_to(max(made, 1) if branch and branch.depth else made)

    def give_waiting_comments_to(self, number: int) -> None:
        """Add the comments that are held to the note on this move of the present branch."""
        if self._comments and (branch := self.branch):
            branch.add_note(number, "\n".join(self._comments))
        elif any(self._comments):
            self._warn_of_lost_note("a game has no room for this part of its variation")
        self._comments.clear()

    def open(self) -> None:
        """Follow a `(` into a child of the latest node."""
        self.end_node(at_bracket=True)
        parent = self._open[-1]
        branch = parent.branch
        if branch and parent.fork is None:
            parent.fork = len(branch.moves)
        elif branch and parent.fork is not None:
            # A later child replaces the move that the first child went on with. At the head of a
            # variation there is always such a move: the one that the variation itself replaces.
            if parent.fork < len(branch.moves) or (parent.fork == 0 and branch.depth):
                branch = branch.add_variation(parent.fork + 1)
            else:
                self._game.omitted.add("variations that follow the last move")
                branch = None
        self._open.append(
            _Bracket(branch, len(branch.moves) if branch else 0, passed=parent.passed)
        )

    def close(self) -> None:
        """Follow a `)` back to the node that forked."""
        self.end_node(at_bracket=True)
        branch = self._open.pop().branch
        if branch and branch.depth and branch.notes and not branch.moves:
            self._game.omitted.add("variations without a move")
            if any(branch.notes.values()):
                self._warn_of_lost_note("its variation has no move")

    def add_pass(self, place: Place) -> None:
        """Note a pass, which is dropped if no move follows it."""
        self._open[-1].passed = self._open[-1].passed or place

    def branch_for_move(self) -> TranscriptBranch | None:
        """The branch that takes a move now. After a pass, a variation ends and a game fails."""
        branch, passed = self.branch, self._open[-1].passed
        if branch and passed:
            if not branch.depth:
                message = "this move is a pass, which the rules do not allow"
                raise BadRecord(passed, message, "only the passes that end a game are dropped")
            self.pass_over("what follows a pass in a variation")
        return self.branch

    def pass_over(self, what: str) -> None:
        """Leave out the rest of this bracket, which a variation has no way to hold."""
        self._game.omitted.add(what)
        self._open[-1].branch = None

    def _warn_of_lost_note(self, why: str) -> None:
        self._game.warn(self._latest_comment, "bad-variation", f"this note is left out: {why}")
