import errno
import os
import signal
import subprocess
import sys

import pytest
from arena.helpers import files_limited_to

from tttlang.textio.files import Busy, changing, locked, replacing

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
        locked(name).__enter__()
    assert caught.value.filename == name


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a").write_text("old text")
    return tmp_path / "a"


def names_beside(path):
    return sorted(each.name for each in path.parent.iterdir())


def write(path, data):
    with changing(path) as file:
        file.write(data)


def fail(number):
    def call(*_):
        raise OSError(number, os.strerror(number))

    return call


def test_a_file_that_cannot_be_locked_is_read_but_never_written(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)
    with changing(path) as file:
        assert file.read() == b"old text"
        for change in (file.write, file.append):
            with pytest.raises(PermissionError):
                change(b"new")
    assert path.read_text() == "old text"


@pytest.mark.posix("owners and modes")
def test_a_save_renames_and_keeps_owner_group_and_mode(path):
    if os.geteuid() == 0:
        os.chown(path, 1234, 5678)
    path.chmod(0o2750)
    old = path.stat()
    write(path, b"new")
    new = path.stat()
    assert (new.st_uid, new.st_gid, new.st_mode) == (old.st_uid, old.st_gid, old.st_mode)
    assert new.st_ino != old.st_ino and path.read_bytes() == b"new"


@pytest.mark.posix("owners")
def test_a_file_whose_owner_cannot_be_set_is_overwritten_in_place(path, monkeypatch):
    if os.geteuid() != 0:
        pytest.skip("only root can give a file away")
    os.chown(path, 1234, 5678)
    old = path.stat()
    monkeypatch.setattr(os, "fchown", fail(errno.EPERM))
    write(path, b"new")
    assert path.stat()[:6] == old[:6] and path.read_bytes() == b"new"
    assert names_beside(path) == ["a"]


@pytest.mark.posix("hard links")
@pytest.mark.parametrize("data", [b"", b"short", b"longer than the old text"])
def test_hard_links_stay_together_and_share_a_lock(path, data):
    (twin := path.with_name("b")).hardlink_to(path)
    write(path, data)
    assert twin.read_bytes() == data and twin.samefile(path) and names_beside(path) == ["a", "b"]
    with locked(path), pytest.raises(Busy):
        write(twin, b"other")


@pytest.mark.posix("hard links")
def test_a_failed_overwrite_leaves_a_whole_copy_and_says_where(path, monkeypatch):
    path.with_name("b").hardlink_to(path)
    outcomes = iter([lambda _: None, fail(errno.EIO)])
    monkeypatch.setattr(os, "fsync", lambda descriptor: next(outcomes)(descriptor))
    with pytest.raises(OSError) as caught:
        write(path, b"new")
    (copy,) = path.parent.glob(".a.*")
    assert copy.read_bytes() == b"new" and str(copy) in caught.value.strerror


def write_text(path, data):
    with replacing(path) as stream:
        stream.write(data.decode())


def append(path, data):
    with changing(path) as file:
        file.append(data)


@pytest.mark.posix("a limit on the size of files")
@pytest.mark.parametrize("change", [write, write_text, append])
@pytest.mark.parametrize("size", [100, 100_000])
def test_a_full_disk_names_the_file_and_leaves_it_as_it_was(path, change, size):
    with pytest.raises(OSError) as caught, files_limited_to(20):
        change(path, b"x" * size)
    assert str(caught.value).endswith(f"File too large: {str(path)!r}")
    assert path.read_text() == "old text" and names_beside(path) == ["a"]


def test_a_failed_sync_names_the_file_and_an_error_of_the_block_does_not(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", fail(errno.ENOSPC))
    with pytest.raises(OSError) as caught:
        write(path, b"new")
    assert caught.value.filename == str(path)
    with pytest.raises(OSError) as caught, replacing(path):
        fail(errno.EPIPE)()
    assert caught.value.filename is None


WRITER = """
from tttlang.textio.files import replacing
with replacing("a"):
    print(flush=True)
    input()
"""


@pytest.mark.posix("signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_terminated_writer_leaves_nothing_behind(path, name):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # Under nohup the signal would be ignored.
    program = f"import signal; signal.signal(signal.{name}, signal.SIG_DFL){WRITER}"
    with subprocess.Popen([sys.executable, "-c", program], cwd=path.parent, **pipes) as writer:
        writer.stdout.readline()
        assert len(names_beside(path)) == 3
        writer.send_signal(getattr(signal, name))
        assert writer.wait() == -getattr(signal, name)
    assert names_beside(path) == ["a"] and path.read_text() == "old text"


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_a_save_leaves_the_programs_signal_handlers_as_they_were(path, handler):
    before = signal.signal(signal.SIGTERM, handler)
    write(path, b"new")
    assert signal.signal(signal.SIGTERM, before) is handler


@pytest.mark.posix("flock")
def test_a_hard_link_that_is_made_while_the_file_is_locked_is_locked_too(tmp_path):
    with locked(tmp_path / "match.ttt") as file:
        file.write(b"games")
        os.link(tmp_path / "match.ttt", tmp_path / "link.ttt")
        with pytest.raises(Busy), replacing(tmp_path / "link.ttt"):
            pass
    with replacing(tmp_path / "link.ttt") as stream:
        stream.write("later")
    assert (tmp_path / "match.ttt").read_text() == "later"
