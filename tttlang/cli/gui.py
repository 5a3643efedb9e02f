from importlib.util import find_spec
from threading import Thread
from typing import Annotated, Any

import typer

from tttlang.cli import options
from tttlang.cli.picking import pick_game, report
from tttlang.cli.reporter import Reporter
from tttlang.formats.assumptions import NO_ASSUMPTIONS, Assumptions
from tttlang.formats.reading import is_foreign
from tttlang.language.lines import LineReader


def command(
    file: Annotated[str | None, typer.Argument(metavar="FILE", help="Open this game.")] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    game: options.GameNumber = None,
    assumed: options.Reading = NO_ASSUMPTIONS,
) -> None:
    """Play in a browser, beside the game's script."""
    with Reporter() as reporter:
        if not (find_spec("starlette") and find_spec("uvicorn")):
            reporter.give_up("this needs tttlang[gui]: in tttlang's folder, pip install '.[gui]'")
        import webbrowser

        from tttlang.web.server import Gui

        gui = Gui(_opening(reporter, file, game, assumed) if file else None)
        print(gui.address, flush=True)
        reporter.tell("Open that address in a browser. Ctrl-C ends the server.")
        if not no_browser:
            # A browser that runs in the terminal would not return until it is closed.
            Thread(target=webbrowser.open, args=[gui.address], daemon=True).start()
        gui.serve()


def _opening(
    reporter: Reporter, path: str, number: int | None, assumed: Assumptions
) -> dict[str, Any]:
    from tttlang.formats.script import script_text
    from tttlang.web.server import MAX_REQUEST_BYTES

    script = ""
    if number or is_foreign(path):
        picked = pick_game(reporter, path, number, assumed)
        report(reporter, path, picked)
        script = script_text(picked.record) if picked.record else ""
    else:
        for source, stream in reporter.each_file([path]):
            with reporter.reading(source):
                for line in LineReader(stream):
                    script += f"{line}\n"
                    if len(script) > MAX_REQUEST_BYTES // 2:
                        reporter.give_up(
                            f"{path} is too long for the page; pick a game with --game"
                        )
    if reporter.status and not script:
        reporter.stop_at_errors()
    return {"script": script}
