"""`ttt gui`: starts the page's server, and opens a browser on it."""

import io
import os
import sys
import webbrowser
from dataclasses import replace
from importlib.util import find_spec
from threading import Event, Thread
from typing import Annotated, Any

import typer

from tttlang.cli.inputs import GameInput, GameToPlay
from tttlang.cli.reporter import Reporter
from tttlang.formats.detect import is_script
from tttlang.formats.options import ReadOptions
from tttlang.interpreter.results import pick
from tttlang.pipeline import run_file
from tttlang.session.document import Document
from tttlang.textio.decoding import decode
from tttlang.textio.display import printable
from tttlang.textio.signals import catching_termination
from tttlang.web.explorer import Explorer
from tttlang.web.new_game import named_script
from tttlang.web.open_and_download import MAX_SCRIPT_LENGTH, OpenedFile, opened_file
from tttlang.web.page_errors import Problem


def command(
    given: GameToPlay,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Play in a browser, beside the game's script. Explore a folder or a database there."""
    with Reporter() as reporter:
        if not (find_spec("starlette") and find_spec("uvicorn")):
            reporter.fail("this needs tttlang[gui]: in tttlang's folder, pip install '.[gui]'")
        from tttlang.web.server import GuiServer

        given.require_one(reporter)
        opening, explorer = _start(reporter, given.file, given) if given.file else (None, None)
        if given.describes_position:
            opening = {"script": named_script(given.record(reporter))}
        gui = GuiServer(opening, given.read_options, explorer)
        print(gui.address, flush=True)
        reporter.message("Open that address in a browser. Ctrl-C ends the server.")
        if not no_browser:
            # A browser that runs in the terminal would not return until it is closed.
            Thread(target=webbrowser.open, args=[gui.address], daemon=True).start()
        try:
            with catching_termination():  # The server saves from other threads.
                gui.serve()
        finally:
            if explorer:
                explorer.close()


def _start(
    reporter: Reporter, path: str, given: GameInput
) -> tuple[dict[str, Any], Explorer | None]:
    """What a new tab starts with, and the explorer of a folder or of a file that is too long."""
    if os.path.isdir(path):
        if given.number:
            reporter.fail(f"--game is for a file, and {printable(path)} is a folder")
        return _exploring(reporter, path, given.read_options)
    with reporter.required_file(path) as (source, stream):
        data, name = stream.read(), os.path.basename(source)
        try:
            opened = opened_file(data, name, given.read_options, Event())
        except Problem as problem:
            opened = OpenedFile(has_every_game=False, words=[str(problem)])
        is_collection = opened.is_too_long and os.path.isfile(path)
        if is_collection and opened.script and not given.number:
            return _exploring(reporter, path, given.read_options)
        alone = _game_alone(reporter, source, data, given)
    if given.number and (opened.is_too_long or not opened.has_every_game):
        opened = OpenedFile(alone, words=[f"This is game {given.number} of {name}, by itself."])
    else:
        opened = replace(opened, script=opened.script or alone, game=given.number or opened.game)
    if len(opened.script) > MAX_SCRIPT_LENGTH:
        reporter.fail(f"{path} is too long for the page; pick a game with --game")
    opening = {"script": opened.script, "game": opened.game, "words": opened.words, "name": name}
    return opening, Explorer(path, given.read_options) if is_collection else None


def _exploring(
    reporter: Reporter, path: str, options: ReadOptions
) -> tuple[dict[str, Any], Explorer]:
    """An empty board for a collection's games, and its explorer."""
    explorer = Explorer(path, options)
    if not (script := explorer.first_script()):
        reporter.fail(f"no game can be read in {printable(path)}; ttt check says why")
    return {"script": script}, explorer


def _game_alone(reporter: Reporter, source: str, data: bytes, given: GameInput) -> str:
    """The game that was asked for, as a script. One that cannot be read ends the command."""
    if is_script(data, source, given.read_options):
        document = Document.at_game(*decode(data, given.read_options.encoding), given.number)
        given.require_number(reporter, document.games)
        return "\n".join([*document.texts(document.raw_game()), ""])
    picked = pick(run_file(io.BytesIO(data), source, given.read_options), given.number or 1)
    for diagnostic in picked.diagnostics:
        reporter.diagnose(source, diagnostic)
    given.require_number(reporter, picked.games_seen)
    if picked.record is None:
        sys.exit(reporter.status)
    return named_script(picked.record)
