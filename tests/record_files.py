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
RIF = """<?xml version="1.0"?>
<database version="1.0">
<rules><rule id="1" name="RIF"><info>Renju</info></rule></rules>
<players><player id="1" name="Ann" surname="Õun" />
<player id="5" name="Bo" surname="Lee" /></players>
<tournaments><tournament id="2" name="Tea &amp; Cup" start="2026-02-07" />
</tournaments>
<games>
%s</games></database>
"""
RIF_GAME = """<game id="9" tournament="2" round="F2" rule="1" black="1" white="5" bresult="0">
<move>%s</move>
<info>On time</info>
</game>
"""
LIBRARY = b"\xffRenLib\xff\3\4" + b"\xff" * 10
PLAYOK = """[Date "2026.02.11"]
[Black "ann"]
[White "bo"]
[Time "19:41:07"]
[GameType "61,19"]
[BlackElo "1200"]
[WhiteElo "1300"]

%s 1-0

"""
SAMPLES = {
    "rif": (RIF % (RIF_GAME % "h8 h9 j10" * 2)).encode(),
    "lib": LIBRARY + b"\0\0\x78\x08One\0\x68\xa0ol\xe4\0\x5a\x41\0\1A\0\x69\0\0\x40",
    "playok": (PLAYOK % "1. a1 b1 {so\nfar} 2. c1 white 3. -- d1 4. e1 4... f1" * 2).encode(),
    "rec": b"Ann\r\nBo\r\n7,7,0\r\n8,8,15\r\n0\r\n",
    "sav": b"15\r\n15\r\n2\r\n7 7\r\n6 8\r\n",
    "c4": b"4453 -2\n1212121\n",
}
"""A sound file of each format that is read and not written."""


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
