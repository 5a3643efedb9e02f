"""Reads the values of a request."""

from base64 import b64decode
from typing import Any, TypeVar

from tttlang.formats.options import ReadOptions
from tttlang.game.rules import RULES
from tttlang.game.values import Board, Point
from tttlang.session.outline import Route
from tttlang.web.problems import Problem, sentence

_Value = TypeVar("_Value")


class BadRequest(Exception):
    """The page would not have sent this."""


class NoSuchRequest(BadRequest):
    def __init__(self) -> None:
        super().__init__("There is no such request.")


class Fields:
    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise BadRequest("The request is not a JSON object.")
        self._values: dict[str, Any] = values

    def get(self, name: str, kind: type[_Value]) -> _Value:
        value = self._values.get(name)
        if type(value) is not kind:
            raise BadRequest(f"{name} is missing, or of the wrong type.")
        return value

    def maybe(self, name: str, kind: type[_Value]) -> _Value | None:
        return None if self._values.get(name) is None else self.get(name, kind)

    def each(self, name: str) -> list["Fields"]:
        return list(map(Fields, self.get(name, list)))

    def data(self) -> bytes:
        try:
            return b64decode(self.get("data", str))
        except ValueError:
            raise BadRequest("data is not Base64.") from None

    def point(self) -> Point:
        return Point(self.get("x", int), self.get("y", int))

    def route(self) -> Route:
        route = tuple(self.get("route", list))
        if not all(type(turn) is int for turn in route):
            raise BadRequest("route is not a list of whole numbers.")
        return route

    def assumptions(self) -> ReadOptions:
        """The size and the rule, as far as they are given."""
        width, height = self.maybe("width", int), self.maybe("height", int)
        rule = next((rule for rule in RULES if rule == self.maybe("rule", str)), None)
        length, exact = self.maybe("win_length", int), bool(self.maybe("exact", bool))
        try:
            board = Board(width or height or 0, height or width or 0) if width or height else None
        except ValueError as error:
            raise Problem(sentence(str(error))) from None
        return ReadOptions(None, board, length, exact, rule)
