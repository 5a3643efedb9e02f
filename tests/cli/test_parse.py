"""`ttt parse`: tokens, parse trees and the AST."""

import json
import subprocess

import pytest
from in_process import ttt_without_a_process  # noqa: F401
from lark import Lark, Token
from reference import ROOT

from tttlang.language.keywords import STATEMENTS

EVERY_STATEMENT = "".join(f"GAME 3x3\n{each.example}\n" for each in STATEMENTS.values())


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_tokens_and_trees_are_those_of_the_grammar(ttt):
    def as_data(part):
        if isinstance(part, Token):
            span = {"column": part.column, "length": len(part)}
            return {"token": part.type, "text": part.value, "span": span}
        return part and {"rule": part.data, "children": list(map(as_data, part.children))}

    lark = Lark((ROOT / "grammar/tttlang.lark").read_text("utf-8"), parser="lalr", start="line")
    found = lines_of(ttt("parse", "-", "--tokens", "--tree", "--json", input=EVERY_STATEMENT))
    assert [each["text"] for each in found] == EVERY_STATEMENT.splitlines()
    for each in found:
        assert each["tree"] == as_data(lark.parse(each["text"]))
        tokens = lark.parse_interactive(each["text"]).exhaust_lexer()
        assert each["tokens"] == list(map(as_data, tokens))


@pytest.mark.parametrize("flags", [[], ["--tokens"], ["--tree"]])
def test_every_statement_is_drawn(ttt, flags):
    done = ttt("parse", "-", *flags, input=EVERY_STATEMENT)
    assert done.returncode == 0 and done.stdout.count(" | ") == EVERY_STATEMENT.count("\n")
    assert "Span" not in done.stdout


def test_the_ast_has_fields_and_spans_and_nothing_is_run(ttt):
    done = ttt("parse", "-", "--json", input="# no game\n\n\tRESIGN 9\nEXIT\nnonsense\n")
    resign, _, skipped = lines_of(done)
    assert done.returncode == 0 and (skipped["skipped"], skipped["ast"]) == (True, None)
    assert resign["line"] == 3 and resign["ast"] == {
        "node": "Resign",
        "keyword": {"column": 2, "length": 6},
        "player": {"node": "Number", "value": 9, "span": {"column": 9, "length": 1}},
    }


def test_syntax_errors_are_those_of_check(ttt):
    script = (
        "GAME 3x3\nPLAYERS many\nPLAYER_CHOISE 1 a1\nNOTE \x1b[2J\n" + "x" * 200_000 + "\nSHOW\n"
    )
    checked = ttt("check", "-", input=script)
    for flags in ([], ["--tokens", "--tree"]):
        done = ttt("parse", "-", *flags, input=script)
        assert (done.returncode, done.stderr) == (1, checked.stderr)
        assert "6 | SHOW" in done.stdout and "\x1b" not in done.stdout
    as_json = [ttt(name, "-", "--json", input=script) for name in ("parse", "check")]
    assert [each for each in lines_of(as_json[0]) if "code" in each] == lines_of(as_json[1])


def test_what_is_no_script_is_refused(ttt):
    done = ttt("parse", "-", "gone.ttt", input="(;GM[4]SZ[15];B[hh])")
    assert (done.returncode, done.stdout) == (2, "")
    assert "a record in sgf" in done.stderr and "cannot read gone.ttt" in done.stderr


@pytest.mark.slow
def test_a_line_is_answered_before_the_next_is_read():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["ttt", "parse", "-", "--json"], bufsize=0, **pipes) as process:
        for line, node in ((b"GAME 3x3\n", "NewGame"), (b"SHOW\n", "Show")):
            process.stdin.write(line)
            assert json.loads(process.stdout.readline())["ast"]["node"] == node
