"""Each statement of a script beside what it did: the report of `ttt run --trace`."""

from collections.abc import Iterable, Iterator

from tttlang.interpreter import events
from tttlang.interpreter.events import Event
from tttlang.interpreter.setup import is_human
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import parse_line
from tttlang.render.report import event_text
from tttlang.textio.characters import PLAIN_SPACES
from tttlang.textio.display import Paint, pad, printable, width

_STATEMENT_COLUMNS = 28
_HAS_OWN_TURN = (ast.Action, ast.EndVariation)
"""Any other statement is told before the first event that follows it."""
_BEFORE_AN_ACTION = (Diagnostic, events.Started, events.Thinking)


def trace_text(
    source: str, steps: Iterable[tuple[ast.Line | None, Iterable[Event]]], paint: Paint
) -> Iterator[str | Diagnostic]:
    """Turn the steps of one file's run into text to print, and pass the diagnostics on."""
    tracer = _Tracer(source, paint)
    for line, caused in steps:
        yield from tracer.step(line, caused)


class _Tracer:
    """Follows a run far enough to know which statement each event belongs to."""

    def __init__(self, source: str, paint: Paint) -> None:
        self._source, self._paint = source, paint
        self._number = 0
        self._is_running = False
        """Whether a game is open, so that statements are carried out and not skipped."""
        self._bot_is_moving = False

    def step(self, line: ast.Line | None, caused: Iterable[Event]) -> Iterator[str | Diagnostic]:
        """Tell of a line, or of none, and of the events that came while it was run.

        Not all of them are its own. Before it acts, a GAME ends the game above, and a move or a
        claim may start the game and let bots move. So the line waits for its turn among them.
        """
        ends_previous = bool(line and ast.opens_game(line.statement))
        for event in caused:
            is_error = isinstance(event, Diagnostic) and event.severity == "error"
            is_told = False
            if line is None or ends_previous:
                ends_previous = ends_previous and not isinstance(event, events.Opened)
            elif is_error:
                yield self._beside(line, "Error")
                line = None
            elif not (self._is_running and isinstance(line.statement, _HAS_OWN_TURN)):
                yield self._beside(line, self._quiet_effect(line))
                line = None
            elif not (self._bot_is_moving or isinstance(event, _BEFORE_AN_ACTION)):
                yield self._beside(line, self._effect(event))
                line, is_told = None, True
            if not is_told:
                yield from self._told(event)
            self._note(event, is_error)
        if line:
            yield self._beside(line, self._quiet_effect(line))

    def _note(self, event: Event, is_error: bool) -> None:
        self._bot_is_moving = isinstance(event, events.Thinking)
        if isinstance(event, events.Opened):
            self._number, self._is_running = event.number, True
        elif is_error or isinstance(event, events.Closed):
            self._is_running = False

    def _told(self, event: Event) -> list[str | Diagnostic]:
        """What is printed for an event that has no statement beside it."""
        if isinstance(event, Diagnostic):
            return [event]
        text = event_text(self._source, event, self._paint, trace=True)
        if text and self._bot_is_moving and isinstance(event, events.Moved):
            return [self._columns("", "(bot)", text)]
        return [text] if text else []

    def _effect(self, event: Event) -> str:
        """What a statement did, from the event that it gave."""
        text = event_text(self._source, event, self._paint, trace=True)
        match event:
            case events.Refused(code=code):
                return f"Refused with {code}, as expected"
            case events.Resigned(game) if game.outcome:
                return f"{game.outcome.resigned} resigns"
            case events.Shown():
                return f"The board\n{text}"
        return text or ""

    def _quiet_effect(self, line: ast.Line) -> str:
        """What a statement did, where no event says."""
        statement = line.statement
        if not self._is_running or isinstance(statement, ast.Placeholder):
            return "Skipped"
        if isinstance(statement, ast.NewGame):
            return f"Game {self._number} opens"
        return _describe(statement)

    def _beside(self, line: ast.Line, effect: str) -> str:
        text = line.text
        if "#" in text and (comment := parse_line(text).comment):
            text = text[: text.rindex(comment)]
        return self._columns(str(line.number), text.translate(PLAIN_SPACES).strip(), effect)

    def _columns(self, number: str, statement: str, effect: str) -> str:
        """A statement and its effect, which goes on the next row if there is no room beside it."""
        statement, bar = printable(statement), self._paint(f"{number:>4} |", "dim")
        if width(statement) > _STATEMENT_COLUMNS - 2:
            return f"{bar} {statement}\n{self._columns('', '', effect)}"
        return f"{bar} {pad(statement, _STATEMENT_COLUMNS)}{effect}"


def _describe(statement: ast.Statement | None) -> str:
    """Say what a statement did, given that it was carried out."""
    match statement:
        case ast.Players(number=number):
            return f"Set-up: {number} players"
        case ast.WinLength(length=length, exact=exact):
            return f"Set-up: {'exactly ' * exact}{length} in a row win"
        case ast.PlayerSign(player=player, sign=sign):
            return f"Set-up: player {player} has the sign {printable(sign.value)}"
        case ast.PlayerName(player=player, name=name):
            return f"Set-up: player {player} is {printable(name.value)}"
        case ast.FirstPlayer(player=player):
            return f"Set-up: {f'player {player}' if player else 'a random player'} begins"
        case ast.Seed():
            return "Set-up: the random draws are fixed"
        case ast.Row():
            return "Set-up: a row of the starting position"
        case ast.Setting():
            return "Set-up: a rule is added"
        case ast.PlayerBot(player=player):
            return f"{'A person' if is_human(statement) else 'A bot'} plays for player {player}"
        case ast.Start():
            return "The set-up ends"
        case ast.Tag(key=key):
            return f"The tag {printable(key.value)} is kept"
        case ast.Note():
            return "The note is kept"
        case ast.ExpectError():
            return "The next statement must be refused"
        case ast.Exit():
            return "The game's text ends"
    return "The claim holds" if isinstance(statement, ast.Claim) else "Done"
