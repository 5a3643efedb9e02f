"""The options that choose among a folder's files."""

from typing import Annotated

import typer

Include = Annotated[
    list[str] | None,
    typer.Option("--include", metavar="GLOB", help="In folders, take only files such as *.txt."),
]
Exclude = Annotated[
    list[str] | None,
    typer.Option("--exclude", metavar="GLOB", help="In folders, leave out such files and folders."),
]
