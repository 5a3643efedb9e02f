"""Carries out the statements of one game."""

from __future__ import annotations

from collections.abc import Iterator

from tttlang.game.errors import IllegalChoice
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.values import Board, Player, Point
from tttlang.game.words import counted, result_words, solved_words
from tttlang.interpreter import events
from tttlang.interpreter.events import Event, Moved, ScriptError
from tttlang.interpreter.illegal import game_over, illegal_choice
from tttlang.interpreter.limits import Limits
from tttlang.interpreter.setup import Setup, is_human, unknown_player
from tttlang.language import ast
from tttlang.language.diagnostics import Span
from tttlang.language.printer import spell

MAX_TAGS = 1000


class Interpreter:
    """One game, from its GAME line on. A statement that cannot be done raises ScriptError."""

    def __init__(self, line: ast.Line, statement: ast.NewGame, number: int, limits: Limits) -> None:
        self.limits = limits
        self.bots: dict[int, str] = {}
        self.setup = Setup(line, statement)
        self.number = number
        self.game: Game | None = None
        self.tags: dict[str, str] = {}
        self.takes_plain_moves = False
        """True while `choose` is all that a PLAYER_CHOICE needs."""
        self._players: dict[int, Player] = {}
        self._move_lines: list[int] = []

    def copy(self) -> Interpreter:
        twin = object.__new__(Interpreter)
        vars(twin).update(vars(self))
        twin.setup = self.setup.copy()
        twin.tags = dict(self.tags)
        twin._move_lines = list(self._move_lines)
        return twin

    def start(self) -> Iterator[Event]:
        if self.game is None:
            yield from self.setup.release_warnings()
            self.game = self.setup.build()
            self._players = dict(enumerate(self.game.players, 1))
            self.bots = self.setup.bots()
            self.takes_plain_moves = not self.bots
            yield events.Started(self.game, self.number)
            yield from self.let_bots_move()

    def let_bots_move(self) -> Iterator[Event]:
        while self.game and (spec := self._bot_to_move(self.game)):
            yield events.Thinking(self.game)
            self.game = self.game.play(self._engine_move(self.game, spec))
            self._move_lines.append(0)
            yield Moved(self.game)

    def close(self) -> Iterator[Event]:
        yield from self.start()
        yield events.Closed(self.record(), self.setup.opening_line, self.bots)

    def record(self) -> Record:
        return Record(self.game or self.setup.build(), self.tags, self.number)

    def execute(self, line: ast.Line) -> Iterator[Event]:
        """The work is done as the events are taken, so take them all."""
        statement = line.statement
        if isinstance(statement, ast.Tag):
            self._tag(line, statement)
        elif isinstance(statement, ast.PlayerBot):
            yield from self._seat(line, statement)
        elif isinstance(statement, ast.Setting) or _is_start(statement):
            yield from self._set_up(line)
        elif isinstance(statement, ast.Action):
            yield from self.start()
            yield from self._act(line, statement, self.record().game)
            if not isinstance(statement, ast.Bare | ast.Expect):
                yield from self.let_bots_move()

    def _seat(self, line: ast.Line, statement: ast.PlayerBot) -> Iterator[Event]:
        if not is_human(statement):
            from tttlang.interpreter.analysis import check_spec

            check_spec(line, statement.spec)
        if self.game is None:
            yield from self.setup.apply(line, statement)
            return
        self._player(line, statement.player)
        self.bots = {**self.bots, statement.player.value: statement.spec.value}
        if is_human(statement):
            del self.bots[statement.player.value]
        self.takes_plain_moves = not self.bots
        yield from self.let_bots_move()

    def _bot_to_move(self, game: Game) -> str | None:
        return self.bots.get(game.number_of(game.to_move)) if game.to_move else None

    def _engine_move(self, game: Game, spec: str) -> Point:
        from tttlang.interpreter.analysis import move_of

        return move_of(game, spec, self.setup.seed, self.limits)

    def _solve(self, line: ast.Line, span: Span, game: Game) -> events.Solved:
        from tttlang.interpreter.analysis import solution

        return events.Solved(game, *solution(line, span, game, self.limits)[:2])

    def _set_up(self, line: ast.Line) -> Iterator[Event]:
        statement = line.statement
        assert isinstance(statement, ast.Setting | ast.Bare)
        if self.game is not None:
            keyword = spell(statement).split()[0]
            help = f"{keyword} goes before START and the first move; GAME opens a new game"
            message = "the game has already started"
            raise ScriptError(line.error("already-started", message, statement.keyword, help))
        if isinstance(statement, ast.Bare):
            yield from self.start()
        else:
            yield from self.setup.apply(line, statement)

    def _act(self, line: ast.Line, statement: ast.Action, game: Game) -> Iterator[Event]:
        match statement:
            case ast.PlayerChoice():
                yield self.choose(line, statement)
            case ast.ShortMove():
                yield self.choose(line, _in_full(line, statement, game))
            case ast.Undo():
                yield self._undo(line, statement, game)
            case ast.Resign():
                yield self._resign(line, statement, game)
            case ast.Expect():
                self._expect(line, statement, game)
            case ast.Bare(_, "SHOW"):
                yield events.Shown(game)
            case ast.Bare(keyword, "SOLVE"):
                yield self._solve(line, keyword, game)
            case ast.Bare(keyword, "HINT"):
                if game.outcome:
                    raise game_over(line, keyword, game, self.setup, self._move_lines)
                yield events.Hinted(game, self._engine_move(game, "strong"))

    def choose(self, line: ast.Line, choice: ast.PlayerChoice) -> Moved:
        game = self.game
        assert game is not None
        if self._players.get(choice.player.value) is game.to_move:
            try:
                self.game = game = game.play(choice.cell.point)
            except IllegalChoice:
                pass
            else:
                self._move_lines.append(line.number)
                return Moved(game)
        raise illegal_choice(line, choice, game, self.setup, self._move_lines)

    def _undo(self, line: ast.Line, statement: ast.Undo, game: Game) -> Event:
        steps, span = statement.steps or (1, statement.keyword)
        made = game.move_count + bool(game.outcome and game.outcome.resigned)
        if steps < 1:
            raise ScriptError(line.error("out-of-range", "UNDO takes back 1 or more", span))
        if steps > made:
            message = f"cannot take back {counted(steps, 'choice')}, with {made or 'none'} made"
            raise ScriptError(line.error("nothing-to-undo", message, span))
        for _ in range(steps):
            game = game.undo()
        while game.move_count and self._bot_to_move(game):
            game = game.undo()
        self.game = game
        del self._move_lines[game.move_count :]
        return events.Undone(game)

    def _resign(self, line: ast.Line, statement: ast.Resign, game: Game) -> Event:
        player = self._player(line, statement.player)
        if len(game.players) != 2:
            message = f"RESIGN is for two players, and this game has {len(game.players)}"
            raise ScriptError(line.error("two-players-only", message, statement.keyword))
        if game.outcome:
            raise game_over(line, statement.keyword, game, self.setup, self._move_lines)
        self.game = game.resign(player)
        return events.Resigned(self.game)

    def _expect(self, line: ast.Line, statement: ast.Expect, game: Game) -> None:
        winner = self._player(line, statement.winner) if statement.winner else None
        if statement.solved:
            solved = self._solve(line, statement.claim, game)
            holds, found = solved.winner == winner, solved_words(*solved).removesuffix(".")
        else:
            holds = (game.status, game.winner) == (statement.status, winner)
            found = result_words(game)
        if holds:
            return
        claims = {"won": f"a win for {winner}", "draw": "a draw", "unfinished": "no result yet"}
        message = f"expected {claims[statement.status]}, but found: {found}"
        raise ScriptError(line.error("expect-failed", message, statement.claim))

    def _tag(self, line: ast.Line, statement: ast.Tag) -> None:
        key = statement.key
        if len(self.tags) >= MAX_TAGS and key.value not in self.tags:
            message = f"a game has at most {MAX_TAGS:,} tags"
            raise ScriptError(line.error("too-large", message, key.span))
        self.tags[key.value] = statement.value.value

    def _player(self, line: ast.Line, number: ast.Number) -> Player:
        if number.value not in self._players:
            raise unknown_player(line, number, len(self._players))
        return self._players[number.value]


def _in_full(line: ast.Line, move: ast.ShortMove, game: Game) -> ast.PlayerChoice:
    cell = move.target
    if isinstance(cell, ast.Number):
        if game.board != Board(3, 3) or not 1 <= cell.value <= 9:
            message = "a number alone is a move only on 3x3, from 1 to 9"
            raise ScriptError(line.error("syntax", message, cell.span, "write a cell: b2, or 2,2"))
        row, column = divmod(cell.value - 1, 3)
        cell = ast.Cell(Point(column + 1, 3 - row), cell.span)
    player = game.number_of(game.to_move or game.first_player)
    return ast.PlayerChoice(move.keyword, ast.Number(player, move.keyword), cell)


def _is_start(statement: ast.Statement | None) -> bool:
    return isinstance(statement, ast.Bare) and statement.word == "START"
