"""Files as people have them."""

import io
import warnings
import zipfile

import pytest

import tttlang


def loaded(data, name="a.sgf"):
    """The records, and the warnings."""
    stream = io.BytesIO(data if isinstance(data, bytes) else data.encode())
    stream.name = name
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return list(tttlang.load(stream)), [str(each.message) for each in caught]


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


def test_text_around_the_games_is_passed_over():
    records, warned = loaded("From: Ada (club)\n\n( ;AB[]SZ[];B[hh]) and\n(;B[aa])\n-- \nBye :)")
    assert ([record.game.move_count for record in records], warned) == ([1, 1], [])
    _, (warning,) = loaded("(;B[hh])\n ;W[ii])")
    assert warning.startswith("a.sgf:2:2: warning[outside-game]")


@pytest.mark.parametrize("name", ["a.txt", "a.pos", "a.ttt", "a.sgf", "a"])
@pytest.mark.parametrize(
    "text",
    [
        "1. h8 h9 2. h10",
        "\ufeff\r\n1.H8 H9\r\n2.\r\nH10 0-1\r\n",
        "1. h8\n2. h9\n3. h10 *",
        '[Event "?"]\n[Date "2026.03.01"]\n\n1) h8, h9\n2) h10 1/2-1/2',
    ],
)
def test_a_move_list_is_known_by_its_numbers(name, text):
    for codec in ("utf-8", "utf-16"):
        (record,), _ = loaded(text.encode(codec), name)
        assert tttlang.dumps(record, "pos") == "h8h9h10\n"


def test_headers_and_results_of_move_lists():
    records, _ = loaded('[Black "Ada"]\n[Result "0-1"]\n1. h8 h9\n\n[White "Bo"]\n1. a1 1/2-1/2')
    assert [([p.name for p in r.game.players], r.tags) for r in records] == [
        (["Ada", "Player 2"], {"result": "W+"}),
        (["Player 1", "Bo"], {"result": "Draw"}),
    ]


def zipped():
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        archive.writestr("a.ttt", "GAME 3x3")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("a.lib", b"\xffRenLib\xff\x03\x04", "RenLib library; export it as SGF"),
        ("a.rif", b'<?xml version="1.0"?>\n<database>', "RenjuNet"),
        ("a.sav", b"15\n15\n1\n7 7\n", "pos string"),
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


def test_an_sgf_never_names_a_winner_whom_its_moves_show_to_lose():
    (record,) = tttlang.loads("GAME 2x2\nWIN_LENGTH 2\nTAG result B+1\nRESIGN 1\n")
    text = tttlang.dumps(record, "sgf")
    assert "RE[W+R]" in text and "RE[B" not in text
    assert next(tttlang.loads(text)).tags == {"result": "B+1"}
