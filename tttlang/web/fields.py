"""Reads the fields of a request's JSON, and checks their types."""

from base64 import b64decode
from typing import Any, TypeVar

from tttlang.formats.options import ReadOptions
from tttlang.game import Board, Point
from tttlang.game.describe import sentence
from tttlang.game.rules import RULES
from tttlang.session.lines_by_move import Route
from tttlang.web.page_errors import Problem

_Value = TypeVar("_Value")


class BadRequest(Exception):
    """A request that the page would never have sent."""


class NoSuchRequest(BadRequest):
    """A request for an action that the server does not have."""

    def __init__(self) -> None:
        super().__init__("There is no such request.")


class Fields:
    """A request's JSON object. Each method raises BadRequest for a field of the wrong type."""

    def __init__(self, values: object) -> None:
        if not isinstance(values, dict):
            raise BadRequest("The request is not a JSON object.")
        self._values: dict[str, Any] = values

    def get(self, name: str, kind: type[_Value]) -> _Value:
        """The value of a field that must be there."""
        value = self._values.get(name)
        if type(value) is not kind:
            raise BadRequest(f"{name} is missing, or of the wrong type.")
        return value

    def optional(self, name: str, kind: type[_Value]) -> _Value | None:
        """The value of a field, or None if it is missing or null."""
        return None if self._values.get(name) is None else self.get(name, kind)

    def each(self, name: str) -> list["Fields"]:
        """The objects of a field that is a list of them."""
        return list(map(Fields, self.get(name, list)))

    def data(self) -> bytes:
        """The bytes of an uploaded file."""
        try:
            return b64decode(self.get("data", str))
        except ValueError:
            raise BadRequest("data is not Base64.") from None

    def point(self) -> Point:
        """The cell that `x` and `y` name."""
        return Point(self.get("x", int), self.get("y", int))

    def route(self) -> Route:
        """The route to a position in the tree of moves."""
        route = tuple(self.get("route", list))
        if not all(type(turn) is int for turn in route):
            raise BadRequest("route is not a list of whole numbers.")
        return route

    def read_options(self) -> ReadOptions:
        """The size and the rule, as far as they are given."""
        width, height = self.optional("width", int), self.optional("height", int)
        rule = next((rule for rule in RULES if rule == self.optional("rule", str)), None)
        length, exact = self.optional("win_length", int), bool(self.optional("exact", bool))
        try:
            board = Board(width or height or 0, height or width or 0) if width or height else None
        except ValueError as error:
            raise Problem(sentence(str(error))) from None
        return ReadOptions(None, board, length, exact, rule)
