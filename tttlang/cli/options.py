"""Options that several commands share."""

from typing import Annotated

import typer

Strict = Annotated[bool, typer.Option("--strict", help="Let warnings fail too.")]
Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files or folders; - is standard input.")
]
