"""Turns SGF's tree, in which a node forks into children, into moves that have alternatives."""

from dataclasses import dataclass

from tttlang.formats.transcripts.transcript import TranscriptBranch


@dataclass(slots=True)
class _Bracket:
    """One open `(`. The first child at a fork goes on in its parent's branch."""

    branch: TranscriptBranch | None
    """None while a variation is passed over."""
    start: int
    """How many moves the branch had when the bracket opened."""
    fork: int | None = None
    """How many moves the branch had when the first child opened."""


class Brackets:
    """Nesting is held in a list, so a main line may go any number of brackets deep."""

    def __init__(self, main_line: TranscriptBranch, omitted: set[str]) -> None:
        self._open = [_Bracket(main_line, 0)]
        self._omitted = omitted
        self._comments: list[str] = []

    @property
    def branch(self) -> TranscriptBranch | None:
        """Where the next move belongs, unless it is to be passed over."""
        return self._open[-1].branch

    @property
    def depth(self) -> int:
        return len(self._open)

    def add_comment(self, text: str) -> None:
        self._comments.append(text)

    def end_node(self, at_bracket: bool = False) -> None:
        """A comment may stand before its node's move, so it is placed only now.

        One at the head of a child waits for that child's first move.
        """
        if not self._comments:
            return
        branch = self.branch
        made = len(branch.moves) if branch else 0
        if made > self._open[-1].start or self.depth == 1 or at_bracket:
            self.give_waiting_comments_to(max(made, 1) if branch and branch.depth else made)

    def give_waiting_comments_to(self, number: int) -> None:
        if self._comments and (branch := self.branch):
            branch.add_note(number, "\n".join(self._comments))
        self._comments.clear()

    def open(self) -> None:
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
                self._omitted.add("variations that follow the last move")
                branch = None
        self._open.append(_Bracket(branch, len(branch.moves) if branch else 0))

    def close(self) -> None:
        self.end_node(at_bracket=True)
        branch = self._open.pop().branch
        if branch and branch.depth and branch.notes and not branch.moves:
            self._omitted.add("variations without a move")

    def pass_over(self, what: str) -> None:
        """Leave out the rest of this bracket, which a variation has no way to hold."""
        self._omitted.add(what)
        self._open[-1].branch = None
