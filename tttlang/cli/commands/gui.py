import io
import os
from importlib.util import find_spec
from threading import Event, Thread
from typing import Annotated, Any

import typer

from tttlang.cli import options
from tttlang.cli.inputs import no_such_game, position, report
from tttlang.cli.reporter import Reporter
from tttlang.formats.detect import is_script
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.script_writer import script_text
from tttlang.game.record import Record
from tttlang.interpreter.results import pick
from tttlang.pipeline import run_file
from tttlang.session.document import Document
from tttlang.textio.decoding import decode


def command(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="Open this game.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    game: options.GameNumber = None,
    read_options: options.Reading = DEFAULT_READ_OPTIONS,
    rows: options.Position = None,
) -> None:
    """Play in a browser, beside the game's script."""
    with Reporter() as reporter:
        if not (find_spec("starlette") and find_spec("uvicorn")):
            reporter.give_up("this needs tttlang[gui]: in tttlang's folder, pip install '.[gui]'")
        import webbrowser

        from tttlang.web.server import Gui

        opening = None
        if file and rows is not None:
            reporter.give_up("give a file or --position, not both")
        elif file:
            opening = _opening(reporter, file, game, read_options)
        elif rows is not None or read_options.rule:
            opening = {"script": script_text(Record(position(reporter, read_options, rows=rows)))}
        gui = Gui(opening)
        print(gui.address, flush=True)
        reporter.tell("Open that address in a browser. Ctrl-C ends the server.")
        if not no_browser:
            # A browser that runs in the terminal would not return until it is closed.
            Thread(target=webbrowser.open, args=[gui.address], daemon=True).start()
        gui.serve()


def _opening(
    reporter: Reporter, path: str, number: int | None, read_options: ReadOptions
) -> dict[str, Any]:
    """The whole file if the page has room for it, or else the game that was asked for."""
    from tttlang.web.open_and_download import MAX_SCRIPT_LENGTH, Opened, opened_file
    from tttlang.web.problems import Problem

    opened = None
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            data, name = stream.read(), os.path.basename(source)
            if (alone := _game_alone(reporter, source, data, number, read_options)) is None:
                continue
            try:
                opened = opened_file(data, name, read_options, Event())
            except Problem as problem:
                opened = Opened(alone, words=[str(problem)])
                continue
            if number and opened.has_every_game:
                opened.game = number
            elif number:
                opened = Opened(alone, words=[f"This is game {number} of {name}, by itself."])
    if opened is None:
        reporter.stop_at_errors()
    assert opened
    if len(opened.script) > MAX_SCRIPT_LENGTH:
        reporter.give_up(f"{path} is too long for the page; pick a game with --game")
    return {"script": opened.script, "game": opened.game, "words": opened.words, "name": name}


def _game_alone(
    reporter: Reporter, path: str, data: bytes, number: int | None, read_options: ReadOptions
) -> str | None:
    """That game as a script. None, once reported, if it cannot be read."""
    if is_script(data, path, read_options):
        document = Document.at_game(*decode(data), number)
        games = document.games
        script: str | None = "\n".join([*document.texts(document.raw_game()), ""])
    else:
        picked = pick(run_file(io.BytesIO(data), path, read_options), number or 1)
        games, script = picked.games_seen, script_text(picked.record) if picked.record else None
        report(reporter, path, picked)
    if number and 0 < games < number:
        reporter.give_up(no_such_game(path, number, games))
    return script
