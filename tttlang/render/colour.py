"""Finds out whether a stream is a terminal that shows colour, and colours text for it."""

import os
import sys
from functools import cache
from typing import TextIO

from tttlang.textio.display import Paint, plain

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4

_SEAT_COLOURS = ("red", "blue", "green", "magenta", "yellow", "cyan")


def coloured(text: str, style: str) -> str:
    """Wrap text in the escape codes of a Rich style, such as "bold red"."""
    before, after = _escape_codes(style)
    return f"{before}{text}{after}"


@cache
def _escape_codes(style: str) -> tuple[str, str]:
    # Styles alone, without Rich's Console, which would add a quarter to the start-up time.
    from rich.style import Style

    before, after = Style.parse(style).render("|").split("|")
    return before, after


def painter(stream: TextIO) -> Paint:
    """The function that styles text for a stream: in colour if it can show that, else plain."""
    if os.environ.get("NO_COLOR"):
        return plain
    capable = (
        _is_terminal(stream) and os.environ.get("TERM") != "dumb" and _enable_escape_codes(stream)
    )
    return coloured if capable or os.environ.get("FORCE_COLOR") else plain


def is_interactive() -> bool:
    """Whether standard input and output are both terminals."""
    return _is_terminal(sys.stdin) and _is_terminal(sys.stdout)


def _is_terminal(stream: TextIO) -> bool:
    """Whether a stream is a real terminal. On Windows, NUL claims to be one too."""
    return stream.isatty() and _is_console_with(stream, 0)


def _enable_escape_codes(stream: TextIO) -> bool:
    """Ask for escape codes to be obeyed. The old Windows console would print them as text."""
    return _is_console_with(stream, _ENABLE_VIRTUAL_TERMINAL_PROCESSING)


def _is_console_with(stream: TextIO, flags: int) -> bool:
    """Whether it is a Windows console that accepts the flags. Other systems need none."""
    if sys.platform == "win32":
        import msvcrt
        from ctypes import WinDLL, byref, wintypes

        kernel, mode = WinDLL("kernel32"), wintypes.DWORD()
        handle = wintypes.HANDLE(msvcrt.get_osfhandle(stream.fileno()))
        if not kernel.GetConsoleMode(handle, byref(mode)):
            return False
        return not flags or bool(kernel.SetConsoleMode(handle, mode.value | flags))
    return True


def seat_style(seat: int) -> str:
    """The style of the player in a seat, counted from 0."""
    shade = "bright_" if seat // len(_SEAT_COLOURS) % 2 == 0 else ""
    return f"bold {shade}{_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]}"
