"""Reads SGF, with the oddities of real gomoku files."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import BinaryIO, NamedTuple

from tttlang.formats.options import ReadOptions
from tttlang.formats.sgf import little_golem
from tttlang.formats.sgf import properties as sgf
from tttlang.formats.sgf.split_games import GameText, game_texts
from tttlang.formats.sgf.values import seconds
from tttlang.formats.sgf.variations import Brackets
from tttlang.formats.transcripts.rule_names import named_rule, take_rule
from tttlang.formats.transcripts.stated_variant import take_variant
from tttlang.formats.transcripts.transcript import (
    BadRecord,
    Locator,
    Place,
    Stone,
    TooLarge,
    Transcript,
    TranscriptBranch,
)
from tttlang.game.rules import GOMOKU_BOARD
from tttlang.interpreter.interpreter import MAX_TAGS
from tttlang.textio.characters import PLAIN_SPACES

_INSIDE = r"[^\\\]]*+(?:\\.[^\\\]]*+)*+"
_BRACKETED = re.compile(rf"\[({_INSIDE})\]", re.S)
# Most of a file is nodes with nothing but a move, so a whole run of those is one token.
_TOKEN = re.compile(
    r"[\s\ufeff]*+(?:(?P<moves>(?:;\s*+[BW]\[(?!tt)[a-z][a-z]\]\s*+(?!\[))++)|(?P<mark>[();])"
    rf"|(?P<property>(?P<name>[A-Za-z0-9]++)(?:\s*+\[{_INSIDE}\])++)|(?P<stray>\S))",
    re.S,
)
_MOVE = re.compile(r"[BW]\[..\]")
_NUMBERS = bytes.maketrans(sgf.LETTERS[:26].encode(), bytes(range(1, 27)))
_BLACK_IS = {1: bytes.maketrans(b"BW", b"\1\2"), 2: bytes.maketrans(b"BW", b"\2\1")}
_ESCAPE = re.compile(r"\\(?:\n|(.))")
_COMPOSED = re.compile(r"((?:[^\\:]|\\.)*+):?(.*)", re.S)

_SETUP = {"AB": "B", "AW": "W", "AE": None}
_READ = {"GM", "SZ", "RU", "PB", "PW", "PL", "XS", "XR", "XT", "XB", "XD", "XU", "XV", *sgf.TAGS}
_NEED_NO_KEEPING = ("FF", "CA", "AP", "ST")
# Real gomoku files also claim game type 1 (go) or 5.
_GAME_TYPES = ("4", "1", "5", "")
# On a board up to this size, FF[4] lets tt stand for a pass.
_MOST_WITHOUT_TT = 19


def read(stream: BinaryIO, options: ReadOptions) -> Iterator[Transcript]:
    """Read the games of an SGF file, one at a time."""
    return (
        _GameReader(source, options).transcript() for source in game_texts(stream, options.encoding)
    )


class _HeldValue(NamedTuple):
    """A property's text, and where it is written."""

    text: str
    where: Locator


class _GameReader:
    """Reads the text of one game into a transcript, token by token."""

    def __init__(self, source: GameText, options: ReadOptions) -> None:
        self._source, self._options = source, options
        self._game = Transcript(source.place(0, 1), warnings=source.warnings)
        self._brackets = Brackets(self._game)
        self._black = 1
        self._is_little_golems = False
        self._span = (0, 1)
        """Where the present token begins and ends in the text."""
        self._stones: dict[tuple[int, int], tuple[str, Place]] = {}
        self._held: dict[str, _HeldValue] = {}
        """The properties that are settled only at the end, because their order is free."""
        self._variant: list[str] = []
        self._variant_place = self._game.place
        self._own_tags: dict[str, _HeldValue] = {}
        """The tags of XT, which are set last, so that they outrank the standard properties."""

    def transcript(self) -> Transcript:
        try:
            self._read()
        except TooLarge as error:
            self._game.fault = error.at(self._place()).diagnostic
        except BadRecord as error:
            self._game.fault = error.diagnostic
        self._settle()
        return self._game

    def _place(self) -> Place:
        return self._source.place(*self._span)

    def _locator(self) -> Locator:
        return partial(self._source.place, *self._span)

    def _read(self) -> None:
        brackets, expects_node, nodes = self._brackets, True, 0
        for token in _TOKEN.finditer(self._source.text, 1):
            kind = token.lastgroup or ""
            self._span, text = token.span(kind), token[kind]
            if not brackets.depth:
                help = "the game's text may be in another encoding than it was read in"
                raise BadRecord(self._place(), "this follows the game's closing )", help)
            if expects_node and text[0] != ";":
                raise BadRecord(self._place(), "this is not SGF: a ; must follow (")
            expects_node = text == "("
            if kind == "property":
                if nodes == 1:
                    brackets.end_node()  # Some files have all their moves in the root, after its C.
                self._take_property(_property_name(token["name"]), text)
            elif kind == "stray":
                raise self._stray()
            elif text == "(":
                brackets.open()
            elif text == ")":
                brackets.close()
            else:
                nodes += 1 if kind == "mark" else 2
                brackets.end_node()
                if kind == "moves" and (branch := brackets.branch_for_move()):
                    self._take_moves(branch, text)
        if brackets.depth:
            help = f"the game that opens on line {self._game.place.number} has no closing )"
            raise BadRecord(self._place(), "the file is cut off after this", help)

    def _stray(self) -> BadRecord:
        """The error for a character that begins no token."""
        rest = self._source.text[self._span[0] :]
        if re.fullmatch(rf"(?s)\w*\s*(\[{_INSIDE}\\?)?", rest):
            return BadRecord(self._place(), "the file is cut off here, or is not SGF")
        if rest[0] == "[":
            return BadRecord(self._place(), "this value belongs to no property")
        follow = ": a [value] must follow" if rest[0].isalnum() else ""
        return BadRecord(self._place(), f"this is not SGF{follow}")

    def _take_moves(self, branch: TranscriptBranch, text: str) -> None:
        """Add a whole run of nodes that hold nothing but a move."""
        # With the spaces gone, each move is six characters, as in ;B[hh]
        moves = "".join(text.split()).encode()
        numbers = moves.translate(_NUMBERS)
        players = moves[1::6].translate(_BLACK_IS[self._black])
        points = zip(numbers[3::6], numbers[4::6], strict=True)
        first = len(branch.moves) + 1
        branch.extend(players, points, self._places_of_moves(*self._span))
        self._brackets.give_waiting_comments_to(first)

    def _places_of_moves(self, start: int, end: int) -> Iterator[Place]:
        for move in _MOVE.finditer(self._source.text, start, end):
            yield self._source.place(*move.span())

    def _take_property(self, name: str, text: str) -> None:
        for raw in _BRACKETED.findall(text):
            branch = self._brackets.branch
            if name == "C":
                where = self._locator()
                self._brackets.add_comment(self._game.as_note(_unescaped(raw), where), where)
            elif (not branch or branch.depth) and _is_name_or_tag(name, raw):
                if branch:
                    self._game.omitted.add("other SGF properties")
                message = f"{name} is left out: names and tags are read only from the main line"
                self._game.warn(self._locator(), "bad-variation", message)
            elif not branch:
                return
            elif name in ("B", "W"):
                self._take_move(branch, name, raw)
            elif name in _SETUP:
                self._take_stones(branch, name, raw.strip())
            elif name in _READ and not branch.depth:
                self._take_game_property(name, raw)
            elif name not in _NEED_NO_KEEPING:
                self._game.omitted.add("other SGF properties")

    def _take_move(self, branch: TranscriptBranch, colour: str, raw: str) -> None:
        player, letters = self._player(colour), raw.strip()
        if letters.lower() == "resign":
            if not branch.depth:
                self._game.tags.setdefault("result", "W+R" if colour == "B" else "B+R")
            self._brackets.add_pass(self._place())
        elif not letters or (letters.lower() == "tt" and self._longest_side() <= _MOST_WITHOUT_TT):
            # A program whose colours must alternate puts a pass between the choices of one turn.
            # If this one gives up a real turn, the next move is refused as out of turn.
            if not (self._is_variant() and branch.players[-1:] == [3 - player]):
                self._brackets.add_pass(self._place())
        elif self._brackets.branch_for_move():
            if letters.lower() == little_golem.FIRST_MOVE and not self._game.main_line.moves:
                self._is_little_golems = True
            if self._is_little_golems:
                self._take_turn(branch, player, raw)
            else:
                branch.extend([player], [self._point(letters)], [self._place()])

    def _take_turn(self, branch: TranscriptBranch, player: int, raw: str) -> None:
        """Add a turn as Little Golem writes it."""
        if not (stones := list(little_golem.stones(raw))):
            help = "a turn of Connect6 is two cells, as in W[h9i11]"
            raise BadRecord(self._place(), "this is not a turn", help)
        at = self._source.text.index(raw, self._span[0])
        places = (self._source.place(at + start, at + end) for _, (start, end) in stones)
        branch.extend([player] * len(stones), [point for point, _ in stones], places)

    def _longest_side(self) -> int:
        if self._game.size:
            return max(self._game.size)
        board = self._options.board or GOMOKU_BOARD
        return max(board.width, board.height)

    def _is_variant(self) -> bool:
        named = named_rule(self._held["RU"].text) if "RU" in self._held else None
        return bool(self._variant or (named or self._options).added)

    def _take_stones(self, branch: TranscriptBranch, name: str, letters: str) -> None:
        if not letters:
            return
        if branch.depth:
            self._brackets.pass_over("what follows set-up stones in a variation")
            return
        if branch.moves:
            message = f"{name} changes the board after play has begun"
            raise BadRecord(self._place(), message, "stones can be set only before the first move")
        # aa:cb stands for all the points of that rectangle.
        first, _, last = letters.partition(":")
        corners = zip(self._point(first.strip()), self._point(last.strip() or first), strict=True)
        columns, rows = (range(min(ends), max(ends) + 1) for ends in corners)
        colour, place = _SETUP[name], self._place()
        for point in product(columns, rows):
            if colour:
                self._stones[point] = colour, place
            else:
                self._stones.pop(point, None)

    def _take_game_property(self, name: str, raw: str) -> None:
        """Take a property that is about the whole game, such as its size or a tag."""
        game, value = self._game, _simple_text(raw)
        word = value.strip()
        if name == "GM":
            if word not in _GAME_TYPES:
                message = "this is a record of another game"
                raise BadRecord(self._place(), message, "gomoku is GM[4]")
        elif name == "SZ":
            if size := re.fullmatch(r"([0-9]{1,9})(?:\s*:\s*([0-9]{1,9}))?", word):
                game.size = int(size[1]), int(size[2] or size[1])
            elif word:
                help = "write SZ[15], or SZ[width:height]"
                raise BadRecord(self._place(), "this is not a size", help)
        elif name == "XS":
            if len(game.signs) < 2:
                game.signs[len(game.signs) + 1] = value
        elif name == "XB":
            self._black = 2 if word == "2" else 1
        elif name == "XV":
            self._variant_place = self._variant_place if self._variant else self._place()
            self._variant.append(value)
        elif name == "XT":
            if len(self._own_tags) > MAX_TAGS:
                message = f"this tag is left out: a game has at most {MAX_TAGS:,} tags"
                game.warn(self._locator(), "too-large", message)
            elif parts := _COMPOSED.match(raw):
                self._hold(self._own_tags, _simple_text(parts[1]), _simple_text(parts[2]))
        elif name not in sgf.TAGS:
            self._hold(self._held, name, value)
        elif _is_name_or_tag(name, raw):
            game.set_tag(sgf.TAGS[name], word if "\n" in raw else value, self._locator())

    def _hold(self, held: dict[str, _HeldValue], key: str, text: str) -> None:
        """Keep a value until the game's end, with a warning if it replaces a name or a tag."""
        where = self._locator()
        if key in held and (held is self._own_tags or key in ("PB", "PW", "RU")):
            self._game.warn_if_replaced("this property", held[key].text, text, where)
        held[key] = _HeldValue(text, where)

    def _settle(self) -> None:
        """Put into the transcript what could not be judged until the whole game was read."""
        game, words = self._game, {name: value.text for name, value in self._held.items()}
        for colour in "BW":
            if player_name := self._held.get(f"P{colour}"):
                game.set_name(self._player(colour), *player_name)
        stones = self._stones.items()
        game.position = [Stone(self._player(colour), at, place) for at, (colour, place) in stones]
        named = {"B": "B", "1": "B", "W": "W", "2": "W"}.get(words.get("PL", "").strip().upper())
        game.first_player = (
            next(iter(game.main_line.players), named and self._player(named)) or None
        )
        game.resigned = {"1": 1, "2": 2}.get(words.get("XR", "").strip())
        if "XD" in words and game.tags.get("result") == words["XD"]:
            del game.tags["result"]
        if self._variant or words.get("RU", "").startswith(sgf.VARIANT):
            self._settle_variant(self._held.get("RU"))
        elif "RU" in words:
            self._settle_rule(self._held["RU"], is_tag=words["RU"] != words.get("XU"))
        if self._is_little_golems and not game.stated:
            little_golem.finish(game)
        if "date" in self._own_tags and "date" in game.tags:
            game.tags["date"] = ""  # Our own DT is the same date in ISO form, and so is no loss.
        if (time := self._own_tags.get("time")) and seconds(time.text) == game.tags.get("time", ""):
            game.tags["time"] = ""  # Likewise our own TM, which is the same time in seconds.
        for key, value in self._own_tags.items():
            game.set_tag(key, *value)

    def _settle_variant(self, rule: _HeldValue | None) -> None:
        """Take the rules from XV. RU is then only words, and a tag if they are not our own."""
        game = self._game
        if rule and not rule.text.startswith(sgf.VARIANT):
            game.set_tag("rules", *rule)
        game.player_count = 2
        try:
            if self._variant:
                take_variant(game, self._variant, self._variant_place)
            elif not self._options.added:
                message = "this game is a variant, but the XV that held its rules is missing"
                help = "a program may have dropped it; give the variant in order to read the game"
                raise BadRecord(game.place, message, help)
        except BadRecord as error:
            # Without their rules the moves mean nothing.
            game.fault, game.main_line = game.fault or error.diagnostic, TranscriptBranch()

    def _settle_rule(self, rule: _HeldValue, is_tag: bool) -> None:
        game = self._game
        take_rule(game, *rule)
        if is_tag and not sgf.is_plain_rule(rule.text):
            game.set_tag("rules", *rule)
        is_renju = game.stated and game.stated.rule == "renju"
        if is_renju and not game.position and (game.first_player or 1) != self._black:
            game.stated = None
            message = "White begins, so this game is read without the renju rule"
            game.warnings.append(game.place.warning("white-begins", message))

    def _player(self, colour: str) -> int:
        return self._black if colour == "B" else 3 - self._black

    def _point(self, letters: str) -> tuple[int, int]:
        if len(letters) != 2 or not all(letter in sgf.LETTERS for letter in letters):
            help = "a point is two letters, as in B[hh]"
            raise BadRecord(self._place(), "this is not a point", help)
        if max(self._game.size or (0,)) <= 26:
            letters = letters.lower()
        return sgf.LETTERS.index(letters[0]) + 1, sgf.LETTERS.index(letters[1]) + 1


def _is_name_or_tag(name: str, raw: str) -> bool:
    # A number in TE is the standard's mark for a good move, and not why the game ended.
    is_move_mark = name == "TE" and _simple_text(raw).strip().isdigit()
    return (name in sgf.TAGS or name in ("PB", "PW", "XT")) and not is_move_mark


def _property_name(word: str) -> str:
    # Old versions of the format pad names with small letters: AddBlack is AB.
    return word.upper() if word.isupper() or len(word) <= 2 else re.sub("[a-z]", "", word)


def _unescaped(raw: str) -> str:
    """Undo escapes: a backslash keeps the next character, but takes a line break away."""
    return _ESCAPE.sub(lambda found: found[1] or "", raw) if "\\" in raw else raw


def _simple_text(raw: str) -> str:
    return _unescaped(raw).replace("\n", " ").translate(PLAIN_SPACES)
