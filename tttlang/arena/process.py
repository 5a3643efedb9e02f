"""An entrant's process, which is trusted neither to read, to answer, nor to end."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import IO

MAX_OUTPUT_BYTES = 4_000_000
_LONGEST_LINE = 10_000
_SECONDS_TO_END = 0.7

# Kills the groups it was told of when its input ends, as it does even if we are killed outright.
_GUARDIAN = """
import os, signal, sys
groups = set()
for line in sys.stdin:
    groups ^= {int(line)}
for group in groups:
    try:
        os.killpg(group, signal.SIGKILL)
    except OSError:
        pass
"""
_guardian: subprocess.Popen[bytes] | None = None
_guardian_lock = Lock()


class Forfeit(Exception):
    """The entrant misbehaved. The message completes "it ..."."""


def _toggle_guard(group: int) -> None:
    global _guardian
    with _guardian_lock, suppress(OSError):
        if _guardian is None and os.name == "posix":
            command = [sys.executable, "-I", "-S", "-c", _GUARDIAN]
            quiet = subprocess.DEVNULL
            _guardian = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
            )
        if _guardian and _guardian.stdin:
            os.write(_guardian.stdin.fileno(), b"%d\n" % group)


class Child:
    def __init__(self, command: Sequence[str], folder: str) -> None:
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=folder if os.path.isdir(folder) else None,
                start_new_session=True,
            )
        except OSError as error:
            raise Forfeit(f"could not be started: {error.strerror}") from None
        _toggle_guard(self._process.pid)
        self._closed = False
        self._received = 0
        self._last_words = b""
        self._inbox: SimpleQueue[str | Forfeit | None] = SimpleQueue()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._complaints = Thread(target=self._read, args=[self._process.stderr], daemon=True)
        self._complaints.start()
        Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    def send(self, *lines: str) -> None:
        self._received = 0
        self._outbox.put("".join(f"{line}\r\n" for line in lines).encode())

    def receive(self, deadline: float) -> str:
        """The next line that is not blank."""
        try:
            line = self._inbox.get(timeout=max(0, deadline - time.monotonic()))
        except Empty:
            raise Forfeit("ran out of time") from None
        if isinstance(line, Forfeit):
            raise line
        if line is None:
            raise Forfeit(self._how_it_ended())
        return line

    def close(self, farewell: str | None = None) -> None:
        """With a farewell it gets a moment to end by itself. What it started ends with it."""
        if self._closed:
            return
        self._closed = True
        if farewell is not None:
            self.send(farewell)
        self._outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if farewell is None else _SECONDS_TO_END)
        with suppress(OSError):
            if os.name == "posix":
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        _toggle_guard(self._process.pid)

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._complaints.join(_SECONDS_TO_END)
        said = self._last_words.decode(errors="replace").strip().rpartition("\n")[2]
        return f"crashed with status {status}" + (f": {said}" if said else "")

    def _write(self, stream: IO[bytes]) -> None:
        with stream, suppress(OSError):
            for data in iter(self._outbox.get, None):
                while data:
                    data = data[stream.write(data) :]

    def _read(self, stream: IO[bytes]) -> None:
        is_answer, unfinished = stream is self._process.stdout, b""
        with stream:
            while data := stream.read(1 << 16):
                # A line costs more to hold than its bytes, so each counts for a little extra.
                self._received += len(data) + 20 * data.count(b"\n")
                if self._received > MAX_OUTPUT_BYTES:
                    self._inbox.put(Forfeit("flooded its output"))
                    return
                if not is_answer:
                    self._last_words = (self._last_words + data)[-1000:]
                    continue
                *lines, unfinished = re.split(b"[\r\n]", unfinished[:_LONGEST_LINE] + data)
                for line in filter(None, map(bytes.strip, lines)):
                    self._inbox.put(line.decode(errors="replace"))
        if is_answer:
            self._inbox.put(None)
