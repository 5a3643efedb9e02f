"""A game as it is played. The shell, `play` and the page are all views of one of these."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from zlib import crc32

from tttlang.engine.interface import NewEngine
from tttlang.game import Game, Player, Point, Record
from tttlang.game.result_tags import RESULT_TAGS
from tttlang.game.rules import CLASSIC_BOARD
from tttlang.interpreter import events
from tttlang.interpreter.claims import unmet_error
from tttlang.interpreter.events import Event
from tttlang.interpreter.interpreter import Interpreter, expand_short_move, undoable_steps
from tttlang.interpreter.runner import placeholder_warning
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE, ScriptError
from tttlang.session.document import Document, Entry
from tttlang.session.failed_setup import withdraw_culprit
from tttlang.session.reopen_setup import reopened
from tttlang.session.run_document import run_game
from tttlang.session.script_editor import ScriptEditor
from tttlang.session.seats import HUMAN, seat_key, seat_tag, seated_bots
from tttlang.textio.display import counted

_CLASSIC = ast.NewGame(NOWHERE, CLASSIC_BOARD.width, CLASSIC_BOARD.height, NOWHERE)


@dataclass
class _BeforeUndo:
    """What a REDO needs to bring back."""

    interpreter: Interpreter
    start: int
    """The index of the first line that the UNDO could change."""
    lines: list[Entry]
    lines_after: int = 0
    """How many lines the UNDO left. Any later ones are comments, which a REDO keeps."""


class Session:
    """Keeps an interpreter and its script in step, so that the script always replays the game.

    The work is done as the events are taken. An error is an event, and changes nothing. A bot's
    search may be stopped, by Ctrl-C or the engine's Cancelled, and the game then waits for it.
    """

    def __init__(
        self,
        new_engine: NewEngine,
        document: Document | None = None,
        interpreter: Interpreter | None = None,
    ) -> None:
        """Go on from `interpreter`, which has run the document's game, or else have no game yet."""
        self._new_engine = new_engine
        self._interpreter: Interpreter | None = None
        self.games_begun = 0
        self._given_bots: dict[int, str] = {}
        self._undone: list[_BeforeUndo] = []
        self.expectation: ast.Line | None = None
        """An EXPECT ERROR, which is neither carried out nor written until its statement comes."""
        # The result tags that the game came with, and the checksum of the moves they describe.
        self._result: dict[str, str] = {}
        self._result_checksum = ""
        self._switch_to(document or Document(games=0), interpreter)

    @classmethod
    def of_record(cls, record: Record, new_engine: NewEngine) -> Session:
        """Return a session that goes on from the end of a record."""
        session = cls(new_engine)
        session.begin(record)
        return session

    @property
    def document(self) -> Document:
        """The script so far."""
        return self._editor.document

    @document.setter
    def document(self, document: Document) -> None:
        self._editor.document = document

    @property
    def has_game(self) -> bool:
        """Whether a game has been opened, by GAME or by any statement of one."""
        return self._interpreter is not None

    @property
    def record(self) -> Record:
        """The game with its tags, notes and variations. Raises ScriptError for a bad set-up."""
        return (self._interpreter or self._classic()).record()

    @property
    def game(self) -> Game:
        """The position that the next move would find. Raises as `record` does."""
        return (self._interpreter and self._interpreter.game) or self.record.game

    def preview(self) -> Game | None:
        """Return the position, or None while the set-up has an error."""
        try:
            return self.game
        except ScriptError:
            return None

    @property
    def depth(self) -> int:
        """How many variations are open."""
        return self._interpreter.tree.depth if self._interpreter else 0

    @property
    def tags(self) -> Mapping[str, str]:
        """The game's tags."""
        return self._interpreter.tags if self._interpreter else {}

    @property
    def bots(self) -> dict[int, str]:
        """The spec of each seat that a bot has, by the player's number."""
        return seated_bots(self.tags, len(self.game.players)) | self._given_bots

    @property
    def bot_is_due(self) -> bool:
        """Whether it is a bot's turn."""
        return bool(self._interpreter and self._interpreter.due_bot)

    def settled_document(self) -> Document:
        """Return the script as it must be saved, with its first player named.

        Until START the draw may yet change, so the session keeps its own script as it is.
        """
        if self._interpreter and not self._interpreter.game and (game := self.preview()):
            document = self.document.copy()
            self._name_first_player(document, game)
            return document
        return self.document

    def begin(self, record: Record) -> None:
        """Go on to another game, which is added to the script."""
        interpreter = Interpreter.at(record, self._new_engine)
        self._switch_to(self._next_document(), interpreter)
        self._editor.record(record)

    def rewrite(self, document: Document) -> None:
        """Take up an edit to this game's lines. Raises ScriptError, and then changes nothing."""
        assert self._interpreter
        run = run_game(document, None)  # No claim has left its position, so none needs a search.
        if run.interpreter is None:
            raise ScriptError(*(each for each in run.diagnostics if each.severity == "error"))
        tags, result = self.tags, (self._result, self._result_checksum)
        run.interpreter.setup.seed = self._interpreter.setup.seed
        run.interpreter.use_engine(self._new_engine)
        self._switch_to(document, run.interpreter)
        for key, value in tags.items():
            if self.tags.get(key) != value:  # Two lines that set it have changed places.
                self._set_tag(key, value)
        self._result, self._result_checksum = result
        self._update_result_tags()

    def seat(self, bots: Mapping[int, str]) -> None:
        """Give these seats to bots, which may be other programs, and the rest to people."""
        for number in range(1, len(self.game.players) + 1):
            spec, key = bots.get(number, HUMAN), seat_key(number)
            if self.tags.get(key, HUMAN) != spec:
                self._set_tag(key, spec)
        self._given_bots = dict(bots)
        self._seat_bots()

    def use_engine(self, new_engine: NewEngine) -> None:
        """Search with another engine from now on."""
        self._new_engine = new_engine
        if self._interpreter:
            self._interpreter.use_engine(new_engine)

    def use_seed(self, seed: int) -> None:
        """Seed the bots' moves with this, in place of the script's own SEED."""
        assert self._interpreter
        self._interpreter.setup.seed = seed

    @property
    def has_own_seed(self) -> bool:
        """Whether the game has a SEED line."""
        return bool(self._interpreter and self._interpreter.setup.find(ast.Seed))

    def play(self, point: Point) -> Iterator[Event]:
        """Make a move for whoever's turn it is."""
        return self._do(ast.ShortMove(NOWHERE, ast.Cell(point, NOWHERE)))

    def hint(self) -> Iterator[Event]:
        """Ask for a good move, which comes as an event."""
        return self._do(ast.Hint(NOWHERE))

    def hint_at(self, game: Game) -> Point:
        """Return a good move in any unfinished position of this game."""
        point = self._interpreter and self._interpreter.hint(game)
        assert point
        return point

    def resign(self, player: Player) -> Iterator[Event]:
        """Give the game up for a player."""
        return self._do(ast.Resign(NOWHERE, ast.Number(self.game.number_of(player), NOWHERE)))

    def person_to_resign(self) -> Player | None:
        """Return the person to move or, on a bot's turn, the first person."""
        game, bots = self.game, self.bots
        people = [each for number, each in enumerate(game.players, 1) if number not in bots]
        return game.to_move if game.to_move in people else next(iter(people), None)

    def undo(self) -> Iterator[Event]:
        """Take moves back to a person's turn, or one move where only bots play."""
        if self._interpreter and self.person_to_resign() is None:
            self._interpreter.bots = {}
        return self._do(ast.Undo(NOWHERE, None))

    @property
    def can_undo(self) -> bool:
        """Whether there is anything to take back that the bots would not just play again."""
        game, bots = self.game, self.bots
        if undoable_steps(game) > game.move_count or len(bots) == len(game.players):
            return undoable_steps(game) > 0
        return any(game.number_of(player) not in bots for player, _ in game.choices)

    def redo(self) -> Game | None:
        """Bring back what the latest UNDO took, if nothing has been played since."""
        if not self._undone:
            return None
        step = self._undone.pop()
        self._interpreter = step.interpreter
        self.document.replace_from(step.start, step.lines + self.document.body[step.lines_after :])
        self._seat_bots()
        return self.game

    def let_bots_move(self) -> Iterator[Event]:
        """Play and write down the bots' moves, until a person is to move or the game ends."""
        try:
            for event in self._interpreter.let_bots_move() if self._interpreter else ():
                if isinstance(event, events.Moved):
                    self._undone.clear()
                    self._update_result_tags()
                    self._editor.choice(event.game)
                yield event
        except ScriptError as error:
            yield from error.diagnostics

    def execute(self, line: ast.Line, comment: str | None = None) -> Iterator[Event]:
        """Carry out a statement or a comment, and write it down. Bots wait for `let_bots_move`."""
        try:
            yield from self._execute(line, comment)
        except ScriptError as error:
            fault, *others = error.diagnostics
            if self._interpreter and not self._interpreter.game:
                fault = withdraw_culprit(fault, self._interpreter.setup, self.document, self._typed)
            elif fault.code == "already-started" and isinstance(line.statement, ast.Setting):
                fault = fault._replace(help="UNDO every move first, or open a new game with GAME")
            yield from (fault, *others)
        self._seat_bots()

    def end_expectation(self) -> Iterator[Event]:
        """Fail an EXPECT ERROR that is waiting, since no statement will follow it."""
        expectation, self.expectation = self.expectation, None
        if expectation:
            yield from unmet_error(expectation, "no statement follows").diagnostics

    def close_variations(self) -> None:
        """End every variation that is open."""
        while self._interpreter and self.depth:
            is_empty = not self._interpreter.tree.move_lines
            self._interpreter.leave_variation()
            self._editor.close_variation(self.depth, is_empty)

    def _do(self, statement: ast.Statement) -> Iterator[Event]:
        return self.execute(ast.Line(0, "", statement))

    def _execute(self, line: ast.Line, comment: str | None) -> Iterator[Event]:
        statement = line.statement
        if error := line._replace(depth=self.depth).syntax_error():
            self.expectation = None  # As in a script, a typo is the only error that it gives.
            raise ScriptError(error)
        if statement is None or isinstance(statement, ast.Placeholder):
            self._editor.comment(comment, self.depth)
            yield from [placeholder_warning(line, statement)] if statement else []
        elif isinstance(statement, ast.NewGame):
            yield from self.end_expectation()
            interpreter = Interpreter(line, statement, 1, self._new_engine)
            self._switch_to(self._next_document(), interpreter)
            self._editor.statement(statement, comment, 0)
            yield events.Opened(self.document.number)
        elif isinstance(statement, ast.ExpectError) and not self.expectation:
            self.expectation = line._replace(comment=comment)
        elif isinstance(statement, ast.Setting) and self._can_reopen():
            yield from self._change_setup(line, comment)
        else:
            yield from self._in_game(line, comment)

    def _can_reopen(self) -> bool:
        game = self._interpreter and self._interpreter.game
        return bool(game and not (undoable_steps(game) or self.depth or self.expectation))

    def _change_setup(self, line: ast.Line, comment: str | None) -> Iterator[Event]:
        """Carry out a setting after START, where no move stands, as if START had not come yet."""
        assert self._interpreter and line.statement
        document, trial, count = reopened(self.document, self._interpreter, self._new_engine)
        happened = [*trial.execute(line), *trial.setup.release_warnings()]
        self.document, self._interpreter = document, trial
        self._write(line, comment, None, keeps_redo=False)
        yield from happened
        if count:
            message = "earlier claims and undone moves may not fit this set-up"
            help = f"the script keeps them as comments, on {counted(count, 'line')}"
            yield line.warning("already-started", message, line.statement.keyword, help)

    def _in_game(self, line: ast.Line, comment: str | None) -> Iterator[Event]:
        expectation, self.expectation = self.expectation, None
        # A statement that fails after implying START must leave the set-up open, so until the
        # game has started each is tried on a copy. Notes and tags, which pile up, imply nothing.
        trial = self._interpreter or self._classic()
        if not (trial.game or isinstance(line.statement, ast.Note | ast.Tag)):
            trial = trial.copy()
        if happened := list(trial.imply_start((expectation or line).statement)):
            trial.bots = seated_bots(trial.tags, trial.setup.player_count)
            if trial.due_bot:
                self._adopt(trial, happened)
                yield from happened
                yield from self.let_bots_move()
                happened = []
        if expectation:
            yield from self._refuse(trial, happened, expectation, line._replace(comment=comment))
            return
        before = trial.game
        undone = None
        if isinstance(line.statement, ast.Undo) and not self.depth:
            # It removes at most a line a step, unless it also has result tags to set right.
            body, steps = self.document.body, undoable_steps(before) if before else 0
            start = 0 if self._result else max(0, len(body) - steps - 1)
            undone = _BeforeUndo(trial.copy(), start, body[start:])
        happened += trial.execute(line)
        happened += trial.setup.release_warnings()
        self._adopt(trial, happened)
        self._write(line, comment, before, keeps_redo=undone is not None)
        if undone:
            # Redoing would drop the comment of an UNDO, so one that has a comment is final.
            undone.lines_after = len(self.document.body)
            self._undone.append(undone)
            if comment:
                self._undone.clear()
        yield from happened

    def _refuse(
        self, trial: Interpreter, happened: list[Event], expectation: ast.Line, line: ast.Line
    ) -> Iterator[Event]:
        """Carry out an EXPECT ERROR with its statement, and write both or, if it fails, neither."""
        assert trial.game
        if isinstance(line.statement, ast.ShortMove):
            line = line._replace(statement=expand_short_move(line, line.statement, trial.game))
        happened += [*trial.execute(expectation), *trial.execute(line)]
        self._adopt(trial, happened)
        self._undone.clear()
        for each in (expectation, line):
            assert each.statement
            self._editor.statement(each.statement, each.comment, self.depth)
        yield from happened

    def _adopt(self, interpreter: Interpreter, happened: list[Event]) -> None:
        if self._interpreter is None:
            self._switch_to(self._next_document(), interpreter)
            self._editor.statement(_CLASSIC, None, 0)
        self._interpreter = interpreter
        if any(isinstance(event, events.Started) for event in happened):
            self._name_first_player(self.document, self.game)

    def _name_first_player(self, document: Document, game: Game) -> None:
        """Write down who begins, wherever chance or a count of stones decided that."""
        assert self._interpreter
        is_unnamed = not self._interpreter.setup.find(ast.FirstPlayer)
        ScriptEditor(document).first_player(game, bool(game.position) and is_unnamed)

    def _write(
        self, line: ast.Line, comment: str | None, before: Game | None, keeps_redo: bool
    ) -> None:
        """Put a statement that has been carried out into the script."""
        statement, editor, depth = line.statement, self._editor, self.depth
        assert statement and self._interpreter
        if isinstance(statement, ast.Show | ast.Hint | ast.Solve):
            editor.comment(comment, depth)  # A question is no part of the game.
            return
        if not keeps_redo:
            self._undone.clear()
        if isinstance(statement, ast.Undo):
            assert before
            editor.undo(undoable_steps(before) - undoable_steps(self.game), comment)
            self._update_result_tags()
        elif isinstance(statement, ast.PlayerChoice | ast.ShortMove):
            if not depth:
                self._update_result_tags()
            cell = statement.cell if isinstance(statement, ast.PlayerChoice) else statement.target
            spelling = cell.unresolved if isinstance(cell, ast.Cell) else None
            editor.choice(self.game, comment, depth, spelling)
        elif isinstance(statement, ast.PlayerBot):
            tag = seat_tag(statement)
            self._interpreter.tags[tag.key.value] = tag.value.value
            editor.statement(tag, comment, depth)
        else:
            if isinstance(statement, ast.Resign):
                self._update_result_tags()
            elif isinstance(statement, ast.Tag):
                self._result.pop(statement.key.value, None)
            elif isinstance(statement, ast.WinLength | ast.AnyRule):
                self._typed[statement] = line
            editor.statement(statement, comment, depth - isinstance(statement, ast.Variation))

    def _update_result_tags(self) -> None:
        """Keep the result that the game came with only while its moves are the same."""
        assert self._interpreter
        if not self._result:
            return
        tags, is_true = self._interpreter.tags, _checksum(self.game) == self._result_checksum
        for key, value in self._result.items():
            if bool(tags.get(key)) == is_true:
                continue
            if is_true:
                tags[key] = value
                self._editor.restore_tag(key, value)
            elif self._editor.remove_tag(key):
                del tags[key]
            else:
                tags[key] = ""
                self._editor.set_tag_aside(key, self._result_checksum)

    def _set_tag(self, key: str, value: str) -> None:
        assert self._interpreter
        self._interpreter.tags[key] = value
        self._editor.tag(key, value)

    def _seat_bots(self) -> None:
        if self._interpreter and self._interpreter.game:
            self._interpreter.bots = self.bots

    def _switch_to(self, document: Document, interpreter: Interpreter | None) -> None:
        self._editor, self._interpreter = ScriptEditor(document), interpreter
        self._result = {key: self.tags[key] for key in sorted(RESULT_TAGS) if self.tags.get(key)}
        if self._result and (game := self.preview()):
            self._result_checksum = _checksum(game)
        elif any(key in self.tags for key in RESULT_TAGS):
            aside, self._result_checksum = self._editor.tags_set_aside()
            self._result |= aside
        self._undone = []
        self._typed: dict[ast.Statement, ast.Line] = {}
        self._seat_bots()

    def _next_document(self) -> Document:
        """Finish this game off, and return the script, ready for the next."""
        self.close_variations()
        self.games_begun += 1
        document, game = self.document, self.preview()
        if self._interpreter and not self._interpreter.game and game:
            self._name_first_player(document, game)
        opening = document.last_index(ast.opens_game) if self.has_game else len(document.body)
        statements = [entry for entry in document.body[opening:] if entry.statement]
        is_untouched = len(statements) == 1 and statements[0].is_disposable
        if self.has_game and game and not is_untouched:
            document.open_next_game()
        else:
            # A game that was never more than its GAME line, or that cannot start, makes way.
            document.withdraw(lambda _: True, opening)
            document.games = max(document.games, 1)
        return document

    def _classic(self) -> Interpreter:
        return Interpreter(ast.Line(0, "", _CLASSIC), _CLASSIC, 1, self._new_engine)


def _checksum(game: Game) -> str:
    """A short text that stands for a game's stones, moves and resignation."""
    stones = [(game.number_of(player), x, y) for player, (x, y) in game.position + game.choices]
    resigned = game.outcome and game.outcome.resigned
    return f"{crc32(repr((stones, resigned and game.number_of(resigned))).encode()):08x}"
