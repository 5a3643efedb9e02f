"""A sitting of `ttt play`, apart from its screen: the games, the score and the saved record."""

from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tttlang.files import reason, replacing
from tttlang.formats.script import bot_lines, script_lines, script_text
from tttlang.formats.seats import bot_tags
from tttlang.game.chance import Chance
from tttlang.game.display import printable
from tttlang.game.game import Game
from tttlang.game.record import Record
from tttlang.game.values import Player, Point
from tttlang.game.words import counted
from tttlang.interpreter import events
from tttlang.interpreter.limits import Limits
from tttlang.interpreter.session import Session
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import parse_shell_line

COMMANDS = ("undo", "hint", "resign", "quit")


class Plan(NamedTuple):
    opening: Record
    """The first game, perhaps with moves already made. Later ones keep its rule and players."""
    bots: Mapping[int, str]
    draws_first_player: bool
    seed: int
    row_first: bool
    path: Path | None
    earlier_text: str = ""
    """What the file holds before this sitting's games."""


def command_named(text: str) -> str | None:
    word = {"exit": "quit"}.get(text.strip().lower(), text.strip().lower())
    return next((name for name in COMMANDS if word in (name, name[0])), None)


class Sitting:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stop = Event()
        self.save_fault: str | None = None
        self.is_saved = False
        self._session = Session(Limits(stop=self.stop))
        self._text = plan.earlier_text
        self._winners: Counter[Player | None] = Counter()
        self._number = 0
        self._open(plan.opening)

    @property
    def record(self) -> Record:
        assert self._session.current
        return self._session.current.record()

    @property
    def game(self) -> Game:
        return self.record.game

    @property
    def bot_is_due(self) -> bool:
        game = self.game
        return game.to_move is not None and game.number_of(game.to_move) in self.plan.bots

    def next_game(self) -> None:
        self._winners[self.game.winner] += 1
        self._text += f"{script_text(self.record)}\n"
        self._open(Record(self.game.restart(self.game.players, self.game.first_player), {}))

    def score(self) -> str:
        winners = self._winners + Counter([self.game.winner] if self.game.outcome else [])
        wins = ", ".join(f"{player} {winners[player]}" for player in self.game.players)
        return f"Score: {wins}, {counted(winners[None], 'draw')}"

    def let_bots_move(self) -> Iterator[events.Event]:
        return self._saving(self._session.let_bots_move())

    def take(self, text: str) -> Iterator[events.Event]:
        """A typed cell, or one of the commands other than quit."""
        command = command_named(text)
        if command == "resign":
            people = [p for n, p in enumerate(self.game.players, 1) if n not in self.plan.bots]
            if not people:
                return _refusal("only bots are playing")
            player = self.game.to_move if self.game.to_move in people else people[0]
            command = f"resign {self.game.number_of(player or people[0])}"
        statement = parse_shell_line(command or text)
        if not (command or isinstance(statement, ast.ShortMove)):
            order = "row,column" if self.plan.row_first else "column,row"
            return _refusal(f"that is not a cell: type b2, or {order} as in 2,2")
        if isinstance(statement, ast.ShortMove) and isinstance(statement.target, ast.Cell):
            (x, y), span = statement.target
            if self.plan.row_first and not any(map(str.isalpha, text.partition("#")[0])):
                if (y, x) not in self.game.board:
                    return _refusal(f"row {x}, column {y} is off the {self.game.board} board")
                statement = statement._replace(target=ast.Cell(Point(y, x), span))
        return self._saving(self._session.execute(ast.Line(0, text, statement)))

    def _open(self, record: Record) -> None:
        game, plan = record.game, self.plan
        chance = Chance(plan.seed, self._number)
        self._number += 1
        if plan.draws_first_player and not game.move_count:
            game = game.restart(game.players, chance.pick(game.players))
        seats = bot_tags(dict.fromkeys(range(1, len(game.players) + 1), ""))
        tags = {key: text for key, text in record.tags.items() if key not in seats}
        first, *rest = script_lines(Record(game, tags | bot_tags(plan.bots)))
        self._session.restore([first, f"SEED {chance.bits()}", *rest, *bot_lines(plan.bots)])

    def _saving(self, happenings: Iterator[events.Event]) -> Iterator[events.Event]:
        for event in happenings:
            if self.plan.path and isinstance(event, events.Moved | events.Undone | events.Resigned):
                try:
                    with replacing(self.plan.path) as stream:
                        stream.write(self._text + script_text(self.record))
                    self.is_saved, self.save_fault = True, None
                except OSError as error:
                    self.save_fault = printable(f"cannot write {self.plan.path}: {reason(error)}")
            yield event


def refusal_words(diagnostic: Diagnostic) -> str:
    words = f"{diagnostic.message}: {diagnostic.help}" if diagnostic.help else diagnostic.message
    return printable(f"{words[0].upper()}{words[1:]}.")


def _refusal(message: str) -> Iterator[events.Event]:
    yield Diagnostic("error", "syntax", message, 0)
