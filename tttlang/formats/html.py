"""Games as one self-contained HTML page that replays them."""

import json
from base64 import b64encode
from hashlib import sha256
from html import escape
from pkgutil import get_data
from typing import TextIO

from tttlang.formats.losses import has_variations
from tttlang.formats.view import view_data
from tttlang.formats.writing import Writer
from tttlang.game.display import printable
from tttlang.game.marks import Marks
from tttlang.game.record import Record


def asset(name: str, package: str = "tttlang.formats") -> str:
    return (get_data(package, f"assets/{name}") or b"").decode()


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
<style>{asset("page.css")}{asset("board.css")}{style}</style>
</head>
<body>
"""


class PageWriter(Writer):
    def __init__(self, stream: TextIO, title: str, above: str = "", style: str = "") -> None:
        super().__init__(stream, title)
        self._script = "".join(map(asset, ("board.js", "replay.js", "export.js")))
        body = asset("export.html").replace("<!-- replay -->", asset("replay.html"))
        stream.write(page_head(title, self._script, style) + above + body)

    def add(self, record: Record, marks: Marks | None = None) -> None:
        self.lose({"variations": has_variations(record)})
        view = view_data(record) | {"review": marks and marks._asdict()}
        # With < escaped, no name can close the element that holds it.
        data = json.dumps(view, separators=(",", ":")).replace("<", "\\u003c")
        self.stream.write(f'<script type="application/json">{data}</script>\n')
        self.count += 1

    def finish(self) -> None:
        self.stream.write(f"<script>{self._script}</script>\n</body>\n</html>\n")
