"""The `%%ttt` cell magic. Only IPython imports this, so it needs no extra of its own."""

import sys
from keyword import iskeyword

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.core.magic import Magics, cell_magic, magics_class, no_var_expand
from IPython.core.magic_arguments import argument, magic_arguments, parse_argstring
from IPython.display import display

from tttlang.engine.interface import DEFAULT_SECONDS
from tttlang.interpreter import events
from tttlang.language.diagnostics import Diagnostic, ScriptError
from tttlang.pipeline import run
from tttlang.render.notebook import event_html
from tttlang.render.report import event_text
from tttlang.textio.display import counted, plain

_SOURCE = "cell"


class CellError(ScriptError):
    """Fails the cell, so that running all of a notebook stops there, as it would for Python."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback. The diagnostics are on show already."""
        errors = sum(each.severity == "error" for each in self.diagnostics)
        return [f"The script has {counted(errors, 'error')}."]


@magics_class
class TttMagics(Magics):
    """The magics that the extension adds to IPython."""

    @no_var_expand
    @magic_arguments()
    @argument("name", nargs="?", help="A variable in which to keep the ScriptResult.")
    @argument(
        "--solve-time",
        type=float,
        default=DEFAULT_SECONDS,
        metavar="SECONDS",
        help=f"The most that each use of the solver may take ({DEFAULT_SECONDS:g}).",
    )
    @cell_magic
    def ttt(self, line: str, cell: str) -> None:
        """Run the cell as a tttlang script, and draw its games and diagnostics."""
        given = parse_argstring(self.ttt, line)
        if given.name is not None and (not given.name.isidentifier() or iskeyword(given.name)):
            raise UsageError(f"{given.name!r} cannot be the name of a variable")
        if not 0.001 <= given.solve_time <= 1e7:
            raise UsageError("--solve-time is 0.001 to 10,000,000 seconds")
        # A blank line stands for %%ttt itself, so that line numbers are those of the cell.
        result = run(f"\n{cell}", solve_time=given.solve_time, observer=_show)
        if given.name and self.shell:
            self.shell.user_ns[given.name] = result
        if not result.ok:
            raise CellError(*result.diagnostics)


def load_ipython_extension(shell: InteractiveShell) -> None:
    """Register the cell magic. `%load_ext tttlang` calls this."""
    shell.register_magics(TttMagics)


def _show(event: events.Event) -> None:
    if isinstance(event, Diagnostic):
        print(event.in_source(_SOURCE), file=sys.stderr, flush=True)
    elif picture := event_html(event):
        # IPython in a terminal shows the text, which is that of `ttt run`.
        text = event_text(_SOURCE, event, plain, trace=False)
        display({"text/html": picture, "text/plain": text}, raw=True)
