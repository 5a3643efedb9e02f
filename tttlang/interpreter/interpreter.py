"""The interpreter, which carries out the statements of one game."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

from tttlang.engine.interface import Engine, NewEngine
from tttlang.engine.specs import BadBot
from tttlang.game import Choice, Game, Player, Point, Record
from tttlang.game.errors import IllegalChoice
from tttlang.game.rules import CLASSIC_BOARD
from tttlang.game.values import column_letters, column_number
from tttlang.interpreter import claims, events
from tttlang.interpreter.choice_errors import choice_error, game_over
from tttlang.interpreter.events import Event
from tttlang.interpreter.setup import Setup, check_spec, is_human, unknown_player
from tttlang.interpreter.variations import ScriptTree
from tttlang.language import ast
from tttlang.language.diagnostics import NOWHERE, ScriptError
from tttlang.language.keywords import MAX_DEPTH
from tttlang.language.printer import keyword_of
from tttlang.textio.display import counted

MAX_TAGS = 1000
MAX_NOTE_LENGTH = 100_000
_AFTER_EXPECT_ERROR = "EXPECT ERROR stands before a PLAYER_CHOICE, an UNDO or a RESIGN"
_HINTING_BOT = "strong"


class Interpreter:
    """Carries out the statements of one game, from its GAME line on, and gives their events.

    The work is done as the events are taken, so take them all. A statement that cannot be done
    raises ScriptError, and has changed nothing but the START that it implied. Without an engine, no
    bot moves, and what needs a search is passed over.
    """

    def __init__(
        self, line: ast.Line, statement: ast.NewGame, number: int, new_engine: NewEngine | None
    ) -> None:
        self.setup = Setup(line, statement)
        self.number = number
        self.game: Game | None = None
        """The position, in the open variation if there is one. None until START."""
        self.tree = ScriptTree()
        self.tags: dict[str, str] = {}
        self.bots: dict[int, str] = {}
        """The spec of each player who is not human, by number."""
        self.expected_error: ast.Line | None = None
        """The EXPECT ERROR whose statement is still to come."""
        self._new_engine = new_engine
        self._engine: Engine | None = None
        self._players: dict[int, Player] = {}
        self._move_lines = self.tree.move_lines

    @classmethod
    def at(cls, record: Record, new_engine: NewEngine | None) -> Interpreter:
        """Make an interpreter that stands at the end of a record's main line."""
        game = record.game
        opening = ast.NewGame(NOWHERE, game.board.width, game.board.height, NOWHERE)
        length = ast.WinLength(NOWHERE, ast.Number(game.win_length or 1, NOWHERE), game.exact)
        self = cls(ast.Line(0, "", opening), opening, record.number, new_engine)
        self.setup.apply(ast.Line(0, "", length), length)  # So that no help suggests setting it.
        self.game, self.tree, self.tags = game, ScriptTree.of(record), dict(record.tags)
        self._players = dict(enumerate(game.players, 1))
        self._move_lines = self.tree.move_lines
        return self

    def copy(self) -> Interpreter:
        """A copy that can go on by itself, as for trying a statement out."""
        clone = copy(self)
        clone.setup, clone.tree = self.setup.copy(), self.tree.copy()
        clone.tags, clone.bots = dict(self.tags), dict(self.bots)
        clone._move_lines = clone.tree.move_lines
        return clone

    def record(self) -> Record:
        """The game so far, as a record. Before START this checks the set-up, and may raise."""
        return self.tree.record(self.game or self.setup.build(), self.tags, self.number)

    def forget_line_numbers(self) -> None:
        """Have help name moves and not lines, for when further lines come from elsewhere."""
        self._move_lines[:] = [0] * len(self._move_lines)

    @property
    def due_bot(self) -> str | None:
        """The spec of the bot whose turn it is."""
        return self._bot_in(self.game) if self.game and not self.tree.depth else None

    def start(self) -> Iterator[Event]:
        """End the set-up and check it, unless the game has started already."""
        if self.game is None:
            yield from self.setup.release_warnings()
            self.game = self.setup.build()
            self._players = dict(enumerate(self.game.players, 1))
            self.bots = self.setup.bots()
            yield events.Started(self.game, self.number)

    def imply_start(self, statement: ast.Statement | None) -> Iterator[Event]:
        """Start the game if the statement is one of play, which needs no START before it.

        `execute` does this too. Call it first to let bots move before the statement.
        """
        if isinstance(statement, ast.Action):
            yield from self.start()

    def let_bots_move(self) -> Iterator[Event]:
        """Play the bots' moves until a person is to move or the game ends."""
        while self.game and (spec := self.due_bot) and (engine := self.engine()):
            yield events.Thinking(self.game)
            try:
                self.game = self.game.play(engine.move(self.game, spec, self.setup.seed))
            except BadBot as error:
                line, help = self.setup.opening_line, "the bot strong plays any game"
                assert line.statement
                span = line.statement.keyword
                raise ScriptError(line.error("bad-bot", str(error), span, help)) from None
            self._move_lines.append(0)
            yield events.Moved(self.game)

    def close(self) -> events.Closed:
        """End the game's text, and give the event that holds its record."""
        if self.expected_error:
            raise claims.unmet_error(
                self.expected_error, "no statement follows", _AFTER_EXPECT_ERROR
            )
        if self.tree.depth:
            line = self.tree.innermost_opening
            raise _bad_variation(line, "this variation is never closed", "END_VARIATION closes it")
        return events.Closed(self.record(), self.setup.opening_line)

    def use_engine(self, new_engine: NewEngine) -> None:
        """Take bots' moves and solutions from another engine from now on."""
        self._new_engine, self._engine = new_engine, None

    def engine(self) -> Engine | None:
        """This game's engine, which is made when it is first needed."""
        if self._engine is None and self._new_engine:
            self._engine = self._new_engine()
        return self._engine

    def execute(self, line: ast.Line) -> Iterator[Event]:
        """Carry out the statement on a line. Bots move only in `let_bots_move`."""
        statement = line.statement
        if expectation := self.expected_error:
            self.expected_error = None
            yield self._refuse_as_expected(line, expectation)
            return
        self._check_place(line)
        match statement:
            case ast.Action():
                yield from self.imply_start(statement)
                assert self.game is not None
                yield from self._act(line, statement, self.game)
            case ast.Setting() | ast.Start() if self.game is not None:
                help = f"{keyword_of(statement)} goes before START and the first move"
                message, help = "the game has already started", f"{help}; GAME opens a new game"
                raise ScriptError(line.error("already-started", message, statement.keyword, help))
            case ast.Setting():
                yield from self.setup.apply(line, statement)
            case ast.Start():
                yield from self.start()
            case ast.Tag():
                self._tag(line, statement)
            case ast.Note():
                yield self._note(line, statement)
            case ast.PlayerBot():
                yield from self._seat_bot(line, statement)
            case ast.EndVariation():
                yield self._end_variation(line)

    def choose(self, line: ast.Line, statement: ast.PlayerChoice) -> Game:
        """Carry out a PLAYER_CHOICE in a game that has started, and give the game after it."""
        game = self.game
        assert game is not None
        player = self._players.get(statement.player.value) or self._player(line, statement.player)
        cell = statement.cell
        try:
            # Choice() would cost three times as much, for every move of a file.
            self.game = game.addChoice(
                tuple.__new__(Choice, (player, cell.unresolved or cell.point))
            )
        except IllegalChoice as error:
            raise choice_error(error, line, statement, game, self.setup, self.tree) from None
        self._move_lines.append(line.number)
        return self.game

    def hint(self, game: Game) -> Point | None:
        """The move that HINT suggests in a position, or None without an engine."""
        engine = self.engine()
        return engine.move(game, _HINTING_BOT, self.setup.seed) if engine else None

    def leave_variation(self) -> events.VariationClosed:
        """Close the open variation, even an empty one, and return to the game as it stood."""
        assert self.game is not None
        self.game = self.tree.close_variation(self.game)
        self._move_lines = self.tree.move_lines
        return events.VariationClosed(self.game)

    def _act(self, line: ast.Line, statement: ast.Action, game: Game) -> Iterator[Event]:
        match statement:
            case ast.PlayerChoice():
                yield events.Moved(self.choose(line, statement))
            case ast.ShortMove():
                yield events.Moved(self.choose(line, expand_short_move(line, statement, game)))
            case ast.Undo():
                self.game = self._undone(line, statement, game)
                self.tree.cut_to(self.game.move_count)
                yield events.Undone(self.game)
            case ast.Resign():
                self.game = self._resigned(line, statement, game)
                yield events.Resigned(self.game)
            case ast.Variation():
                yield self._variation(line, game)
            case ast.ExpectError():
                self.expected_error = line
            case _ if isinstance(statement, ast.Claim):
                self._expect(line, statement, game)
            case ast.Show():
                yield events.Shown(game)
            case ast.Solve(keyword):
                claims.require_two_players(line, keyword, game, "solving")
                if engine := self.engine():
                    yield claims.solve(line, keyword, game, engine)
            case ast.Hint(keyword):
                if game.outcome:
                    raise game_over(line, keyword, game, self.setup, self.tree)
                if point := self.hint(game):
                    yield events.Hinted(game, point)

    def _seat_bot(self, line: ast.Line, statement: ast.PlayerBot) -> Iterator[Event]:
        check_spec(line, statement)
        if self.game is None:
            yield from self.setup.apply(line, statement)
            return
        self._player(line, statement.player)
        self.bots[statement.player.value] = statement.spec.value
        if is_human(statement):
            del self.bots[statement.player.value]

    def _bot_in(self, game: Game) -> str | None:
        return self.bots.get(game.number_of(game.to_move)) if self.bots and game.to_move else None

    def _undone(self, line: ast.Line, statement: ast.Undo, game: Game) -> Game:
        asked = statement.steps or ast.Number(1, statement.keyword)
        made = undoable_steps(game)
        if asked.value < 1:
            raise ScriptError(line.error("out-of-range", "UNDO takes back 1 or more", asked.span))
        if asked.value > made:
            choices = counted(asked.value, "choice")
            message = f"cannot take back {choices}, with {made or 'none'} made"
            help = "the stones of the starting position stay" if game.position else None
            raise ScriptError(line.error("nothing-to-undo", message, asked.span, help))
        for _ in range(asked.value):
            game = game.undo()
        while game.move_count and self._bot_in(game):
            game = game.undo()
        return game

    def _resigned(self, line: ast.Line, statement: ast.Resign, game: Game) -> Game:
        player = self._player(line, statement.player)
        claims.require_two_players(line, statement.keyword, game, "RESIGN")
        if game.outcome:
            raise game_over(line, statement.keyword, game, self.setup, self.tree)
        return game.resign(player)

    def _variation(self, line: ast.Line, game: Game) -> Event:
        if not self._move_lines:
            help = "a variation stands after the choice that it replaces"
            raise _bad_variation(line, "there is no choice for this variation to replace", help)
        if self.tree.depth == MAX_DEPTH:
            message = f"at most {MAX_DEPTH} variations can be open at once"
            raise _bad_variation(line, message, code="too-large")
        self.game = self.tree.open_variation(line, game)
        self._move_lines = self.tree.move_lines
        return events.VariationOpened(self.game)

    def _end_variation(self, line: ast.Line) -> Event:
        if not self.tree.depth:
            raise _bad_variation(line, "no variation is open", "VARIATION opens one")
        if not self._move_lines:
            help = "a variation holds at least one PLAYER_CHOICE"
            raise _bad_variation(line, "this variation has no choice in it", help)
        return self.leave_variation()

    def _expect(self, line: ast.Line, claim: ast.Claim, game: Game) -> None:
        def named(number: ast.Number | None) -> Player | None:
            return self._player(line, number) if number else None

        match claim:
            case ast.ExpectMoves():
                claims.check_count(line, claim, game)
            case ast.ExpectTurn():
                claims.check_turn(line, claim, self._player(line, claim.player), game)
            case ast.ExpectCell():
                claims.check_cell(line, claim, named(claim.player), game)
            case ast.ExpectBest():
                claims.require_two_players(line, claim.claim, game, "EXPECT BEST")
                claims.check_best(line, claim, game, self.engine())
            case ast.ExpectPerfect():
                player = named(claim.player)
                claims.require_two_players(line, claim.claim, game, "EXPECT PERFECT")
                if engine := self.engine():
                    claims.check_perfect(line, claim, player, game, engine)
            case ast.Expect(solved=True):
                winner = named(claim.winner)
                claims.require_two_players(line, claim.claim, game, "solving")
                if engine := self.engine():
                    claims.check_solved(line, claim, winner, game, engine)
            case ast.Expect():
                claims.check_result(line, claim, named(claim.winner), game)

    def _refuse_as_expected(self, line: ast.Line, expectation: ast.Line) -> Event:
        """Try the statement after an EXPECT ERROR. Whatever comes of it, it changes nothing."""
        statement, claim, game = line.statement, expectation.statement, self.game
        assert statement and game and isinstance(claim, ast.ExpectError)
        if not isinstance(statement, ast.PlayerChoice | ast.ShortMove | ast.Undo | ast.Resign):
            found = f"the next statement is {keyword_of(statement)}"
            raise claims.unmet_error(expectation, found, _AFTER_EXPECT_ERROR)
        try:
            self._check_place(line)
            if isinstance(statement, ast.Undo):
                self._undone(line, statement, game)
            elif isinstance(statement, ast.Resign):
                self._resigned(line, statement, game)
            else:
                list(self._act(line, statement, game))
                self.game = game
                self._move_lines.pop()
        except ScriptError as error:
            refusal = error.diagnostics[0]
            if refusal.code == claim.code.value:
                return events.Refused(game, refusal.code)
            found = f"found {refusal.code}: {refusal.message}"
            raise claims.unmet_error(expectation, found) from None
        raise claims.unmet_error(expectation, "the next statement is allowed")

    def _check_place(self, line: ast.Line) -> None:
        if self.tree.depth and isinstance(line.statement, ast.Undo | ast.Resign | ast.PlayerBot):
            message = f"{keyword_of(line.statement)} cannot stand in a variation"
            raise _bad_variation(line, message, "END_VARIATION returns to the game")

    def _tag(self, line: ast.Line, statement: ast.Tag) -> None:
        key = statement.key
        if len(self.tags) >= MAX_TAGS and key.value not in self.tags:
            message = f"a game has at most {MAX_TAGS:,} tags"
            raise ScriptError(line.error("too-large", message, key.span))
        self.tags[key.value] = statement.value.value

    def _note(self, line: ast.Line, statement: ast.Note) -> Event:
        text = statement.text
        if self.tree.note_length_with(text.value) > MAX_NOTE_LENGTH:
            message = f"a note has at most {MAX_NOTE_LENGTH:,} characters"
            raise ScriptError(line.error("too-large", message, text.span))
        self.tree.add_note(text.value)
        return events.Noted(text.value)

    def _player(self, line: ast.Line, number: ast.Number) -> Player:
        if number.value not in self._players:
            raise unknown_player(line, number, len(self._players))
        return self._players[number.value]


def undoable_steps(game: Game) -> int:
    """How many steps UNDO can take back: the choices, and a resignation."""
    return game.move_count + bool(game.outcome and game.outcome.resigned)


def expand_short_move(line: ast.Line, move: ast.ShortMove, game: Game) -> ast.PlayerChoice:
    """The choice that a short move stands for."""
    cell, has_gravity = move.target, game.rules.geometry.has_gravity
    if isinstance(cell, ast.Number) and has_gravity:
        if cell.value < 1:
            raise ScriptError(line.error("off-board", "columns count from 1", cell.span))
        # Two letters are the most that a column has, and zz is past the edge of any board.
        letters = column_letters(cell.value) if cell.value <= column_number("zz") else "zz"
        cell = ast.Cell(Point(cell.value, 0), cell.span, letters)
    elif isinstance(cell, ast.Number):
        if game.board != CLASSIC_BOARD or not 1 <= cell.value <= 9:
            message = "a number alone is a move only on 3x3, from 1 to 9"
            raise ScriptError(line.error("syntax", message, cell.span, "write a cell: b2, or 2,2"))
        row, column = divmod(cell.value - 1, 3)
        cell = ast.Cell(Point(column + 1, 3 - row), cell.span)
    elif cell.unresolved and cell.unresolved.isalpha() and not has_gravity:
        message = f"'{cell.unresolved}' is not a statement"
        help = "write a move as b2 or (2,2); HELP lists the statements"
        raise ScriptError(line.error("syntax", message, cell.span, help))
    player = game.number_of(game.to_move or game.first_player)
    return ast.PlayerChoice(move.keyword, ast.Number(player, move.keyword), cell)


def _bad_variation(
    line: ast.Line, message: str, help: str | None = None, code: str = "bad-variation"
) -> ScriptError:
    assert line.statement is not None
    return ScriptError(line.error(code, message, line.statement.keyword, help))
