"""Turns SGF's tree, in which a node forks into children, into moves that have alternatives."""

from dataclasses import dataclass

from tttlang.formats.transcripts.transcript import Branch


@dataclass(slots=True)
class _Bracket:
    """One open `(`. The first child at a fork goes on in its parent's branch."""

    branch: Branch | None
    """None while a variation is passed over."""
    start: int
    """How many moves the branch had when the bracket opened."""
    replaces: tuple[Branch, int] | None
    """The move to which the branch is an alternative."""
    fork: int | None = None
    """How many moves the branch had when the first child opened."""


class SgfTree:
    """Nesting is held in a list, so a main line may go any number of brackets deep."""

    def __init__(self, main_line: Branch, omitted: set[str]) -> None:
        self._open = [_Bracket(main_line, 0, None)]
        self._omitted = omitted
        self._comments: list[str] = []

    @property
    def branch(self) -> Branch | None:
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
        bracket = self._open[-1]
        made = len(bracket.branch.points) if bracket.branch else 0
        if made > bracket.start or self.depth == 1 or at_bracket:
            self.give_waiting_comments_to(max(made, 1) if bracket.replaces else made)

    def give_waiting_comments_to(self, number: int) -> None:
        if self._comments and (branch := self.branch):
            branch.add_note(number, "\n".join(self._comments))
        self._comments.clear()

    def open(self) -> None:
        self.end_node(at_bracket=True)
        parent = self._open[-1]
        branch = parent.branch
        if branch is None:
            child = _Bracket(None, 0, None)
        elif parent.fork is None:
            parent.fork = len(branch.points)
            child = _Bracket(branch, parent.fork, parent.replaces)
        elif parent.fork == 0 and parent.replaces:
            # An alternative to a variation's first move is one more to the move that both replace.
            outer, number = parent.replaces
            child = _Bracket(outer.add_variation(number), 0, parent.replaces)
        elif parent.fork < len(branch.points):
            number = parent.fork + 1
            child = _Bracket(branch.add_variation(number), 0, (branch, number))
        else:
            self._omitted.add("variations that follow the last move")
            child = _Bracket(None, 0, None)
        self._open.append(child)

    def close(self) -> None:
        self.end_node(at_bracket=True)
        branch = self._open.pop().branch
        if branch and branch.depth and branch.notes and not branch.points:
            self._omitted.add("variations without a move")

    def pass_over(self, what: str) -> None:
        """Leave out the rest of this bracket, which a variation has no way to hold."""
        self._omitted.add(what)
        self._open[-1].branch = None
