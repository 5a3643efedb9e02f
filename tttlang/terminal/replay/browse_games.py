"""Goes from game to game of a file on a full screen, and from a replay into play."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread

from tttlang.engine import engine_factory
from tttlang.engine.interface import DEFAULT_SECONDS, Limit
from tttlang.game import Record
from tttlang.game.cursor import Cursor
from tttlang.game.result_tags import RESULT_TAGS
from tttlang.interpreter.results import GameInFile
from tttlang.language.diagnostics import first_error
from tttlang.render.review import ReviewMarks
from tttlang.session.series import Series
from tttlang.session.session import Session
from tttlang.session.storage import Storage
from tttlang.terminal.play import play
from tttlang.terminal.replay.full_screen import ReplayScreen
from tttlang.terminal.replay.game_index import GameBrowser
from tttlang.textio.errors import Unreadable


def browse(
    browser: GameBrowser,
    number: int,
    delay: float | None,
    marks_of: Callable[[GameInFile], ReviewMarks],
) -> GameInFile:
    """Replay games, starting at one that the file has, and give the one that was shown last."""
    Thread(target=_count, args=[browser], daemon=True).start()
    picked, notice = browser.game(number), ""
    while picked and picked.record:
        screen = ReplayScreen(browser, number, picked, delay, marks_of(picked), notice)
        next_step = screen.run()
        if next_step == "play":
            _play_on(screen.cursor)
        if next_step in ("play", "quit"):
            break
        # A game that an error ended before it began has nothing to show, and is passed over.
        step = 1 if next_step == "next" else -1
        other, notice = number + step, ""
        while other > 0 and (found := browser.game(other)):
            if found.record:
                number, picked = other, found
                break
            if not notice and (fault := first_error(found.diagnostics)):
                notice = f"Game {other} cannot be shown. Line {fault.line}: {fault.message}"
            other += step
    assert picked
    return picked


def _count(browser: GameBrowser) -> None:
    with suppress(OSError, Unreadable):
        browser.count()


def _play_on(cursor: Cursor) -> None:
    """Play on from the cursor in a new game, so that the replayed file stays as it is."""
    tags = {key: text for key, text in cursor.record.tags.items() if key not in RESULT_TAGS}
    stop = Event()
    new_engine = engine_factory(Limit(DEFAULT_SECONDS, stop=stop))
    session = Session.of_record(Record(cursor.game, tags), new_engine)
    play(Series(Storage(session), session.bots, None), stop)
