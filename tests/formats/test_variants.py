"""Every format keeps a variant's rules or refuses the game, and none is read by other rules."""

import json
import random

import pytest
from sgfmill import sgf_grammar
from variant_reference import random_mix

import tttlang
from tttlang import Board, Game, Move, Record
from tttlang.formats.transcripts.rule_names import is_known_rule
from tttlang.game.errors import BadPosition
from tttlang.language.diagnostics import ScriptError
from tttlang.language.formatter import reformat

CONNECT6 = ["j10", "a1", "a2", "k10", "l10", "a3"]
CAPTURE = Game(variant="pente").play_all([(1, 1), (2, 1), (9, 9), (3, 1), (4, 1)])


def played(rng, game, naive, most, depth=0):
    """A line of random moves with notes and variations, and its naive twins in the same shape."""
    moves, twins = [], []
    while len(moves) < most and not naive.ending:
        # An alternative to a variation's first move would come back as the variation's sibling.
        forks = depth < 2 and (moves or not depth) and rng.random() < 0.15
        others = [played(rng, game, naive, 3, depth + 1)] if forks else []
        point = rng.choice(naive.legal())
        game, naive = game.play(point), naive.play(point)
        note = rng.choice([None, None, None, "a ] note"])
        moves.append(Move(game, note, tuple(line for line, _ in others)))
        twins.append((naive, [each for _, each in others]))
    return tuple(moves), twins


def assert_like(moves, twins):
    for move, (naive, others) in zip(moves, twins, strict=True):
        game = move.game
        assert {at: game.number_of(who) - 1 for at, who in game.stones().items()} == naive.board()
        assert (game.ending, set(game.legal_points())) == (naive.ending, set(naive.legal()))
        for variation, twin in zip(move.variations, others, strict=True):
            assert_like(variation, twin)


def read_back(record):
    """The record as each format that can hold it gives it back."""
    script = tttlang.dumps(record)
    edits = reformat(script.lower().splitlines())
    texts = [script, "\n".join(edit.new for edit in edits), tttlang.dumps(record, "jsonl")]
    texts += [tttlang.dumps(record, "sgf")] if len(record.game.players) == 2 else []
    return [next(tttlang.loads(text)) for text in texts]


def error_of(text, *format, **options):
    with pytest.raises(ScriptError) as raised:
        list(tttlang.loads(text, *format, **options))
    return raised.value.diagnostics[0]


def test_random_mixes_come_back_as_the_naive_reference_plays_them():
    for seed in range(80):
        rng = random.Random(seed)
        mix = random_mix(rng)
        moves, twins = played(rng, mix.game(), mix.start(), rng.randint(1, 30))
        record = Record(moves[-1].game, {"rules": "renju"}, note="why", moves=moves)
        for back in read_back(record):
            assert back == record, seed
            assert_like(back.moves, twins)
        cells = "".join(choice.point.name for choice in record.game.choices)
        (bare,) = tttlang.loads(cells, "pos", variant=mix.statements())
        assert bare.game == record.game, seed


def test_starting_positions_come_back():
    kept = 0
    for seed in range(60):
        rng = random.Random(seed)
        empty = random_mix(rng).game()
        cells = rng.sample(list(empty.rules.geometry.points()), 2)
        stones = zip(empty.players, cells, strict=False)
        try:
            game = Game.under(empty.rules, None, rng.choice(empty.players), stones)
        except BadPosition:
            continue
        for _ in range(rng.randint(0, 4)):
            game = game if game.outcome else game.play(rng.choice(game.legal_points()))
        assert {back.game for back in read_back(Record(game))} == {game}, seed
        kept += 1
    assert kept > 30


@pytest.mark.parametrize("variant", ["GAME renju\nMOVE_LIMIT 9", "connect6", "misere"])
def test_sgf_tells_other_programs_no_rule_that_they_know(variant):
    game = Game(variant=variant).play("b2")
    text = tttlang.dumps(game, "sgf")
    root = sgf_grammar.parse_sgf_game(text.encode()).sequence[0]
    words = root["RU"][0].decode()
    assert not is_known_rule(words)
    assert tuple(each.decode() for each in root["XV"]) == game.variant
    dropped = text.replace("XV", "ZZ")
    assert "XV that held its rules is missing" in error_of(dropped).message
    assert next(tttlang.loads(dropped, variant=variant)) == Record(game)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("(;SZ[19];B[jj];W[aa];W[ab];B[kj];B[lj];W[ac])", None),
        ("(;SZ[19];B[jj];W[aa];B[];W[ab];B[kj];W[];B[lj];W[ac])", None),
        ("Piskvorky 19x19, 0:0, 0\n10,10\n1,1\n1,2\n11,10\n12,10\n1,3\n", None),
        ("1. j10 a1 a2 2. k10 l10 a3", None),
        ("1. j10 2. a1 a2 3. k10 l10 4. a3", None),
        ("1. j10 2. a1 3. a2 4. k10 5. l10 6. a3", None),
        ("j10a1a2k10l10a3", "pos"),
    ],
)
def test_the_rules_say_who_moves_where_a_record_has_none(text, format):
    (record,) = tttlang.loads(text, format, variant="connect6")
    assert [choice.point.name for choice in record.game.choices] == CONNECT6
    assert [choice.player.sign for choice in record.game.choices] == list("XOOXXO")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("(;SZ[19];B[jj];W[aa];B[kj])", "wrong-turn"),
        ("(;SZ[19];B[jj];W[];B[kj])", "wrong-turn"),
        ("1. j10 a1 a2 2. k10 l10 a3 3. a4", "bad-record"),
        ("1. j10 a1 a1 2. k10", "cell-taken"),
    ],
)
def test_a_record_that_breaks_the_given_variant_is_refused(text, code):
    assert error_of(text, variant="connect6").code == code


def test_options_never_override_what_a_record_states():
    for game in Game().play("a1"), Game(variant="misere").play("a1"):
        for format in "sgf", "jsonl":
            text = tttlang.dumps(game, format)
            assert next(tttlang.loads(text, variant="connect-four")).game == game
    (record,) = tttlang.loads("(;SZ[5];B[ae])", variant="connect-four")
    assert record.game.rules == Game(Board(5, 5), variant="connect-four").rules
    assert error_of("(;SZ[5];B[aa])", variant="ultimate").code == "rule-conflict"
    assert error_of("a6a4", "pos", variant="connect-four").message.startswith("move 2: a4 is in")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"width": 15}, "board is 15x19, but its variant's is 19x19"),
        ({"win_length": 4}, '"win_length" is 4, but by "variant" it is 5'),
        ({"exact": True}, '"exact" is true'),
        ({"rule": "caro"}, '"rule" is "caro"'),
        ({"players": [{}, {}, {}]}, "for 2 players, not 3"),
        ({"variant": "pente"}, "must be a list"),
        ({"variant": [1]}, "list of strings"),
        ({"variant": []}, "a GAME and then"),
        ({"variant": ["GAME pente", "PLAYER_BOT 1 random"]}, "at 'PLAYER_BOT 1 random'"),
        ({"variant": ["GAME pente", "FIRST_PLAYER 2"]}, "a GAME and then"),
        ({"variant": ["GAME pente\nFIRST_PLAYER 2"]}, "in the variant"),
        ({"variant": ["GAME pente", "RULE \x1b[2J"]}, "in the variant"),
        ({"variant": ["GAME pente", "RULE ULTIMATE"]}, "cannot be mixed"),
        ({"variant": ["GAME pente"] + ["RULE WRAP"] * 1000}, "at most 1,000"),
        ({"variant": ["GAME 19x19", "WIN_LENGTH 5"]}, "move 5 lifts no stone"),
        ({"choices": [{"player": 1, "x": 1, "y": 1, "lifted": [1, 1]}]}, "[x, y] pairs"),
    ],
)
def test_a_json_line_must_agree_with_its_variant(changes, words):
    sound = tttlang.dumps(CAPTURE, "jsonl")
    error = error_of(sound + json.dumps(json.loads(sound) | changes))
    assert error.line == 2 and words in error.message and error.message.isprintable()


def test_a_bad_variant_in_sgf_is_blamed_where_it_stands():
    error = error_of("(;SZ[7:6]\n XV[GAME 7x6][RULE GRAVITTY]\n;B[zz])")
    assert (error.line, error.column, error.code) == (2, 2, "syntax")
    assert "for 3 players" in error_of("(;XV[GAME 3x3][PLAYERS 3][RULE WRAP])").message


@pytest.mark.parametrize("format", ["psq", "pos"])
def test_a_format_without_rules_refuses_a_variant(format):
    with pytest.raises(ValueError, match="it is a variant"):
        tttlang.dumps(CAPTURE, format)


def test_a_script_is_known_by_a_games_name(ttt_in_process, tmp_path):
    (tmp_path / "a.sav").write_text("game Connect_Four # mine\n")
    (tmp_path / "b.txt").write_text("Game over\n")
    assert ttt_in_process("check", "a.sav").returncode == 0
    said = ttt_in_process("check", ".").stderr
    assert "a.sav: it looks like a script" in said and "1 other file (1 .txt)" in said
