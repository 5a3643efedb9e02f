"""Reads and writes records in memory, for the tests of the formats."""

import io
import warnings

import tttlang
from tttlang import ScriptResult
from tttlang.cli.without_typer import as_flags
from tttlang.formats.options import ReadOptions
from tttlang.formats.registry import writer_for
from tttlang.pipeline import run_file

PSQ_HEADER = "Piskvorky 15x15, 11:11, 0\n"


def read(kind, data, **options):
    data = data.encode() if isinstance(data, str) else data
    options = ReadOptions(kind, **options, spell=as_flags)
    told, direct = (
        ScriptResult.of(run_file(io.BytesIO(data), "", options, move_events=tells))
        for tells in (True, False)
    )
    assert told == direct, "the interpreter and the shortcut past it must agree"
    return direct


def written(kind, *records):
    stream = io.StringIO()
    writer = writer_for(kind, stream, "")
    for record in records:
        writer.add(record)
    return stream.getvalue(), writer.lost


def loaded(data, name="a.sgf"):
    """The records, and the warnings."""
    stream = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    stream.name = name
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return list(tttlang.load(stream)), [str(each.message) for each in caught]
