"""A real pseudo-terminal, with an emulator that shows what is on its screen."""

import os
import time

import pexpect
import pyte
import pytest

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
HOME, END, ENTER, CTRL_C, CTRL_D = "\x1b[H", "\x1b[F", "\r", "\x03", "\x04"


class Terminal:
    def __init__(self, *arguments, cwd, rows=40, columns=100, env=None):
        if os.name == "nt":
            pytest.skip("Windows has no pseudo-terminal for pexpect")
        self.screen = pyte.Screen(columns, rows)
        self._emulator = pyte.Stream(self.screen)
        self.raw = ""
        self.process = pexpect.spawn(
            "ttt",
            [str(argument) for argument in arguments],
            cwd=cwd,
            env=os.environ | {"TERM": "xterm-256color"} | (env or {}),
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.screen.write_process_input = self.process.send

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.close(force=True)
        assert "Traceback" not in self.raw, self.raw

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def send(self, keys):
        self.process.send(keys)

    def click(self, column, row):
        self.send(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m")

    def wait_for(self, wanted, timeout=90):
        """`wanted` is text to find on the screen, or a test of the screen's text."""
        holds = wanted if callable(wanted) else lambda text: wanted in text
        deadline = time.monotonic() + timeout
        while not holds(self.text):
            alive = self._read()
            assert (alive and time.monotonic() < deadline) or holds(self.text), self.text
        return self.text

    def finish(self, timeout=90):
        deadline = time.monotonic() + timeout
        while self._read():
            assert time.monotonic() < deadline, self.text
        self.process.close()
        return self.process.exitstatus

    def _read(self):
        try:
            data = self.process.read_nonblocking(65536, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._emulator.feed(data)
        return True
