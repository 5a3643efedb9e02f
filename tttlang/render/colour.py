"""Colour, where the terminal can show it."""

import os
import sys
from functools import cache
from typing import TextIO

from tttlang.textio.display import Paint, plain

_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x4

_SEAT_COLOURS = ("red", "blue", "green", "magenta", "yellow", "cyan")


def coloured(text: str, style: str) -> str:
    before, after = _escape_codes(style)
    return f"{before}{text}{after}"


@cache
def _escape_codes(style: str) -> tuple[str, str]:
    # Styles alone, without Rich's Console, which would add a quarter to the start-up time.
    from rich.style import Style

    before, after = Style.parse(style).render("|").split("|")
    return before, after


def painter(stream: TextIO) -> Paint:
    if os.environ.get("NO_COLOR"):
        return plain
    capable = (
        _is_terminal(stream) and os.environ.get("TERM") != "dumb" and _enable_escape_codes(stream)
    )
    return coloured if capable or os.environ.get("FORCE_COLOR") else plain


def is_interactive() -> bool:
    return _is_terminal(sys.stdin) and _is_terminal(sys.stdout)


def _is_terminal(stream: TextIO) -> bool:
    """On Windows, NUL claims to be one too."""
    return stream.isatty() and _is_console_with(stream, 0)


def _enable_escape_codes(stream: TextIO) -> bool:
    """The old console of Windows prints escape codes as text, until it is asked not to."""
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
    shade = "bright_" if seat // len(_SEAT_COLOURS) % 2 == 0 else ""
    return f"bold {shade}{_SEAT_COLOURS[seat % len(_SEAT_COLOURS)]}"
