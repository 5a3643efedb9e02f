"""What the page can ask for. The script is the whole state: it comes with every request."""

import io
from collections.abc import Iterator
from threading import Event
from typing import Any

from tttlang.engine.bots import promising_points
from tttlang.engine.interface import Cancelled, Limit
from tttlang.engine.reviewing import DEFAULT_SECONDS_A_MOVE, review_within
from tttlang.engine.solving import proven_cells
from tttlang.formats.html import view_data
from tttlang.formats.reading import is_foreign, pick, read_events
from tttlang.formats.saving import lost_words, writer_for
from tttlang.formats.script import script_text
from tttlang.formats.seats import bot_tags, seated_bots
from tttlang.formats.transcript import CannotHold
from tttlang.game.chance import fresh_seed
from tttlang.game.game import Game
from tttlang.game.timeline import Timeline
from tttlang.game.words import counted
from tttlang.interpreter import events
from tttlang.interpreter.analysis import move_of
from tttlang.interpreter.limits import Limits
from tttlang.interpreter.script import Runner
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, Unreadable, first_error
from tttlang.language.formatter import Edit, reformat
from tttlang.language.lines import LineReader, text_lines
from tttlang.language.parser import parse_lines
from tttlang.render.analysis import cell_label, marks_of
from tttlang.render.diagnostics import diagnostic_data
from tttlang.render.report import advice_words

THINKING_SECONDS = 5.0
_VALUES_SECONDS = 1.5
_REVIEW_SECONDS = 30.0
_SHOWN = 100


class Problem(Exception):
    """Something to tell the user in place of an answer."""


class Table:
    """A script that has been run. Its last game is the one on the board."""

    def __init__(self, script: str, stop: Event) -> None:
        self.script = script
        self._stop = stop
        self._limits = Limits(THINKING_SECONDS, move_time=THINKING_SECONDS, stop=stop)
        self._lines = [
            line for line in parse_lines(text_lines(script)) if isinstance(line, ast.Line)
        ]
        self._games: list[events.Closed] = []
        self._diagnostics: list[Diagnostic] = []
        self._advice: list[events.Hinted | events.Solved] = []
        self._picked = pick(self._watched(Runner(self._limits).events(self._lines)), None)

    def _watched(self, happenings: Iterator[events.Event]) -> Iterator[events.Event]:
        for event in happenings:
            if self._stop.is_set():
                raise Cancelled
            if isinstance(event, events.Closed):
                self._games.append(event)
            elif isinstance(event, events.Hinted | events.Solved):
                self._advice.append(event)
            elif isinstance(event, Diagnostic):
                self._diagnostics.append(event)
            yield event

    @property
    def _first_error(self) -> Diagnostic | None:
        return first_error(self._diagnostics)

    @property
    def _closed(self) -> events.Closed:
        if self._picked.closed is None or self._first_error:
            raise Problem("Mend the script first.")
        return self._picked.closed

    def state(self) -> dict[str, Any]:
        record = self._picked.record
        view = record and view_data(record)
        closed = None if self._first_error else self._picked.closed
        bots = seated_bots(closed) if closed else {}
        if record and view and self._picked.closed is None:
            view["result"] = "The script has an error, and the game stops here"
        elif record and view and record.game.to_move:
            view["result"] = f"{record.game.to_move} is to move"
        return {
            "script": self._settled_script() if closed else self.script,
            "view": view,
            "playable": closed is not None,
            "bots": list(bots),
            "undo": _undo_statement(closed.record.game, bots) if closed else None,
            "advice": [advice_words(event) for event in self._advice[-_SHOWN:]],
            "diagnostics": [diagnostic_data("script", each) for each in self._diagnostics[:_SHOWN]],
        }

    def _settled_script(self) -> str:
        """The script in a form that gives this same game again, and that more can be added to."""
        opening = self._closed.opening_line.number
        if any(_leaves_it_to_chance(line.statement) for line in self._lines):
            records = (
                each.record._replace(tags={**each.record.tags, **bot_tags(each.bots)})
                for each in self._games
            )
            return "\n".join(map(script_text, records))
        texts, past_exit = text_lines(self.script), False
        for line in self._lines:
            word = line.statement.word if isinstance(line.statement, ast.Bare) else ""
            past_exit |= word == "EXIT" and line.number > opening
            if past_exit or word in ("HINT", "SOLVE"):
                texts[line.number - 1] = f"# {line.text}"
        return "\n".join(texts).rstrip("\n") + "\n"

    def after(self, statement: str) -> "Table":
        table = Table(f"{self._settled_script()}{statement}\n", self._stop)
        if error := table._first_error:
            raise Problem(f"{error.message[0].upper()}{error.message[1:]}.")
        return table

    def after_bot(self) -> "Table":
        game = self._closed.record.game
        number = game.number_of(game.to_move) if game.to_move else 0
        if (spec := seated_bots(self._closed).get(number)) is None:
            return self
        seeds = [
            line.statement.seed.value
            for line in self._lines
            if isinstance(line.statement, ast.Seed)
        ]
        seed = seeds[-1] if seeds else fresh_seed()
        return self.after(f"PLAYER_CHOICE {number} {move_of(game, spec, seed, self._limits)}")

    def hint(self) -> dict[str, Any]:
        event = self.after("HINT")._advice[-1]
        assert isinstance(event, events.Hinted)
        return {"point": event.point, "words": advice_words(event)}

    def values(self, count: int) -> dict[str, Any]:
        game = Timeline(self._closed.record.game).go(count)
        if game.outcome:
            return {"notes": [], "words": ""}
        notes, words = {}, []
        if len(game.players) == 2:
            for point, value in proven_cells(game, Limit(_VALUES_SECONDS, stop=self._stop)).items():
                text, kind = cell_label(game, value)
                length = f" in {counted(value.plies, 'move')}" if value.winner else ""
                notes[point] = {"text": text, "kind": kind, "words": f"a {kind}{length}"}
        if notes:
            words.append("W wins, D draws, L loses, with the moves to the end.")
        if len(notes) < len(game.free_points()):
            ranked = promising_points(game, Limit(_VALUES_SECONDS / 2, stop=self._stop))
            for rank, point in enumerate([each for each in ranked if each not in notes][:9], 1):
                notes[point] = {
                    "text": f"~{rank}",
                    "kind": "guess",
                    "words": f"estimated choice {rank}",
                }
            words.append("~1 is the best estimate among the cells that are not proven.")
        cells = [{"x": x, "y": y, **note} for (x, y), note in notes.items()]
        return {"notes": cells, "words": f"For {game.to_move}: {' '.join(words)}"}

    def review(self) -> dict[str, Any]:
        game = self._closed.record.game
        seconds = min(DEFAULT_SECONDS_A_MOVE, _REVIEW_SECONDS / (game.move_count + 1))
        return marks_of(game, review_within(game, Limit(seconds, stop=self._stop)))._asdict()

    def export(self, kind: str) -> dict[str, Any]:
        stream = io.StringIO()
        writer = writer_for(kind, stream, "game")
        try:
            writer.add(self._closed.record)
        except CannotHold as error:
            raise Problem(f"This game cannot be saved as .{kind}: {error}.") from None
        writer.finish()
        return {"text": stream.getvalue(), "words": lost_words(writer.lost) if writer.lost else ""}


def tidied(script: str) -> str:
    edits = (edit for edit in reformat(text_lines(script)) if isinstance(edit, Edit))
    return "".join(f"{edit.new}\n" for edit in edits if edit.new is not None)


def script_of_file(data: bytes, name: str, number: int) -> dict[str, Any]:
    """A script as it was written, or one game of a record in another format."""
    try:
        if not is_foreign(name):
            return {
                "script": "".join(f"{line}\n" for line in LineReader(io.BytesIO(data))),
                "games": 1,
            }
        happenings = read_events(io.BytesIO(data), name)
        picked = pick(happenings, number)
        games = max(picked.games_seen, pick(happenings, None).games_seen)  # Counts the rest.
    except Unreadable as error:
        raise Problem(f"Cannot read {name}: {error}.") from None
    fault = first_error(picked.diagnostics)
    words = f"{name}, line {fault.line}: {fault.message}. {fault.help or ''}" if fault else ""
    if picked.record is None:
        raise Problem(words)
    return {"script": script_text(picked.record), "games": games, "words": words}


def _leaves_it_to_chance(statement: ast.Statement | None) -> bool:
    is_draw = isinstance(statement, ast.FirstPlayer) and statement.player is None
    return is_draw or isinstance(statement, ast.PlayerBot)


def _undo_statement(game: Game, bots: dict[int, str]) -> str | None:
    """Takes back moves until a person is to move. Where only bots play, it takes back one."""
    if game.outcome and game.outcome.resigned:
        return "UNDO"
    for steps, choice in enumerate(reversed(game.choices), 1):
        if len(bots) == len(game.players) or game.number_of(choice.player) not in bots:
            return "UNDO" if steps == 1 else f"UNDO {steps}"
    return None
