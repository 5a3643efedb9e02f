"""SGF in the encodings that people have, named by CA or not."""

import io

import pytest
from record_files import loaded, read

import tttlang

# Each ends in a character whose second byte is \ or ], or that only the wider code page has.
TEXTS = [
    ("Shift_JIS", "cp932", ["可能", "ゾ", "①表", "評(a)"]),
    ("gb2312", "gbk", ["乗", "乚", "谢伟", "朱镕基"]),
    ("Big5", "cp950", ["成功", "也", "許"]),
    ("ISO-8859-1", "cp1252", ["José", "“é”"]),
    ("gb2312", "utf-8", ["浙江五子"]),
]


@pytest.mark.parametrize("by_bytes", [False, True])
@pytest.mark.parametrize(
    ("name", "codec", "text"), [(*kind, text) for *kind, texts in TEXTS for text in texts]
)
def test_ca_governs_the_whole_game(name, codec, text, by_bytes):
    value = text.encode(codec)
    if by_bytes:
        value = value.replace(b"\\", b"\\\\").replace(b"]", b"\\]")
    game = b"(;PB[%s]\nCA[%s];B[hh]C[%s]\n;W[ii])\n" % (value, name.encode(), value)
    records, warned = loaded(game * 2)
    found = [(r.game.black.name, r.moves[0].note, r.game.move_count) for r in records]
    assert (found, warned) == ([(text, text, 2)] * 2, [])


@pytest.mark.parametrize(
    ("codec", "text"),
    [
        ("cp932", "可能"),
        ("cp932", "ゾ"),
        ("gbk", "谢伟白方"),
        ("cp1252", "José"),
        ("cp1252", "é\\]"),
    ],
)
@pytest.mark.parametrize("head", ["", "CA[UTF-8]"])
def test_without_a_true_ca_no_move_is_swallowed(codec, text, head):
    (record,), (warning,) = loaded(f"(;{head};B[hh]C[{text}]\n;W[ii]C[x];B[aa])".encode(codec))
    assert [move.note for move in record.moves] == [text.replace("\\", ""), "x", None]
    assert "a.sgf:1:" in warning and "warning[encoding]" in warning


def test_text_that_is_decoded_already_is_not_decoded_again():
    text = "(;CA[gb2312]PB[Иван])"
    for records in (tttlang.loads(text), loaded(text.encode("utf-16"))[0]):
        assert [record.game.black.name for record in records] == ["Иван"]


def test_games_are_found_across_the_pieces_in_which_a_file_is_read():
    game = "(;CA[Shift_JIS];B[hh]C[%s]\r\n;W[ii])\r\n" % ("能" * 999)
    records, _ = loaded(game.encode("cp932") * 100)
    assert [(r.game.move_count, r.moves[0].note) for r in records] == [(2, "能" * 999)] * 100


def test_a_doubtful_game_does_not_make_the_whole_file_be_read():
    game = "(;CA[Shift_JIS];B[hh](;W[aa])(;W[bb]C[能]))\n".encode("cp932")
    stream = io.BytesIO(game * 20_000)
    assert next(tttlang.load(stream, "sgf")).moves[1].variations[0][0].note == "能"
    assert stream.tell() < 200_000


@pytest.mark.parametrize("codec", ["utf-8", "cp932"])
def test_brackets_in_a_comment_stay_text(codec):
    (record,), _ = loaded("(;CA[Shift_JIS];B[hh]C[可能\\];W[aa\\] 能];W[ii])".encode(codec))
    assert [move.note for move in record.moves] == ["可能];W[aa] 能", None]


def test_a_game_that_ends_early_in_its_code_page_is_an_error():
    data = b"(;C[x\xe9]RE[0];B[hh]C[x\xe9];(;W[a1b1])W[hi];B[tt];W[tt])"
    for encoding in ("gb18030", "cp1251"):
        assert "bad-record" in [d.code for d in read("sgf", data, encoding=encoding).diagnostics]
