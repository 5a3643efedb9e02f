import os
import subprocess
import sys

import pytest

from tttlang.textio.files import Busy, check_writable, locked, replacing

HOLDER = """
from tttlang.textio.files import locked
with locked("a"):
    print(flush=True)
    input()
"""


def test_a_failed_write_loses_nothing(tmp_path):
    (tmp_path / "a").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "a") as stream:
        stream.write("new")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a", "old")]


def test_a_lock_keeps_other_writers_off_until_its_holder_is_killed(tmp_path):
    # On Windows a link takes a privilege, but a name in the other case is the same file.
    link = tmp_path / ("A" if os.name == "nt" else "link")
    (tmp_path / "a").touch()
    if not link.exists():
        link.symlink_to("a")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLDER], cwd=tmp_path, **pipes) as holder:
        holder.stdout.readline()
        for attempt in (locked, replacing):
            with pytest.raises(Busy) as caught, attempt(link):
                pass
            assert caught.value.filename == str(link)
        holder.kill()
    with locked(tmp_path / "a"), replacing(link) as stream:
        stream.write("new")
    assert (tmp_path / "a").read_text() == link.read_text() == "new"
    assert set(tmp_path.iterdir()) == {tmp_path / "a", link}


@pytest.mark.parametrize("name", ["loop", "gone/a", ".", "loop/a", "gone/"])
def test_a_place_that_cannot_be_written_is_named_as_it_was_given(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    if "loop" in name:
        if os.name == "nt":
            pytest.skip("it needs links")
        (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError) as caught:
        check_writable(name)
    assert caught.value.filename == name
