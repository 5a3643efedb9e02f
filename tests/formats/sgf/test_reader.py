"""SGF as other programs write it."""

import pytest
from record_files import loaded, read

import tttlang


def test_sgf_capitals_follow_z():
    (game,) = read("sgf", "(;SZ[52:30];B[ZA])").games
    assert game.choices[0].point == (52, 27)


def test_deep_nesting_is_read():
    text = "(;SZ[15]" + "(;C[x]" * 50_000 + ";B[hh]" + ")" * 50_000 + "(;B[aa]))"
    assert [choice.point for choice in read("sgf", text).games[0].choices] == [(8, 8)]


def test_sgf_text():
    data = "(;CA[gbk]PB[張\\]]5A[x]\nPW[a\\\nb\nc]C[;B[aa\\]]; B [hh];)".encode("gbk")
    result = read("sgf", data)
    assert [player.name for player in result.games[0].players] == ["張]", "ab c"]
    assert result.games[0].move_count == 1 and not result.diagnostics


def test_text_around_the_games_is_passed_over():
    records, warned = loaded("From: Ada (club)\n\n( ;AB[]SZ[];B[hh]) and\n(;B[aa])\n-- \nBye :)")
    assert ([record.game.move_count for record in records], warned) == ([1, 1], [])
    _, (warning,) = loaded("(;B[hh])\n ;W[ii])")
    assert warning.startswith("a.sgf:2:2: warning[outside-game]")


def test_set_up_stones():
    ((game, _, _),) = tttlang.loads("(;AB[aa:cb]AW[ee]AW[aa];AE[bb]PL[W]SZ[9])")
    stones = {point.name: player.sign for player, point in game.position}
    assert stones == {"a1": "O", "b1": "X", "c1": "X", "a2": "X", "c2": "X", "e5": "O"}
    assert game.to_move.sign == "O"
    for kind in ("psq", "pos"):
        with pytest.raises(ValueError, match="starts from a position"):
            tttlang.dumps(game.play("i9"), kind)


def sketch(line):
    return " ".join(
        move.choice.point.name
        + (f"{{{move.note}}}" if move.note else "")
        + "".join(f" ({sketch(variation)})" for variation in move.variations)
        for move in line
    )


@pytest.mark.parametrize(
    ("text", "expected", "lost"),
    [
        (";B[aa](;W[bb])(;(;W[cc])(;W[dd]))", "a1 b2 (c3) (d4)", None),
        (";B[aa](;C[x];W[bb];B[ee])(;C[y];W[cc];B[ee])", "a1 b2{x} (c3{y} e5) e5", None),
        (";B[aa];C[x]W[bb];C[y];B[cc]C[a\tb\x07\\\nc]", "a1 b2{x\ny} c3{a bc}", None),
        (";B[aa](;W[bb])(;W[cc];B[];W[dd])", "a1 b2 (c3)", "a pass"),
        (";B[aa](;W[bb])(;AB[ee];W[cc])", "a1 b2", "set-up stones"),
        (";B[aa](;W[bb])(;C[x])", "a1 b2", "without a move"),
        (";B[aa](;C[x])(;W[bb])", "a1{x}", "follow the last move"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*note")
def test_sgf_trees_as_others_write_them(ttt, text, expected, lost):
    (record,) = tttlang.loads(f"(;SZ[15]{text})")
    assert sketch(record.moves) == expected
    told = ttt("convert", "-", "-", input=f"(;{text})").stderr.partition("not carried over: ")[2]
    assert lost in told if lost else not told


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SZ[15];B[hh];W[hi];B[tt];W[]", "h8 h9"),
        ("SZ[19];B[hh];W[tt]C[x]", "h8{x}"),
        (";B[hh](;W[hi];B[TT])(;W[aa];B[tt];W[tt])(;W[tt];B[ii])", "h8 h9 (a1)"),
        ("SZ[20];B[hh];W[tt]", "h8 t20"),
    ],
)
def test_passes_at_the_end_of_a_line_are_dropped(text, expected):
    (record,), diagnostics = read("sgf", f"(;RE[0]{text})")
    assert (sketch(record.moves), record.tags, diagnostics) == (expected, {"result": "0"}, ())


@pytest.mark.parametrize(
    "rest", [";B[aa]", ";B[];W[aa]", "(;B[aa])(;B[bb])", "(;C[x](;B[aa]C[y]))"]
)
def test_a_pass_before_a_move_is_an_error_at_the_pass(rest):
    (error,) = read("sgf", f"(;B[hh];W[tt]{rest})").diagnostics
    assert (error.column, "a pass" in error.message) == (9, True)
