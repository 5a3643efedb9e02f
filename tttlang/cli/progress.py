"""A progress bar that appears only on a terminal, and only once the work has taken a while."""

import sys
import time
from threading import Lock
from typing import TYPE_CHECKING, Self

from tttlang.textio.display import printable

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.5


class LateProgress:
    """A bar on standard error for the length of a block. `total` is None if it is unknown."""

    def __init__(self, total: float | None) -> None:
        self._total = total
        self._lock = Lock()
        self._due = time.monotonic() + _DELAY_SECONDS if sys.stderr.isatty() else float("inf")
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def hide(self) -> None:
        """Make way for other output. The bar comes back if the work goes on."""
        if self._bar:
            self._bar.stop()
            self._bar = None
            self._due = time.monotonic() + _DELAY_SECONDS

    def is_due(self) -> bool:
        """Whether the work has taken long enough for the bar to be shown."""
        return time.monotonic() >= self._due

    def update(self, done: float, label: str) -> None:
        """Show how much is done, if the bar is due. Any thread may call this."""
        if self.is_due():
            with self._lock:
                self._bar = bar = self._bar or self._start()
            text = "\n".join(map(printable, label.split("\n")))
            bar.update(bar.task_ids[0], completed=done, description=text)

    def _start(self) -> "Progress":
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        bar = Progress(
            BarColumn(bar_width=20),
            TaskProgressColumn(),
            TextColumn("{task.description}", markup=False),
            console=Console(stderr=True, emoji=False),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=self._total)
        bar.start()
        return bar
