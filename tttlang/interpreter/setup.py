"""Collects a game's set-up statements, and checks them together at START."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import TypeVar

from tttlang.engine.specs import BadBot, parse_spec
from tttlang.game import Game, Player
from tttlang.game.errors import BadPosition
from tttlang.game.position_rows import read_rows
from tttlang.game.rng import Rng, fresh_seed
from tttlang.game.signs import sign_fault, sign_key, spare_signs
from tttlang.game.values import MAX_PLAYERS, MIN_PLAYERS, default_name
from tttlang.interpreter.rule_settings import RuleSettings
from tttlang.language import ast
from tttlang.language.diagnostics import Diagnostic, Fix, ScriptError
from tttlang.language.printer import keyword_of
from tttlang.language.quoting import format_sign

_HELD_WARNINGS = 100

_Kind = TypeVar("_Kind", bound="ast.Setting | ast.PlayerBot")


def unknown_player(line: ast.Line, player: ast.Number, count: int) -> ScriptError:
    """The error for a player's number that a game of `count` players does not have."""
    message = f"there is no player {player.value}"
    help = f"this game has players 1 to {count}"
    if count < player.value <= MAX_PLAYERS:
        help += f"; PLAYERS {player.value} in its set-up gives it more"
    return ScriptError(line.error("unknown-player", message, player.span, help))


def is_human(statement: ast.PlayerBot) -> bool:
    """Whether a PLAYER_BOT hands the seat back to a person."""
    return statement.spec.value.lower() == "human"


def check_spec(line: ast.Line, statement: ast.PlayerBot) -> None:
    """Refuse a PLAYER_BOT that names no built-in bot, or gives it a wrong option."""
    spec = statement.spec
    try:
        if not is_human(statement):
            parse_spec(spec.value)
    except BadBot as error:
        help = "ttt bots lists the bots and their options; human hands the seat back"
        if spec.value.startswith(("py:", "pbrain:")):
            help = "a script cannot start a program; give this entrant to ttt match or ttt play"
        raise ScriptError(line.error("bad-bot", str(error), spec.span, help)) from None


class Setup:
    """The set-up statements of one game, from which `build` makes the Game."""

    def __init__(self, line: ast.Line, statement: ast.NewGame) -> None:
        self.rules = RuleSettings(line, statement)
        self.opening_line = line
        # The line in force for each kind of statement and player (0 where it is for the game).
        self._settings: dict[tuple[type, int], ast.Line] = {}
        # A sign set twice was likely meant for another player, who is known only at START.
        self._signs_set_twice: list[tuple[Diagnostic, ast.PlayerSign, str]] = []
        self.rows: list[tuple[ast.Line, ast.Text]] = []
        self.seed = fresh_seed()

    def copy(self) -> Setup:
        """A copy that can take further statements by itself."""
        clone = copy(self)
        clone.rules, clone.rows = self.rules.copy(), list(self.rows)
        clone._settings = dict(self._settings)
        clone._signs_set_twice = list(self._signs_set_twice)
        return clone

    @property
    def player_count(self) -> int:
        """How many play, by the statements so far."""
        setting = self.find(ast.Players)
        return setting[1].number.value if setting else MIN_PLAYERS

    def find(self, kind: type[_Kind], player: int = 0) -> tuple[ast.Line, _Kind] | None:
        """The statement of this kind that is in force, for the game or a player, with its line."""
        line = self._settings.get((kind, player))
        return (line, line.statement) if line and isinstance(line.statement, kind) else None

    def apply(self, line: ast.Line, statement: ast.Setting | ast.PlayerBot) -> list[Diagnostic]:
        """Take in a set-up statement, and give any warnings that are due now."""
        _check_range(line, statement)
        if isinstance(statement, ast.Row):
            if len(self.rows) <= self.rules.board.height:  # One too many is enough to fail on.
                self.rows.append((line, statement.cells))
            return []
        if isinstance(statement, ast.WinLength | ast.AnyRule):
            earlier = self.rules.apply(line, statement)
            return [_set_twice(line, statement, earlier)] if earlier else []
        player = 0
        if isinstance(statement, ast.PlayerSign | ast.PlayerName | ast.PlayerBot):
            player = statement.player.value
            if not 1 <= player <= MAX_PLAYERS:
                # It is bound to fail at START, where only the first such line is reported.
                self._settings.setdefault((type(statement), -1), line)
                return []
        elif isinstance(statement, ast.Seed):
            self.seed = statement.seed.value
        earlier = self._settings.get((type(statement), player))
        self._settings[type(statement), player] = line
        if earlier is None:
            return []
        warning = _set_twice(line, statement, earlier, player)
        if not isinstance(statement, ast.PlayerSign):
            return [warning]
        assert isinstance(earlier.statement, ast.PlayerSign)
        self._signs_set_twice.append((warning, statement, earlier.statement.sign.value))
        return self.release_warnings() if len(self._signs_set_twice) > _HELD_WARNINGS else []

    def release_warnings(self) -> list[Diagnostic]:
        """Give the warnings about signs that were set twice, whose help had to wait for START."""
        held, self._signs_set_twice = self._signs_set_twice, []
        numbers = range(1, self.player_count + 1) if held else ()
        signless = [n for n in numbers if not self.find(ast.PlayerSign, n)]
        if not signless:
            return [warning for warning, _, _ in held]
        warnings = []
        for warning, statement, earlier in held:
            meant = f"PLAYER_SIGN {signless[0]} {format_sign(statement.sign.value)}"
            help = f"player {signless[0]} has no sign: did you mean {meant}"
            # With one line too many and one player short, it can be meant for nobody else.
            is_certain = len(held) == len(signless) == 1 and statement.sign.value != earlier
            fix = Fix(*statement.player.span, str(signless[0])) if is_certain else None
            warnings.append(warning._replace(help=help).with_fix(fix))
        return warnings

    def build(self) -> Game:
        """Make the game at its start. Of several faults, the one on the earliest line is raised."""
        faults = list(self._player_faults())
        try:
            rules = self.rules.build(self.player_count)
        except ScriptError as error:
            faults += error.diagnostics
        if faults:
            raise ScriptError(min(faults, key=lambda fault: fault.line))
        players, first_player = self._players(), None
        if first := self.find(ast.FirstPlayer):
            named = first[1].player
            first_player = players[named.value - 1] if named else Rng(self.seed).pick(players)
        try:
            rows = [cells.value for _, cells in self.rows]
            position = read_rows(rows, self.rules.board, players) if rows else ()
            return Game.under(rules, players, first_player, position)
        except BadPosition as error:
            line, cells = self.rows[error.row - 1]
            raise ScriptError(line.error("bad-position", str(error), cells.span)) from None

    def bots(self) -> dict[int, str]:
        """The spec of each player who is not human."""
        lines = (line.statement for line in self._settings.values())
        seated = (each for each in lines if isinstance(each, ast.PlayerBot))
        return {each.player.value: each.spec.value for each in seated if not is_human(each)}

    def _players(self) -> list[Player]:
        numbers = range(1, self.player_count + 1)
        signs = {n: found[1].sign.value for n in numbers if (found := self.find(ast.PlayerSign, n))}
        names = {n: named[1].name.value for n in numbers if (named := self.find(ast.PlayerName, n))}
        spare = spare_signs(signs.values())
        return [Player(names.get(n, default_name(n)), signs.get(n) or next(spare)) for n in numbers]

    def _player_faults(self) -> Iterator[Diagnostic]:
        count = self.player_count
        owners: dict[str, int] = {}
        for line in sorted(self._settings.values(), key=lambda line: line.number):
            statement = line.statement
            player: ast.Number | None = getattr(statement, "player", None)
            if player and not 1 <= player.value <= count:
                yield from unknown_player(line, player, count).diagnostics
            elif isinstance(statement, ast.PlayerSign):
                sign = statement.sign
                owner = owners.setdefault(sign_key(sign.value), statement.player.value)
                if owner != statement.player.value:
                    message = f"player {owner} already has the sign {sign.value}"
                    help = "each player needs a sign of their own"
                    yield line.error("sign-taken", message, sign.span, help)


def _set_twice(
    line: ast.Line, statement: ast.Statement, earlier: ast.Line, player: int = 0
) -> Diagnostic:
    what = keyword_of(statement) + (f" {player}" if player else "")
    where = f" on line {earlier.number}" if earlier.number else ""
    message = f"{what} was already set{where}; the later value stands"
    if isinstance(statement, ast.Rule) and statement == earlier.statement:
        message = f"{statement} was already given{where}"
    return line.warning("set-twice", message, statement.keyword)


def _check_range(line: ast.Line, statement: ast.Setting | ast.PlayerBot) -> None:
    match statement:
        case ast.Players(_, number) if not MIN_PLAYERS <= number.value <= MAX_PLAYERS:
            message = f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {number.value}"
            raise ScriptError(line.error("out-of-range", message, number.span))
        case ast.PlayerSign(_, player, sign) if fault := sign_fault(sign.value):
            help = "use one visible character or emoji, such as X or ★"
            inner = sign.value[1:-1]
            if sign.value[:1] in "'‘’`" and sign.value[-1:] in "'‘’`" and not sign_fault(inner):
                help = f"leave out the quotes: PLAYER_SIGN {player.value} {format_sign(inner)}"
            raise ScriptError(line.error("bad-sign", fault, sign.span, help))
