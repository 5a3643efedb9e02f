"""`ttt gui`: starts the page's server, and opens a browser on it."""

import io
import os
import sys
import webbrowser
from importlib.util import find_spec
from threading import Thread
from typing import Annotated, Any

import typer

from tttlang.cli.inputs import GameInput, GameToPlay
from tttlang.cli.reporter import Reporter
from tttlang.formats.detect import is_script
from tttlang.interpreter.results import pick
from tttlang.pipeline import run_file
from tttlang.session.document import Document
from tttlang.textio.decoding import decode
from tttlang.textio.signals import catching_termination
from tttlang.web.new_game import named_script
from tttlang.web.open_and_download import MAX_SCRIPT_LENGTH, opened_at_game


def command(
    given: GameToPlay,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Play in a browser, beside the game's script."""
    with Reporter() as reporter:
        if not (find_spec("starlette") and find_spec("uvicorn")):
            reporter.fail("this needs tttlang[gui]: in tttlang's folder, pip install '.[gui]'")
        from tttlang.web.server import GuiServer

        given.require_one(reporter)
        opening = _opening(reporter, given.file, given) if given.file else None
        if given.describes_position:
            opening = {"script": named_script(given.record(reporter))}
        gui = GuiServer(opening, given.read_options)
        print(gui.address, flush=True)
        reporter.message("Open that address in a browser. Ctrl-C ends the server.")
        if not no_browser:
            # A browser that runs in the terminal would not return until it is closed.
            Thread(target=webbrowser.open, args=[gui.address], daemon=True).start()
        with catching_termination():  # The server saves from other threads.
            gui.serve()


def _opening(reporter: Reporter, path: str, given: GameInput) -> dict[str, Any]:
    """What a new tab starts with: the whole file if it fits, or else the game asked for."""
    with reporter.required_file(path) as (source, stream):
        data, name = stream.read(), os.path.basename(source)
        alone = _game_alone(reporter, source, data, given)
        opened = opened_at_game(data, name, given.read_options, given.number, alone)
    if len(opened.script) > MAX_SCRIPT_LENGTH:
        reporter.fail(f"{path} is too long for the page; pick a game with --game")
    return {"script": opened.script, "game": opened.game, "words": opened.words, "name": name}


def _game_alone(reporter: Reporter, source: str, data: bytes, given: GameInput) -> str:
    """The game that was asked for, as a script. One that cannot be read ends the command."""
    if is_script(data, source, given.read_options):
        document = Document.at_game(*decode(data), given.number)
        given.require_number(reporter, document.games)
        return "\n".join([*document.texts(document.raw_game()), ""])
    picked = pick(run_file(io.BytesIO(data), source, given.read_options), given.number or 1)
    for diagnostic in picked.diagnostics:
        reporter.diagnose(source, diagnostic)
    given.require_number(reporter, picked.games_seen)
    if picked.record is None:
        sys.exit(reporter.status)
    return named_script(picked.record)
