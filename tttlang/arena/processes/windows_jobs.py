"""Windows's job objects, which the standard library does not wrap.

A process's children join its job, and the system ends them all when the job's last handle closes.
"""

import ctypes
import sys
from ctypes import c_size_t, c_uint64, wintypes

assert sys.platform == "win32"

CREATE_SUSPENDED = 0x4
_EXTENDED_LIMIT_INFORMATION = 9
# Without the second, a brain that crashes waits behind a dialog until its time is up.
_KILL_ON_JOB_CLOSE, _DIE_ON_UNHANDLED_EXCEPTION = 0x2000, 0x400
_TERMINATE, _SET_QUOTA, _SUSPEND_RESUME = 0x1, 0x100, 0x800

_kernel, _native = ctypes.WinDLL("kernel32", use_last_error=True), ctypes.WinDLL("ntdll")
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE


class _BasicLimits(ctypes.Structure):
    _fields_ = (
        ("user_times", c_uint64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set_sizes", c_size_t * 2),
        ("active_processes", wintypes.DWORD),
        ("affinity", c_size_t),
        ("classes", wintypes.DWORD * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    _fields_ = (("basic", _BasicLimits), ("io_counters", c_uint64 * 6), ("memory", c_size_t * 4))


class JobObject:
    """A job that holds one process and its descendants."""

    def __init__(self, pid: int) -> None:
        """Take in a process that was started suspended, and let it run. Raises OSError."""
        access = _TERMINATE | _SET_QUOTA | _SUSPEND_RESUME
        if not (process := wintypes.HANDLE(_kernel.OpenProcess(access, False, pid))):
            raise ctypes.WinError(ctypes.get_last_error())
        self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        limits = _ExtendedLimits()
        limits.basic.flags = _KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION
        # Where we run in a job that forbids these, the process still plays, and is ended alone.
        _kernel.SetInformationJobObject(
            self._handle, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        _kernel.AssignProcessToJobObject(self._handle, process)
        # The documented ResumeThread needs the first thread's handle, which Popen has closed.
        status = _native.NtResumeProcess(process)
        _kernel.CloseHandle(process)
        if status:
            self.close()
            raise ctypes.WinError(_native.RtlNtStatusToDosError(status))

    def close(self) -> None:
        """End every process in the job."""
        # Handles are used again, so closing one twice might close another's.
        handle, self._handle = self._handle, wintypes.HANDLE()
        if handle:
            _kernel.CloseHandle(handle)
