import io
from importlib.util import find_spec
from threading import Thread
from typing import Annotated, Any

import typer

from tttlang.cli import options
from tttlang.cli.picking import no_such_game, report
from tttlang.cli.positions import position
from tttlang.cli.reporter import Reporter
from tttlang.formats.assumptions import NO_ASSUMPTIONS, Assumptions
from tttlang.formats.reading import is_script, pick, read_events
from tttlang.formats.script import script_text
from tttlang.game.display import printable
from tttlang.game.record import Record
from tttlang.session.document import Document
from tttlang.session.encoding import decode


def command(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="Open this game.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    game: options.GameNumber = None,
    assumed: options.Reading = NO_ASSUMPTIONS,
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
            opening = _opening(reporter, file, game, assumed)
        elif rows is not None or assumed.rule:
            opening = {"script": script_text(Record(position(reporter, assumed, rows=rows)))}
        gui = Gui(opening)
        print(gui.address, flush=True)
        reporter.tell("Open that address in a browser. Ctrl-C ends the server.")
        if not no_browser:
            # A browser that runs in the terminal would not return until it is closed.
            Thread(target=webbrowser.open, args=[gui.address], daemon=True).start()
        gui.serve()


def _opening(
    reporter: Reporter, path: str, number: int | None, assumed: Assumptions
) -> dict[str, Any]:
    from tttlang.web.server import MAX_REQUEST_BYTES
    from tttlang.web.transfer import opened_script

    opening: dict[str, Any] = {}
    for source, stream in reporter.each_file([path]):
        with reporter.reading(source):
            data = stream.read()
            if not is_script(data, source, assumed):
                picked = pick(read_events(io.BytesIO(data), source, assumed), number or 1)
                games = picked.games_seen
                report(reporter, path, picked)
                opening = {"script": script_text(picked.record)} if picked.record else {}
                if games > 1 and not number:
                    reporter.tell(f"{printable(source)} has more games; --game N picks another.")
            elif number:
                document = Document.at_game(*decode(data), number)
                games = document.games
                opening = {"script": "\n".join([*document.texts(document.raw_game()), ""])}
            else:
                games, opening = 1, opened_script(data)
            if number and 0 < games < number:
                reporter.give_up(no_such_game(path, number, games))
    if not opening:
        reporter.stop_at_errors()
    if len(opening["script"]) > MAX_REQUEST_BYTES // 2:
        reporter.give_up(f"{path} is too long for the page; pick a game with --game")
    return opening
