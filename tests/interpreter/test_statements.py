import pytest

import tttlang


def found(script):
    return [(d.line, d.column, d.code) for d in tttlang.run(script).diagnostics]


@pytest.mark.parametrize(
    ("line", "code", "column", "advice"),
    [
        ("PLAYER SIGN 1 X", "syntax", 1, "did you mean PLAYER_SIGN"),
        ("PLAYER_CHOISE 1 b2", "syntax", 1, "did you mean PLAYER_CHOICE"),
        ("  END", "syntax", 3, "did you mean EXIT"),
        ("NAME 1 Ada", "syntax", 1, "did you mean PLAYER_NAME"),
        ("PLAYERS3", "syntax", 1, "put a space"),
        ("// note", "syntax", 1, "starts with #"),
        ("START // go", "syntax", 7, "starts with #"),
        ("GAME 3*3", "syntax", 6, "GAME 3x3"),
        ("PLAYER_SIGN 1 'O'", "bad-sign", 15, "PLAYER_SIGN 1 O"),
        ("PLAYER_CHOICE X (1,1)", "syntax", 15, "by number"),
        ("PLAYER_CHOICE 1 (2,2", "syntax", 21, "expected ')'"),
        ("PLAYER_CHOICE 1b2", "syntax", 15, "PLAYER_CHOICE p cell"),
        ("WIN_LENGTH 3EXACT", "syntax", 12, "WIN_LENGTH k [EXACT]"),
        ("PLAYER_CHOICE 1 (0,2)", "off-board", 17, "from 1"),
        ("PLAYER_CHOICE 1 (2,5)", "off-board", 17, "(5,2)"),
        ("PLAYER_CHOICE 1 " + "z" * 9000 + "1", "too-large", 17, "letters"),
        ("START\u200b", "syntax", 6, "U+200B"),
        ("PLAYER_SIGN 1 \u200b", "bad-sign", 15, "U+200B"),
        ('PLAYER_NAME 1 "Ada', "syntax", 15, "no closing quote"),
        ('PLAYER_NAME 1 "a" b', "syntax", 19, "end of the line"),
        ('PLAYER_NAME 1 "\\q"', "syntax", 15, "escape"),
        ('PLAYER_NAME 1 "\\ud800"', "syntax", 15, "U+D800"),
        ("PLAYER_NAME 1 # who?", "syntax", 14, "ends too soon"),
        ("TAG lonely", "syntax", 11, "TAG key text"),
        ("SAVE a.ttt", "syntax", 1, "only in the shell"),
        ("b2", "syntax", 1, "PLAYER_CHOICE"),
        ("#" * 10_001, "too-large", 1, "10,000"),
        ("PLAYER_NAME 99 Zed", "unknown-player", 13, "1 to 2"),
    ],
)
def test_each_slip_gets_one_error_and_its_help(line, code, column, advice):
    result = tttlang.run(f"GAME 5x3\n{line}\n")
    (diagnostic,) = result.diagnostics
    assert (diagnostic.code, diagnostic.line, diagnostic.column) == (code, 2, column)
    assert advice in f"{diagnostic.message} {diagnostic.help}"
    assert not result.ok


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Team #1 # a comment", "Team #1"),
        ("#1", "#1"),
        ("a\u00a0b\tc #", "a b c"),
        ('"a\u00a0b" #tight', "a\u00a0b"),
        ('"\\ud83d\\udc31 “x”"', "🐱 “x”"),
        ("“Ada”", "Ada"),
        ('Ada "the Countess"', 'Ada "the Countess"'),
    ],
)
def test_text(written, name):
    (game,) = tttlang.run(f"GAME 3x3\nPLAYER_NAME 1 {written}").games
    assert game.players[0].name == name


@pytest.mark.parametrize("sign", ["🇳🇴", "👍🏽", "e\u0301", "1️⃣", "漢", "'", "\\"])
def test_one_grapheme_is_a_sign(sign):
    (game,) = tttlang.run(f"GAME 3x3\nPLAYER_SIGN 1 {sign}#comment").games
    assert game.players[0].sign == sign


def test_no_error_only_follows_from_another():
    assert found("GAEM 3x3\nPLAYER_CHOICE 1 a1") == [(1, 1, "syntax")]
    assert found("GAME 3x3\nPLAYERS x\nPLAYER_SIGN 3 &\nSTART") == [(2, 9, "syntax")]
    assert found("x" * 20_000) == [(1, 1, "too-large")]


def test_prose_after_exit_opens_no_game():
    assert found("GAME 3x3\nEXIT\nsame again\nGames are fun") == [(3, 1, "after-exit")]
    assert found("GAME 3x3\nEXIT\nGAEM 3x3") == [(3, 1, "syntax")]


def test_the_thousandth_tag_is_the_last():
    tags = "".join(f"TAG k{n} v\n" for n in range(1000))
    assert found(f"GAME 3x3\n{tags}TAG k0 again") == []
    assert found(f"GAME 3x3\n{tags}TAG more v") == [(1002, 5, "too-large")]


def test_a_seed_fixes_the_draw_of_who_starts():
    script = "".join(f"GAME 4x4\nPLAYERS 3\nFIRST_PLAYER RANDOM\nSEED {n}\n" for n in range(300))
    games = tttlang.run(script).games
    assert games == tttlang.run(script).games
    # Stored scripts depend on this draw, so it must not change between versions.
    assert "".join(game.first_player.sign for game in games[:8]) == "OXAAXXOO"
    assert all(75 < [game.first_player for game in games].count(p) < 125 for p in games[0].players)


def test_help_follows_the_moves_through_an_undo():
    script = "GAME 3x3\nPLAYER_CHOICE 1 b2\nUNDO\nPLAYER_CHOICE 1 b2\nPLAYER_CHOICE 2 b2"
    assert tttlang.run(script).diagnostics[0].help == "Player 1 (X) took it on line 4"


def test_the_caret_stands_under_the_culprit_after_wide_characters():
    (diagnostic,) = tttlang.run("GAME 3x3\n\tPLAYER_SIGN\u30001 🐱 oops").diagnostics
    assert str(diagnostic).splitlines()[1:3] == [
        "  2 |  PLAYER_SIGN 1 🐱 oops",
        "    |                   ^^^^",
    ]
