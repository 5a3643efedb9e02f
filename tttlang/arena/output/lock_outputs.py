"""Checks and locks all that a match will write, before it plays."""

import os
from collections.abc import Iterable
from contextlib import ExitStack

from tttlang.arena.errors import MatchError, explaining_bad_values, explaining_os_errors
from tttlang.arena.setup.settings import Settings
from tttlang.arena.value_checks import check_path
from tttlang.formats.registry import FORMATS, extension, is_foreign
from tttlang.textio.files import PathName, is_same_file, locked


def reserve_outputs(settings: Settings, inputs: Iterable[PathName], cleanup: ExitStack) -> bool:
    """Check and lock a match's outputs, and return whether there is a saved match to resume.

    The locks are held until `cleanup` ends.
    """
    out, report, log = settings.out, settings.report, settings.log
    if log:
        with explaining_os_errors("write", log):
            if os.path.isfile(log):
                raise MatchError(f"`log` needs a folder, and {log} is a file")
            os.makedirs(log, exist_ok=True)
            cleanup.enter_context(locked(os.path.join(log, "match")))
    if out and report and is_same_file(out, report):
        raise MatchError("`out` and `report` need a file each")
    if report:
        reserve_report(report, inputs, cleanup)
    if out is None:
        return False
    name = os.fspath(out)
    with explaining_os_errors("write", name):
        cleanup.enter_context(locked(name))
    if is_foreign(name) or name == "-" or (os.path.exists(name) and not os.path.isfile(name)):
        raise MatchError("`out` writes a .ttt file; ttt convert makes the other formats")
    has_games = os.path.isfile(name) and os.path.getsize(name) > 0
    if has_games and not settings.resume:
        raise MatchError(f"{name} exists; `resume` goes on with it, or choose another name")
    return has_games


def reserve_report(path: PathName, inputs: Iterable[PathName], cleanup: ExitStack) -> None:
    """Check and lock the path of a report, which may replace nothing but another HTML page."""
    with explaining_bad_values():
        check_path("`report`", path)
    if any(os.path.exists(each) and is_same_file(path, each) for each in inputs):
        raise MatchError(f"`report` would replace {path}, which is one of the inputs")
    if extension(os.fspath(path)) in FORMATS:
        raise MatchError(f"`report` writes an .html page, and {path} is the name of a record")
    with explaining_os_errors("write", path):
        cleanup.enter_context(locked(path))
        if os.path.isfile(path) and not _is_page(path):
            raise MatchError(f"`report` would replace {path}, which is not an HTML page")


def _is_page(path: PathName) -> bool:
    with open(path, "rb") as stream:
        start = stream.read(1000).lower()
    return not start.strip() or b"<!doctype html" in start or b"<html" in start
