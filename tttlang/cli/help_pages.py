"""Lays out `--help`: commands and options under headings, and values named by plain words.

Typer would cut summaries short, show Python's types, and give headings only by way of Rich, which
is slow to load and draws boxes even into a pipe.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from inspect import signature
from typing import TYPE_CHECKING, Any, get_args

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from tttlang.cli.commands import COMMAND_GROUPS

if TYPE_CHECKING:
    from typer._click import Context, HelpFormatter

# A flag has the same heading in every command. One that is not here is the command's own, and comes
# first, under "Options".
OPTION_HEADINGS = {
    "Players": "--player --sign --first",
    "Output": "--json --csv --junit --summary --trace --to --out --save --proof --force --report "
    "--notes --log",
    "The game": "--size --win-length --exact --rule --variant --players",
    "The position": "--game --position --state --moves --back",
    "Openings": "--openings --shuffle --transform --opening-moves",
    "Reading files": "--include --exclude --from --encoding --flip-rows",
    "Stopping early": "--sprt --sprt-elo0 --sprt-elo --sprt-alpha --sprt-beta",
    "Time and resources": "--solve-time --time --move-time --clock --increment --grace "
    "--start-time --patience --nodes --memory --threads --jobs --scheduler",
}
_HEADING_OF = {flag: name for name, flags in OPTION_HEADINGS.items() for flag in flags.split()}

_Row = tuple[str, str]


class Command(TyperCommand):
    """A command whose help has its options in groups."""

    def collect_usage_pieces(self, ctx: Context) -> list[str]:
        """The words of the usage line, such as `[OPTIONS] PATH...`."""
        arguments = (each for each in self.params if isinstance(each, TyperArgument))
        return ["[OPTIONS]", *(_argument_name(each, in_usage=True) for each in arguments)]

    def format_options(self, ctx: Context, formatter: HelpFormatter) -> None:
        """Write the arguments, and then the options under their headings."""
        assert self.callback
        declared = signature(self.callback).parameters
        sections: dict[str, list[_Row]] = {
            heading: [] for heading in ("Arguments", "Options", *OPTION_HEADINGS)
        }
        for each in self.get_params(ctx):
            if isinstance(each, TyperArgument):
                sections["Arguments"].append((_argument_name(each), each.help or ""))
            elif isinstance(each, TyperOption) and not each.hidden:
                annotation = declared[each.name].annotation if each.name in declared else None
                heading = _HEADING_OF.get(each.opts[0], "Options")
                sections[heading].append(_option_row(each, annotation))
        _write_sections(formatter, sections)


class Commands(TyperGroup):
    """`ttt` itself, whose help has the commands in groups."""

    def format_options(self, ctx: Context, formatter: HelpFormatter) -> None:
        """Write each command with the whole of its summary, and then the options."""
        sections = {
            heading: [(name, _summary(name)) for name in names]
            for heading, names in COMMAND_GROUPS.items()
        }
        _write_sections(formatter, sections)
        options = (each for each in self.get_params(ctx) if isinstance(each, TyperOption))
        _write_sections(formatter, {"Options": [_option_row(each) for each in options]})


def _summary(name: str) -> str:
    """The first paragraph of a command's docstring.

    It is read from the source, because loading every command would make the help twice as slow.
    """
    source = files("tttlang.cli.commands").joinpath(f"{name}.py").read_text("utf-8")
    functions = (each for each in ast.parse(source).body if isinstance(each, ast.FunctionDef))
    command = next(each for each in functions if each.name == "command")
    return (ast.get_docstring(command) or "").partition("\n\n")[0]


def _write_sections(formatter: HelpFormatter, sections: Mapping[str, Sequence[_Row]]) -> None:
    """Write the sections that have rows, with the second column in one place for them all."""
    columns = max((len(name) for rows in sections.values() for name, _ in rows), default=0)
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(columns), text) for name, text in rows], columns)


def _argument_name(argument: TyperArgument, in_usage: bool = False) -> str:
    name = (argument.metavar or argument.opts[0].upper()).strip("[].")
    name = f"[{name}]" if in_usage and not argument.required else name
    return name + "..." * (argument.nargs != 1)


def _option_row(option: TyperOption, annotation: object = None) -> _Row:
    """An option's flags with the name of its value, and its help with any default."""
    name, text = ", ".join(sorted(option.opts + option.secondary_opts, key=len)), option.help or ""
    if option.is_flag:
        return name, text
    if option.show_default and (default := option.default) is not None:
        shown = f"{default:g}" if isinstance(default, float) else default
        text = f"{text.removesuffix('.')} [{shown}]."
    types = list(_types_in(annotation))
    usual = "N" if int in types else "NUMBER" if float in types else name.split("--")[-1].upper()
    return f"{name} {option.metavar or usual}", text


def _types_in(annotation: Any) -> Iterator[object]:
    """An annotation and all that it is made of, such as the `int` of `list[int] | None`."""
    yield annotation
    for part in get_args(annotation):
        yield from _types_in(part)
