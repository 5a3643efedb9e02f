"""A line's tokens, parse tree and AST, as trees to read and as JSON: the output of `ttt parse`."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from lark import Token, Tree

from tttlang.game import Point
from tttlang.language import ast
from tttlang.language.ast_builder import span_of
from tttlang.language.diagnostics import Span
from tttlang.language.parser import parse_tree, scan
from tttlang.textio.display import Paint, plain, printable, printable_line

Stage: TypeAlias = Literal["tokens", "tree", "ast"]
"""What the lexer, the parser or the AST's builder makes of a line."""

_MARGIN = " " * 7


class _Branch(NamedTuple):
    label: str
    children: Sequence["_Branch"] = ()


class _Token(NamedTuple):
    terminal: str
    text: str
    span: Span

    @classmethod
    def at(cls, terminal: str, span: Span, line: ast.Line) -> "_Token":
        # The text is cut from the line, because Lark sees every kind of space as a plain one.
        return cls(terminal, line.text[span.column - 1 :][: span.length], span)


def line_text(line: ast.Line, stages: Sequence[Stage], paint: Paint = plain) -> str | None:
    """A numbered line with a tree for each stage below it, or None if they make nothing of it."""
    roots = [_Branch("(skipped, because it follows EXIT)")] if line.skipped else []
    for stage, made in _made_of(line, stages).items():
        if made and stage == "tokens":
            roots.append(_Branch("tokens", [_parse_branch(token, line) for token in made]))
        elif made:
            roots.append(_parse_branch(made, line) if stage == "tree" else _ast_branch(made))
    if not roots:
        return None
    source = f"{paint(f'{line.number:>4} |', 'dim')} {paint(printable_line(line.text), 'bold')}"
    return "\n".join([source, *(_MARGIN + row for root in roots for row in _rows(root))])


def line_data(source: str, line: ast.Line, stages: Sequence[Stage]) -> dict[str, Any] | None:
    """The same as the values of a line of JSON, with a key for each stage."""
    made = _made_of(line, stages)
    if not (line.skipped or any(made.values())):
        return None
    place = {"source": source, "line": line.number, "text": line.text, "skipped": line.skipped}
    return place | {stage: _data(made.get(stage), line) for stage in stages}


def _made_of(line: ast.Line, stages: Sequence[Stage]) -> dict[Stage, Any]:
    """What each stage makes of a line. A wrong line has its tokens up to the fault."""
    made: dict[Stage, Any] = {}
    if line.skipped or not (line.statement or line.comment):
        return made
    if "tokens" in stages:
        made["tokens"] = [_Token.at(*token, line) for token in scan(line.text).tokens]
    if "tree" in stages:
        made["tree"] = parse_tree(line.text)
    if "ast" in stages and not isinstance(line.statement, ast.Invalid):
        made["ast"] = line.statement
    return made


def _data(part: Any, line: ast.Line) -> Any:
    """Any part of any stage, as JSON's values."""
    match part:
        case Token():
            return _data(_Token.at(part.type, span_of(part), line), line)
        case _Token(terminal, text, span):
            return {"token": terminal, "text": text, "span": span._asdict()}
        case Tree():
            return {"rule": str(part.data), "children": _data(part.children, line)}
        case Span() | Point():
            return part._asdict()
        case list() | tuple():
            return [_data(each, line) for each in part]
        case _ if is_dataclass(part):
            values = {each.name: _data(getattr(part, each.name), line) for each in fields(part)}
            return {"node": type(part).__name__, **values}
    return part


def _parse_branch(part: Tree[Token] | Token | _Token | None, line: ast.Line) -> _Branch:
    """A token, or a rule with what it matched. Lark has None for an optional part left out."""
    if isinstance(part, Tree):
        return _Branch(part.data, [_parse_branch(child, line) for child in part.children])
    if isinstance(part, Token):
        part = _Token.at(part.type, span_of(part), line)
    return _Branch(f"{part.terminal} {part.text!r}" if part else "None")


def _ast_branch(statement: ast.Statement) -> _Branch:
    children = [
        _Branch(name, [_Branch(_leaf(each)) for each in value])
        if type(value) is tuple
        else _Branch(f"{name}: {_leaf(value)}")
        for name, value in _shown_fields(statement)
    ]
    return _Branch(type(statement).__name__, children)


def _leaf(value: Any) -> str:
    """A plain value, or a node that holds only such, as in `Number(value=1)`."""
    if not is_dataclass(value):
        return str(value) if isinstance(value, Point) else repr(value)
    inner = ", ".join(f"{name}={_leaf(each)}" for name, each in _shown_fields(value))
    return f"{type(value).__name__}({inner})"


def _shown_fields(node: Any) -> Iterator[tuple[str, Any]]:
    """The fields that say what a node means, and not where it stands, but for unused defaults."""
    for each in fields(node):
        if each.compare and (value := getattr(node, each.name)) != each.default:
            yield each.name, value


def _rows(branch: _Branch) -> Iterator[str]:
    """Draw a tree. No line's is more than a few levels deep."""
    yield printable(branch.label)
    for number, child in enumerate(branch.children, 1):
        fork, below = ("└─ ", "   ") if number == len(branch.children) else ("├─ ", "│  ")
        for index, row in enumerate(_rows(child)):
            yield (below if index else fork) + row
