"""`ttt parse`: shows what the lexer and the parser make of each line, and runs nothing."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, BinaryIO

from tttlang.cli.paths import script_only
from tttlang.cli.reporter import Reporter
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, encoding_warning
from tttlang.language.whole_script import script_lines
from tttlang.render.colour import painter
from tttlang.render.syntax_tree import Stage, line_data, line_text
from tttlang.textio.decoding import LineReader
from tttlang.textio.display import printable

# The plainest command lines are run without Typer, so only the annotations name it.
if TYPE_CHECKING:
    import typer

    from tttlang.cli import options


def command(
    files: options.Files,
    tokens: Annotated[bool, typer.Option("--tokens", help="Show the lexer's tokens.")] = False,
    tree: Annotated[bool, typer.Option("--tree", help="Show Lark's parse tree.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="One JSON object a line, with each part's place.")
    ] = False,
) -> None:
    """Show a script's AST, tokens or parse tree, without running it."""
    stages: list[Stage] = ["tokens"] if tokens else []
    stages += ["tree"] if tree else [] if tokens else ["ast"]
    paint = painter(sys.stdout)
    with Reporter(as_json=as_json) as reporter:
        for source, stream in reporter.each_file(files):
            with reporter.reading(source):
                script = script_only(reporter, "parse", source, stream)
                if script and len(files) > 1 and not as_json:
                    print(paint(f"{printable(source)}:", "bold"))
                for line in _lines(script) if script else ():
                    if isinstance(line, Diagnostic):
                        reporter.diagnose(source, line)
                    elif as_json and (data := line_data(source, line, stages)):
                        print(json.dumps(data), flush="-" in files)
                    elif not as_json and (text := line_text(line, stages, paint)):
                        print(text, flush="-" in files)


def _lines(stream: BinaryIO) -> Iterator[ast.Line | Diagnostic]:
    """Every line as it comes, followed by what is wrong with its encoding or its syntax."""
    reader = LineReader(stream)
    for line in script_lines(reader):
        yield line
        if line.number == reader.first_legacy_line:
            yield encoding_warning(line.number, line.text)
        if error := line.syntax_error():
            yield error
