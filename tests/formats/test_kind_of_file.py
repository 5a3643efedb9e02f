"""Files whose names do not say what they hold."""

import gzip
import io
import zipfile

import pytest
from record_files import loaded


def zipped():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("a.ttt", "GAME 3x3")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.xml", b'<?xml version="1.0"?>\n<html>', "XML document, but no RenjuNet"),
        ("a.rif.gz", gzip.compress(b"GAME 3x3"), "gzip archive; unpack"),
        ("a.sgf", zipped(), "zip archive; unpack"),
        ("a.docx", zipped(), "Word document; save it as plain text"),
        ("a.ttt", b"{\\rtf1\\ansi\nGAME 3x3\\par}", "RTF document"),
        ("a.doc", b"\xd0\xcf\x11\xe0\0\0", "Word"),
    ],
    ids=lambda value: str(value)[:8],
)
def test_another_kind_of_file_gets_one_line(ttt, tmp_path, name, data, words):
    (tmp_path / name).write_bytes(data)
    done = ttt("run", name)
    (line,) = done.stderr.splitlines()
    assert (
        done.returncode == 2
        and line.startswith(f"ttt: cannot read {name}: it is")
        and words in line
    )


def test_a_script_is_a_script_under_any_name():
    assert loaded("# mine\ngame 4x4", "a.sav")[0][0].game.board.width == 4
