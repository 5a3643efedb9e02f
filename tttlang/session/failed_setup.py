"""Lets a session go on from a set-up that has failed at START.

Most settings are put right by giving them again. But no statement takes back a row, a rule or a
blocked cell, so the session takes back those that are to blame.
"""

from collections.abc import Mapping

from tttlang.interpreter.rule_settings import RuleSettings, subject_of
from tttlang.interpreter.setup import Setup
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic
from tttlang.language.parser import statement_of
from tttlang.language.printer import keyword_of
from tttlang.session.document import Document, Entry


def withdraw_culprit(
    fault: Diagnostic, setup: Setup, document: Document, typed: Mapping[ast.Statement, ast.Line]
) -> Diagnostic:
    """Take out the lines that a fault blames, if nothing else could, and return it as it is shown.

    `typed` has the line of each setting as the user gave it, for later faults to point at.
    """
    opening = document.last_index(ast.opens_game)
    if fault.code == "bad-position":
        setup.rows.clear()
        document.withdraw(lambda entry: type(entry.statement) is ast.Row, opening)
        return fault
    culprit = statement_of(fault.text)
    if fault.code not in ("rule-conflict", "off-board") or not isinstance(culprit, ast.AnyRule):
        return fault

    def is_blamed(entry: Entry) -> bool:
        if not isinstance(entry.statement, ast.AnyRule):
            return False
        if fault.code == "off-board":  # The other BLOCKED lines may be right.
            return str(entry.statement) == str(culprit)
        return subject_of(entry.statement) == subject_of(culprit)

    document.withdraw(is_blamed, opening)
    assert isinstance(setup.opening_line.statement, ast.NewGame)
    setup.rules = RuleSettings(setup.opening_line, setup.opening_line.statement)
    for number, entry in enumerate(document.body[opening:], len(document.above) + opening + 1):
        if isinstance(rule := entry.statement, ast.WinLength | ast.AnyRule):
            line = typed.get(rule) or ast.Line(number, document.encoding.read(entry.raw), rule)
            setup.rules.apply(line, rule)
    what = "this line" if fault.code == "off-board" else _name_of(culprit)
    withdrawn = f"{what} has been taken out of the set-up"
    return fault._replace(help=f"{fault.help}; {withdrawn}" if fault.help else withdrawn)


def _name_of(rule: ast.AnyRule) -> str:
    return str(rule) if isinstance(rule, ast.Rule) else keyword_of(rule)
