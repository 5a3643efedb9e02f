"""The files that players keep: RIF, RenLib, PlayOK, .rec, .sav and column strings."""

import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from record_files import LIBRARY, PLAYOK, RIF, RIF_GAME, SAMPLES, loaded, read

import tttlang
from tttlang import Board, Game
from tttlang.formats import renlib, rif
from tttlang.formats.detect import holds_records
from tttlang.formats.options import ReadOptions


def moves(record):
    return " ".join(choice.point.name for choice in record.game.choices)


def names(record):
    return [player.name for player in record.game.players]


def told(result):
    return [(each.line, each.code, each.message) for each in result.diagnostics]


def test_the_samples_have_their_known_results(corpus):
    folder = corpus / "faults/collections"
    with open(folder / "expected.tsv", encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream, delimiter="\t") if row["rule"] != "connect6"]
    assert len(rows) == 11
    for row in rows:
        record = list(tttlang.load(folder / row["file"]))[int(row["game"]) - 1]
        game, result = record.game, record.tags.get("result", "-").rstrip("+")
        rule = game.rule or ("exact" if game.exact else "-")
        named = ["-" if name.startswith("Player ") else name for name in names(record)]
        found = [str(game.board), rule, *named, moves(record).replace(" ", "") or "-"]
        assert [*found, result.replace("Draw", "draw")] == list(row.values())[2:]


@pytest.mark.parametrize("kind", SAMPLES)
def test_a_format_is_known_without_its_name(kind):
    assert loaded(SAMPLES[kind], "download") == (list(read(kind, SAMPLES[kind]).records), [])


@pytest.mark.parametrize("suffix", ["rif", "xml", "lib", "rec", "sav", "c4", "txt"])
def test_a_script_stays_a_script(suffix):
    (record,), _ = loaded("# h8 h9\nGAME 4x4\nPLAYER_CHOICE 1 b2", f"a.{suffix}")
    assert record.game == Game(Board(4, 4)).play("b2")


def test_a_folder_gives_only_the_files_that_hold_records(tmp_path):
    records = {f"a.{kind}": data for kind, data in SAMPLES.items()}
    records |= {"a.txt": SAMPLES["playok"], "a.xml": SAMPLES["rif"], "old.lib": b"\x78\0\x68\x40"}
    records["a.rif.gz"] = gzip.compress(records.pop("a.rif"))
    others = {
        "notes.txt": b"Play h8 first\n",
        "chess.txt": b'[GameType "21"]\n1. e4 e5',
        "schema.xml": b"<database><table/></database>",
        "compiled.lib": b"!<arch>\n\0",
        "mine.sav": b"GAME 3x3\n",
        "books.rec": b"Title: One\nYear: 1999\n",
        "logs.gz": gzip.compress(b"1. h8 h9"),
        "pasted.txt": b"h8 h9\n",
    }
    for name, data in (records | others).items():
        (tmp_path / name).write_bytes(data)
    for or_pasted, more in (False, set()), (True, {"pasted.txt"}):
        taken = {path.name for path in tmp_path.iterdir() if holds_records(str(path), or_pasted)}
        assert taken == {*records, *more}


ONE_RIF = RIF % (RIF_GAME % "h8 h9 j10")


@pytest.mark.parametrize(
    "data",
    [
        ONE_RIF.encode(),
        gzip.compress(ONE_RIF.encode()),
        ONE_RIF.replace("\n", "").encode(),
        ("\n" + ONE_RIF).replace("\n", "\r\n").encode("utf-16"),
        ONE_RIF.replace('"1.0"?', '"1.0" encoding="ISO-8859-1"?').encode("latin-1"),
        ONE_RIF.replace("h8 h9 j10", "\n H8, h&#57;\n<![CDATA[j10]]> ").encode(),
    ],
    ids=["plain", "gzip", "one line", "utf-16", "declared", "untidy"],
)
def test_a_rif_game_has_its_players_and_tags(data):
    (record,), warned = loaded(data, "a.xml")
    assert (moves(record), record.game.rule, warned) == ("h8 h7 j6", "renju", [])
    assert names(record) == ["Ann Õun", "Bo Lee"] and record.note == "On time"
    tags = {"event": "Tea & Cup", "date": "2026-02-07", "round": "F2", "result": "W+"}
    assert record.tags == {**tags, "rules": "RIF", "id": "9"}


@pytest.mark.parametrize("newline", ["\n", ""])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("h9", "h8", "already taken"),
        ("h9", "pass", "not a move"),
        ("h9", "p9", "off the 15x15 board"),
        ("On time", "A & B", "not XML"),
        ("On time", "&nbsp;", "undefined entity"),
        ("</move>", "", "mismatched tag"),
        ("</game>", "", "no closing </game>"),
        ("On time", "<b>" * 100, "nest at most"),
        ('"F2"', "F2", "not XML"),
        ('bresult="0"', 'bresult="2"', "bresult is not"),
        ("On time", "x" * 100_001, "a note has at most"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_rif_game_is_reported_and_the_others_are_read(old, new, words, newline):
    good = RIF_GAME % "h8 h9"
    result = read("rif", (RIF % (good + good.replace(old, new) + good)).replace("\n", newline))
    ((line, _, message),) = told(result)
    assert words in message and line in (range(13, 17) if newline else [1])
    assert [(each.number, names(each)[1]) for each in result.records] == [
        (1, "Bo Lee"),
        (3, "Bo Lee"),
    ]


def test_a_cut_off_database_gives_its_whole_games():
    data = (RIF % (RIF_GAME % "h8" * 2)).encode()
    for cut, games in (data[:-40], 1), (gzip.compress(data)[:-4], 2):
        result = read("rif", cut)
        assert len(result.records) == games and "cut off" in told(result)[0][2]


@pytest.mark.parametrize("entity", ['"Ann"', 'SYSTEM "names.txt"'])
def test_entities_are_refused(entity):
    text = ONE_RIF.replace("<database", f"<!DOCTYPE database [<!ENTITY a {entity}>]><database")
    result = read("rif", text.replace("On time", "&a;"))
    assert not result.records and "entities" in told(result)[0][2]


def test_a_database_is_read_as_a_stream():
    stream = io.BytesIO((RIF % (RIF_GAME % "h8" * 5000)).replace("\n", "").encode())
    next(rif.read(stream, ReadOptions()))
    assert stream.tell() < len(stream.getvalue()) / 3


@pytest.mark.parametrize(
    ("key", "name", "rule", "warned"),
    [
        ("24", "Soosõrv-8", ("renju", False), []),
        ("7", "Pro", (None, True), []),
        ("40", "Gomoku - Swap 9 (new)", (None, True), []),
        ("41", "Moonlight", ("renju", False), ["unknown-rule"]),
    ],
)
def test_rif_rules(key, name, rule, warned):
    text = ONE_RIF.replace('id="1" name="RIF"', f'id="{key}" name="{name}"')
    result = read("rif", text.replace('rule="1"', f'rule="{key}"'))
    assert (result.records[0].game.rule, result.records[0].game.exact) == rule
    assert [each.code for each in result.diagnostics] == warned


def test_namesakes_and_missing_players():
    (record,) = read("rif", ONE_RIF.replace('"Ann" surname="Õun"', '"Bo" surname="Lee"')).records
    assert names(record) == ["Bo Lee (id 1)", "Bo Lee (id 5)"]
    assert "no player 6" in told(read("rif", ONE_RIF.replace('white="5"', 'white="6"')))[0][2]


def nodes(tree):
    """Write a tree of {cell: children} as RenLib does."""
    for number, (cell, children) in enumerate(tree.items(), 1):
        yield from (cell, 0x80 * (number < len(tree)) + 0x40 * (not children))
        yield from nodes(children)


def tree_of(line):
    if not line:
        return {}
    x, y = line[0].game.last_choice.point
    tree = {16 * (y - 1) + x: tree_of(line[1:])}
    for variation in line[0].variations:
        tree |= tree_of(variation)
    return tree


@settings(max_examples=40)
@given(st.randoms(use_true_random=True), st.sampled_from([b"", b"\0\0"]))
def test_a_library_gives_its_tree(rng, root):
    def grown(row):
        columns = rng.sample(range(1, 16), rng.randint(row == 0, 3) if row < 5 else 0)
        return {16 * row + x: grown(row + 1) for x in columns}

    data = bytes(nodes(grown(0)))
    (record,) = read("lib", LIBRARY + root + data).records
    assert bytes(nodes(tree_of(record.moves))) == data


@pytest.mark.parametrize(
    ("data", "line", "notes", "warned"),
    [
        (b"\0\x08Mine\0\0\x78\x08A\x08b\r\nc\0\0\x68\0", "h8 h7", ["Mine", "A\nb\nc", None], []),
        (b"\x78\x20p}\xae\0\x68\x40\n", "h8 h7", [None, "på.", None], []),
        (b"\x78\0\x67\xc3\0\1A\0\x68\x41\0\1ok\0\0", "h8 h7", [None, "A: g7\nok: h7", None], []),
        (b"\0\0\x78\0\0\x48\x08Pass\0", "h8", [None, None], []),
        (b"\0\0\x78\0\0\x80\x67\x40\x68\x40", "h8 h7", [None] * 3, ["bad-variation"]),
        (b"\x78\x80\x68\x08Cut", "h8 h7", [None, None, "Cut"], ["bad-record"]),
    ],
    ids=["comments", "old comment", "labels", "last pass", "pass", "cut off"],
)
def test_the_parts_of_a_library(data, line, notes, warned):
    result = read("lib", LIBRARY + data)
    (record,) = result.records
    assert (moves(record), [each.code for each in result.diagnostics]) == (line, warned)
    assert [record.note, *(move.note for move in record.moves)] == notes


def test_a_library_without_a_header():
    assert moves(loaded(b"\x78\0\x68\x40", "a.lib")[0][0]) == "h8 h7"


@pytest.mark.parametrize(
    ("kind", "data"),
    [
        ("lib", LIBRARY + b"\x78\x08%s\0\0\x68\x40"),
        ("rec", b"%s\nBo\n7,7\n7,6\n"),
        ("playok", b'[Black "%s"]\n[GameType "61,15"]\n1. h8 h9'),
        ("rif", (RIF % (RIF_GAME % "h8 h9")).replace("Õun", "%s").encode()),
    ],
    ids=["lib", "rec", "playok", "rif"],
)
def test_moves_are_read_whatever_the_code_page(kind, data):
    for encoding in None, "gbk", "ascii":
        result = read(kind, data % "黑必胜".encode("gbk"), encoding=encoding)
        assert moves(result.records[0]) == "h8 h7"
        assert ("黑必胜" in tttlang.dumps(result.records[0])) == (encoding == "gbk")
        assert [each.code for each in result.diagnostics] == ["encoding"] * (encoding != "gbk")


def test_a_library_past_a_limit_is_an_error(monkeypatch):
    cells = [16 * (at // 15) + at % 15 + 1 for at in range(0, 225, 2)]
    deep = b"".join(bytes([2, 0xC0, cell, 0]) for cell in cells)
    assert "nest at most 100" in told(read("lib", LIBRARY + deep))[0][2]
    monkeypatch.setattr(renlib, "MAX_NODES", 50)
    assert "at most 50 moves" in told(read("lib", LIBRARY + deep))[0][2]


@pytest.mark.parametrize(
    ("play", "is_swapped"),
    [
        ("1. a1 b1 2. c1 black 3. d1 e1 4. f1", True),
        ("1. a1 b1 2. c1 white 3. -- d1 4. e1 f1", False),
        ("1. a1 b1 2. c1 d1 3. e1 -- 4. black f1", False),
        ("1. a1 b1 2. c1 d1 3. e1 -- 4. white -- 5.\nf1", True),
        ("1. a1 b1 2. c1 d1 3. e1 f1", False),
    ],
)
def test_playok_seats_become_colours(play, is_swapped):
    (record,) = read("playok", PLAYOK % play).records
    assert moves(record) == "a19 b19 c19 d19 e19 f19" and record.game.exact
    found = [*names(record), record.tags["result"], record.tags["black_rank"]]
    assert found == (["bo", "ann", "W+", "1300"] if is_swapped else ["ann", "bo", "B+", "1200"])
    assert record.tags["date"] == "2026-02-11" and "time" not in record.tags


def test_playok_games_that_are_bad_or_empty_stand_apart():
    good = PLAYOK % "1. a1"
    games = [good.replace("61,", "21,"), PLAYOK % "1. a1 2. b1", good.split("1. a1")[0], good]
    result = read("playok", "".join(games))
    assert [(each.number, moves(each)) for each in result.records] == [(3, ""), (4, "a19")]
    assert ["another game" in message for _, _, message in told(result)] == [True, False]


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("a.rec", "Ann\nBo\n2,1,0\n0,19\n15\n", "20x20 Ann c2 a20"),
        ("2004abcd02.rec", "Ann\nBo\n2,1,0\n", "20x20 Bo c2"),
        ("a.rec", "\nBo\n2,1,0\n", "20x20 Player 1 c2"),
        ("a.sav", "12\n20\n1\n1 2\n", "20x12 Player 1 c2"),
        ("a.txt", "4453 -2\n", "7x6 Player 1 d6 d5 e6 c6"),
    ],
)
def test_cells_sizes_and_names(name, text, found):
    (record,), _ = loaded(text, name)
    assert f"{record.game.board} {names(record)[0]} {moves(record)}" == found


def test_rules_of_old_saves_and_of_columns():
    games = [read("sav", f"15\n{rule}\n0\n").records[0].game for rule in range(3)]
    assert [(game.exact, game.rule) for game in games] == [(0, None), (1, None), (0, "renju")]
    (record,) = read("c4", "1212121").records
    assert record.game.rules == Game(variant="connect-four").rules and record.game.winner
    assert moves(read("c4", "88", board=Board(8, 7)).records[0]) == "h7 h6"
