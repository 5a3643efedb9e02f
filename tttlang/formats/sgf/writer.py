"""Writes games as SGF, with their notes and variations."""

from sgfmill import sgf_grammar

from tttlang.formats.options import ReadOptions
from tttlang.formats.sgf import properties as sgf
from tttlang.formats.sgf.values import iso_date, result, seconds
from tttlang.formats.transcripts.rule_names import FREESTYLE, is_known_rule, named_rule
from tttlang.formats.writer import CannotHold, Writer, has_own_signs, require_two_players
from tttlang.game import Choice, Game, Move, Player, Point, Record
from tttlang.game.result_tags import ForfeitKind, colours, contradicts, recorded_kind
from tttlang.game.rules import GOMOKU_LENGTH
from tttlang.game.values import default_name

# The standard gives TE to a good move. Only c-gomoku-cli uses it for why a game ended.
_TEXT_TAGS = {key: name for name, key in sgf.TAGS.items() if name not in ("TE", "DT", "TM", "RE")}


class SgfWriter(Writer):
    """Writes each game as one tree of an SGF collection."""

    def text(self, record: Record) -> str:
        """The game's tree. Raises CannotHold for more than two players, or too large a board."""
        game = record.game
        require_two_players(game)
        if max(game.board.width, game.board.height) > len(sgf.LETTERS):
            most = len(sgf.LETTERS)
            raise CannotHold(f"its board is {game.board}, and a side in SGF is {most} at most")
        black = colours(game)[0]
        root = sorted(_root(record).items(), key=lambda each: (each[0] != "FF", each[0]))
        pieces = [b"(", b";", *(_property(name, values) for name, values in root)]
        if record.has_annotated_moves:
            pieces += _line(record.moves, black)
        else:
            pieces += (piece for choice in game.choices for piece in _node(choice, black))
        text: str = sgf_grammar.block_format([*pieces, b")", b"\n"]).decode()
        return text


def _line(moves: tuple[Move, ...], black: Player) -> list[bytes]:
    """The pieces of a line of moves, with its variations.

    At a move with variations the tree forks, and the line itself goes on in the first child. So the
    variations come after the rest of the line, those of the last fork first.
    """
    pieces = []
    for move in moves:
        pieces += [b"("] * bool(move.variations) + _node(move.choice, black)
        if move.note is not None:
            pieces.append(_property("C", [_escaped(move.note)]))
    for move in reversed(moves):
        pieces += [b")"] * bool(move.variations)
        for variation in move.variations:
            line = _line(variation, black)
            # SGF has no fork before a child's first node, so such variations become siblings.
            pieces += line if variation[0].variations else [b"(", *line, b")"]
    return pieces


def _node(choice: Choice, black: Player) -> list[bytes]:
    colour = "B" if choice.player.sign == black.sign else "W"
    return [b";", f"{colour}[{_letters(choice.point)}]".encode()]


def _property(name: str, values: list[bytes]) -> bytes:
    return b"%s[%s]" % (name.encode(), b"][".join(values))


def _root(record: Record) -> dict[str, list[bytes]]:
    """The properties of a game's first node, with their values escaped."""
    game, tags = record.game, dict(record.tags)
    board, black = game.board, colours(game)[0]
    size = str(board.width) if board.width == board.height else f"{board.width}:{board.height}"
    root = {"FF": ["4"], "GM": ["4"], "CA": ["UTF-8"], "SZ": [size]} | _rule(game, tags)
    for colour, player in zip("BW", colours(game), strict=True):
        if player.name != default_name(game.number_of(player)):
            root[f"P{colour}"] = [player.name]
        if stones := [_letters(point) for owner, point in game.position if owner == player]:
            root[f"A{colour}"] = stones
    if game.position or game.first_player != black:
        root["PL"] = ["B" if game.first_player == black else "W"]
    if black != game.players[0]:
        root["XB"] = ["2"]
    if record.note is not None:
        root["C"] = [record.note]
    if ending := _result(game, tags):
        root["RE"] = [ending]
        if ending == tags.get("result"):
            del tags["result"]
        else:
            root["XD"] = [ending]
    if game.outcome and game.outcome.resigned:
        root["XR"] = [str(game.number_of(game.outcome.resigned))]
    if has_own_signs(game):
        root["XS"] = [player.sign for player in game.players]
    # A tag that needs translating, or cannot be translated, stays in `tags`, and so goes into XT.
    for name, translate in (("DT", iso_date), ("TM", seconds)):
        key = sgf.TAGS[name]
        if value := translate(tags.get(key, "")):
            root[name] = [tags.pop(key) if value == tags[key] else value]
    root |= {name: [tags.pop(key)] for key, name in _TEXT_TAGS.items() if tags.get(key)}

    node = {name: list(map(_escaped, values)) for name, values in root.items()}
    if tags:
        node["XT"] = [sgf_grammar.compose(*map(_escaped, tag)) for tag in tags.items()]
    return node


def _rule(game: Game, tags: dict[str, str]) -> dict[str, list[str]]:
    """The properties that state the rule. A `rules` tag that can serve as RU leaves `tags`."""
    if game.variant:
        return {"RU": [f"{sgf.VARIANT}{game.rules}"], "XV": list(game.variant)}
    own = ReadOptions(win_length=game.win_length, exact=game.exact, rule=game.rule)
    tagged = tags.get("rules", "")
    says_gomoku = tagged.lower().startswith("gomoku") and is_known_rule(tagged)
    tagged_rule = named_rule(tagged) or (FREESTYLE if says_gomoku else None)
    if tagged_rule == own and not sgf.is_plain_rule(tagged):
        return {"RU": [tags.pop("rules")]}
    if game.rule:
        name = "9" if game.exact else game.rule.title()
        return {"RU": [name], "XU": [name]}
    if game.win_length != GOMOKU_LENGTH:
        return {"RU": [f"{'exactly ' if game.exact else ''}{game.win_length} in a row"]}
    return {"RU": ["Standard" if game.exact else "Freestyle"]}


def _result(game: Game, tags: dict[str, str]) -> str | None:
    """The value of RE: what the tag `result` says, unless the game itself shows better."""
    black = colours(game)[0]
    told = result(tags.get("result", ""), black == game.players[0] == game.first_player)
    if game.outcome is None:
        return told
    reason = _reason(game.outcome.resigned, game, tags)
    shown = f"{'B' if game.winner == black else 'W'}+{reason}" if game.winner else "0"
    # Other programs believe RE, so it never contradicts the moves, nor hides a forfeit.
    if not told or contradicts(game, {"result": told}):
        return shown
    return shown if reason in ("T", "F") and told[2:3] not in ("T", "F") else told


def _reason(loser: Player | None, game: Game, tags: dict[str, str]) -> str:
    """RE's letter for why a player gave up. A match records a forfeit as a resignation."""
    if loser is None:
        return ""
    if recorded_kind(tags, loser.name) == ForfeitKind.TIME:
        return "T"
    return "F" if tags.get("forfeit") == str(game.number_of(loser)) else "R"


def _letters(point: Point) -> str:
    return sgf.LETTERS[point.x - 1] + sgf.LETTERS[point.y - 1]


def _escaped(text: str) -> bytes:
    escaped: bytes = sgf_grammar.escape_text(text.encode())
    return escaped
