"""An entrant's running program, and the log of what it is sent and prints."""

import errno
import os
import re
import selectors
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import IO, NamedTuple, TypeAlias

from tttlang.arena.clocks import running_time
from tttlang.arena.errors import CannotStart, Forfeit, TimedOut
from tttlang.arena.processes.groups import ProcessGroup
from tttlang.engine.interface import Cancelled
from tttlang.game.result_tags import ForfeitKind
from tttlang.textio.display import printable
from tttlang.textio.errors import reason

MAX_OUTPUT_BYTES = 4_000_000
_LONGEST_LINE = 10_000
_SECONDS_TO_END = 0.7
_POLL_SECONDS = 0.05
_OUT_OF_RESOURCES = (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EAGAIN)

MAX_LOG_CHARACTERS = 10_000_000

Logger: TypeAlias = Callable[[str, str], None]
"""Logs a mark and a line: < for what a program is sent, > its output, and ! its errors."""


class _Answer(NamedTuple):
    when: float
    line: str


class Process:
    """A program that is spoken to in lines, and trusted neither to read, to answer, nor to end.

    Every line in either direction goes to `logger`. Setting `stop` ends a wait with Cancelled.
    """

    def __init__(
        self, command: Sequence[str], folder: str | None, logger: Logger, stop: Event | None
    ) -> None:
        try:
            self._group = ProcessGroup(command, folder)
        except (OSError, ValueError) as error:
            if getattr(error, "errno", None) in _OUT_OF_RESOURCES:
                raise
            if isinstance(error, FileNotFoundError):
                raise CannotStart(f"cannot be run: there is no program {command[0]}") from None
            raise CannotStart(f"cannot be run: {reason(error)}") from None
        self._process = self._group.leader
        self._log, self._stop = logger, stop
        self._closed = False
        self._received = 0
        self._last_error_line = ""
        self._asked, self._deadline, self._if_late = 0.0, 0.0, ""
        self._inbox: SimpleQueue[_Answer | Forfeit | None] = SimpleQueue()
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._errors_ended = Event()
        errors, output = self._process.stderr, self._process.stdout
        assert errors and output
        # Windows cannot wait for two pipes at once, so there each has a thread.
        for streams in [[errors, output]] if os.name == "posix" else [[errors], [output]]:
            Thread(target=self._listen, args=[streams], daemon=True).start()
        Thread(target=self._write, args=[self._process.stdin], daemon=True).start()

    def ask(self, lines: Sequence[str], seconds: float, if_late: str = "ran out of time") -> None:
        """Send a request, whose limits of time and output hold until the next one.

        `if_late` is the message of the TimedOut that `receive` raises once the seconds are up.
        """
        self._received, self._if_late = 0, if_late
        # What it printed before its first request still counts, as a quick OK may be there.
        now = running_time()
        self._asked, self._deadline = now if self._deadline else 0.0, now + seconds
        self.send(*lines)

    def send(self, *lines: str) -> None:
        """Queue lines for its input, without waiting for it to read them."""
        for line in lines:
            self._log("<", line)
        self._outbox.put("".join(f"{line}\r\n" for line in lines).encode())

    def receive(self) -> str:
        """Wait for the next line since the request that is not blank, or raise Forfeit."""
        while True:
            if self._stop and self._stop.is_set():
                raise Cancelled
            left = self._deadline - running_time()
            try:
                answer = self._inbox.get(timeout=max(0, min(left, _POLL_SECONDS)))
            except Empty:
                if left > 0:
                    continue
                answer = TimedOut(self._if_late)
            if answer is None:
                answer = Forfeit(self._how_it_ended(), ForfeitKind.CRASH)
            if self._closed:
                # We ended it, as a worker does that is shut down. That is no fault of its own.
                raise Cancelled
            if isinstance(answer, Forfeit):
                raise answer
            if answer.when > self._deadline:
                raise TimedOut(self._if_late)
            if answer.when >= self._asked:
                return answer.line

    def close(self, quit_command: str | None = None) -> None:
        """End the program and all that it started.

        After a `quit_command`, it first gets a moment to end by itself.
        """
        if self._closed:
            return
        self._closed = True
        if quit_command is not None:
            self.send(quit_command)
        self._outbox.put(None)
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(0 if quit_command is None else _SECONDS_TO_END)
        self._group.kill()
        self._errors_ended.wait(_SECONDS_TO_END)  # Its last words belong in this game's log.

    def _how_it_ended(self) -> str:
        try:
            status = self._process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            return "closed its output"
        self._errors_ended.wait(_SECONDS_TO_END)
        said = f": {self._last_error_line[-300:]}" if self._last_error_line else ""
        # Windows's codes for a crash are known by their hexadecimal form, such as 0xC0000005.
        return f"crashed with status {f'0x{status:X}' if status > 0xFFFF else status}{said}"

    def _write(self, stream: IO[bytes]) -> None:
        with stream, suppress(OSError):
            for data in iter(self._outbox.get, None):
                while data:
                    data = data[stream.write(data) :]

    def _listen(self, streams: list[IO[bytes]]) -> None:
        """Read the streams in the order given, so that a print is logged before its answer."""
        readers = {stream: self._read(stream) for stream in streams}
        while readers:
            for stream in _ready(list(readers)):
                if not next(readers[stream], False):
                    del readers[stream]
                    if stream is self._process.stderr:
                        self._errors_ended.set()

    def _read(self, stream: IO[bytes]) -> Iterator[bool]:
        """Take in the lines that have arrived on a stream, one read for each step."""
        is_answer, unfinished = stream is self._process.stdout, b""
        with stream:
            # At the end, a last line without its line break is given one.
            while data := stream.read(1 << 16) or (unfinished and b"\n"):
                # A line costs more to hold than its bytes, so each counts for a little extra.
                self._received += len(data) + 20 * (data.count(b"\n") or data.count(b"\r"))
                if self._received > MAX_OUTPUT_BYTES:
                    self._inbox.put(Forfeit("flooded its output", ForfeitKind.FLOOD))
                    return
                *lines, unfinished = re.split(b"[\r\n]", unfinished[:_LONGEST_LINE] + data)
                now = running_time()
                for line in filter(bytes.strip, lines):
                    text = line.decode(errors="replace").rstrip()
                    self._log(">" if is_answer else "!", text)
                    if is_answer:
                        self._inbox.put(_Answer(now, text.lstrip()))
                    else:
                        self._last_error_line = text.lstrip()
                yield True
        if is_answer:
            self._inbox.put(None)


def _ready(streams: list[IO[bytes]]) -> list[IO[bytes]]:
    """Wait until some streams can be read, and return those. A lone one waits in its read."""
    if len(streams) == 1:
        return streams
    # Unlike the default selector, these need no file descriptor, of which we may have none left.
    with getattr(selectors, "PollSelector", selectors.SelectSelector)() as selector:
        for stream in streams:
            selector.register(stream, selectors.EVENT_READ)
        ready = [key.fileobj for key, _ in selector.select()]
    return [stream for stream in streams if stream in ready]


class ProgramLog:
    """The timed lines that programs were sent and printed in one game. Any thread may add one."""

    def __init__(self, heading: str) -> None:
        self._began = running_time()
        self._lines = [printable(heading)]
        self._size = 0

    def logger_for(self, name: str) -> Logger:
        """The logger that adds lines under this entrant's name."""
        return partial(self._add, name)

    def _add(self, name: str, mark: str, line: str) -> None:
        if self._size <= MAX_LOG_CHARACTERS:
            seconds = running_time() - self._began
            text = printable(f"{seconds:8.3f}  {name} {mark} {line.expandtabs()}")
            self._lines.append(text)
            self._size += len(text)

    def text(self, ending: str) -> str:
        """The whole log, with `ending` as its last line."""
        cut = ["(The rest was too long to keep.)"] * (self._size > MAX_LOG_CHARACTERS)
        return "\n".join([*self._lines, *cut, printable(ending), ""])


def python_module(module: str, *arguments: str) -> list[str]:
    """The command that runs one of our modules, with the user's folder kept off its path."""
    return [sys.executable, "-P", "-u", "-m", module, *arguments]
