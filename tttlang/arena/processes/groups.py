"""Starts a program so that all it starts ends with it, even if we are killed outright.

Ctrl-C does not reach such a program, or its death would count as its own crash.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Lock
from typing import Any

_PIPES: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

if sys.platform == "win32":
    from tttlang.arena.processes.windows_jobs import CREATE_SUSPENDED, JobObject

    class ProcessGroup:
        """A started program, `leader`, together with every process that it starts."""

        def __init__(self, command: Sequence[str], folder: str | None) -> None:
            # It is held still until it is in the job, or a quick child could be born outside.
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | CREATE_SUSPENDED
            self.leader = subprocess.Popen(command, 0, cwd=folder, creationflags=flags, **_PIPES)
            try:
                self._job = JobObject(self.leader.pid)
            except BaseException:
                self.leader.kill()
                raise

        def kill(self) -> None:
            """End them all, and wait for the leader."""
            self._job.close()
            self.leader.kill()
            self.leader.wait()

else:

    class ProcessGroup:
        """A started program, `leader`, together with every process that it starts."""

        def __init__(self, command: Sequence[str], folder: str | None) -> None:
            self.leader = subprocess.Popen(command, 0, cwd=folder, start_new_session=True, **_PIPES)
            _toggle_watch(self.leader.pid)

        def kill(self) -> None:
            """End them all, and wait for the leader."""
            with suppress(OSError):
                os.killpg(self.leader.pid, signal.SIGKILL)
            self.leader.kill()
            self.leader.wait()
            _toggle_watch(self.leader.pid)


# Kills the groups it was told of when its input ends, as it does even if we are killed outright.
_WATCHDOG = """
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
_watchdog: subprocess.Popen[bytes] | None = None
_watchdog_lock = Lock()


def _toggle_watch(group: int) -> None:
    """Tell the watchdog of a new group or, the second time, that the group has ended."""
    global _watchdog
    with _watchdog_lock, suppress(OSError):
        if _watchdog is None:
            command = [sys.executable, "-I", "-S", "-c", _WATCHDOG]
            quiet = subprocess.DEVNULL
            _watchdog = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
            )
        if _watchdog.stdin:
            os.write(_watchdog.stdin.fileno(), b"%d\n" % group)
