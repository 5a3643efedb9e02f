"""Games as one self-contained HTML page that replays them."""

import json
import posixpath
import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from html import escape
from pkgutil import get_data
from typing import Any, TextIO

from tttlang.formats.html.view_data import view_data
from tttlang.formats.options import DEFAULT_READ_OPTIONS, ReadOptions
from tttlang.formats.writer import Writer
from tttlang.game import Record
from tttlang.render.review import ReviewMarks, note_as_shown
from tttlang.textio.display import printable

_SHARED = "formats/html/assets"
_IMPORT = re.compile(r'^import \{[\w, ]+\} from "(.+)";\n', re.MULTILINE)
_INCLUDE = re.compile(r"<!-- include (\S+) -->")


def asset(name: str, folder: str = _SHARED) -> str:
    """The text of one of the package's files, with those that it includes."""
    data = get_data("tttlang", posixpath.normpath(f"{folder}/{name}")) or b""
    return _INCLUDE.sub(lambda found: asset(found[1], folder), data.decode().replace("\r\n", "\n"))


@cache
def bundled_script(module: str, folder: str = _SHARED) -> str:
    """A JavaScript module as one text, after all that it imports.

    A page that is a single file has nowhere to import from. The modules share one scope here, so
    they import by plain names, and no two of them may declare the same name.
    """
    texts: dict[str, str] = {}

    def link(path: str) -> None:
        if path not in texts:
            home, name = posixpath.split(path)
            text = asset(name, home)
            for imported in _IMPORT.findall(text):
                link(posixpath.normpath(f"{home}/{imported}"))
            texts[path] = re.sub("(?m)^export ", "", _IMPORT.sub("", text))

    link(f"{folder}/{module}")
    return "".join(texts.values())


def page_head(title: str, script: str = "", style: str = "", connect: str = "'none'") -> str:
    """The page up to its body. Its policy lets only `script` run, and loads nothing."""
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = (
        f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
        f"img-src data:; connect-src {connect}; base-uri 'none'; form-action 'none'"
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<link rel="icon" href="data:,">
<title>{escape(printable(title))}</title>
<style>{asset("page.css")}{asset("board.css")}{asset("replay.css")}{style}</style>
</head>
<body>
"""


def page_foot(script: str) -> str:
    """The end of a page, with the script that `page_head` allowed."""
    return f'<script type="module">{script}</script>\n</body>\n</html>\n'


def _is_puzzle(record: Record) -> bool:
    """Whether a record's moves are the solution to its starting position.

    A game that was played from an opening has starting stones too, but tags in place of a task.
    """
    game = record.game
    return bool(game.position and game.choices and (record.note or not record.tags))


class PageWriter(Writer):
    """Writes games into one page, each as data for the page's script to draw."""

    def __init__(
        self,
        stream: TextIO,
        source: str = "",
        options: ReadOptions = DEFAULT_READ_OPTIONS,
        *,
        title: str = "",
        above: str = "",
        style: str = "",
    ) -> None:
        """`above` is HTML to show before the games, and `style` is CSS for it.

        Without a title, the page is named after the players of its first game.
        """
        super().__init__(stream, source, options)
        self._title, self._above, self._style = title, above, style
        self._script = bundled_script("export.js")

    def add(self, record: Record, marks: ReviewMarks | None = None) -> None:
        """Write one game, with the marks of its review if it has one."""
        if not self.count:
            self._begin(" against ".join(player.name for player in record.game.players))
        view: dict[str, Any] = view_data(record) | {"review": marks and marks._asdict()}
        board = record.game.board
        view["notes"] = {at: note_as_shown(note, board) for at, note in view["notes"].items()}
        if not marks and _is_puzzle(record):
            view["puzzle"] = True
        # With < escaped, no name can close the element that holds it.
        data = json.dumps(view, separators=(",", ":")).replace("<", "\\u003c")
        self.stream.write(f'<script type="application/json">{data}</script>\n')
        self.count += 1

    def finish(self) -> None:
        """Write the script that draws the games, and end the page."""
        if not self.count:
            self._begin("No games")
        self.stream.write(page_foot(self._script))

    def _begin(self, title: str) -> None:
        head = page_head(self._title or title, self._script, asset("export.css") + self._style)
        self.stream.write(head + self._above + asset("export.html"))
