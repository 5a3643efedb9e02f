"""Events as terminal text: the report of `ttt run`."""

from collections.abc import Mapping

from tttlang.game import Game, Move, Record
from tttlang.game.describe import describe_solution
from tttlang.game.result_tags import describe_ending, describe_recorded_result
from tttlang.game.row_numbers import cell_name
from tttlang.interpreter import events
from tttlang.render.board_text import board_text, deciding_cells_meaning
from tttlang.render.colour import seat_style
from tttlang.textio.display import Paint, counted, plain, printable


def heading(source: str, number: int, game: Game, paint: Paint = plain) -> str:
    """The two lines above a game: its file, number and rules, and then its players."""
    title = paint(f"{printable(source)}, game {number}: {game.rules}", "bold")
    return f"{title}\n{players_line(game, paint)}"


def title_line(game: Game, paint: Paint) -> str:
    """A game's rules and players, on one line."""
    return f"{paint(str(game.rules), 'bold')}: {players_line(game, paint)}"


def players_line(game: Game, paint: Paint = plain) -> str:
    """The players' names, each with its sign."""
    return ", ".join(
        f"{player.name} ({paint(player.sign, seat_style(seat))})"
        for seat, player in enumerate(game.players)
    )


def describe_move(game: Game) -> str:
    """Say which move led to a position and what it lifted, or that it is the start."""
    choice = game.last_choice
    if choice is None:
        return "The starting position" if game.position else "The empty board"
    lifts = f" and {describe_lifted(game)}" if game.lifted else ""
    cell = cell_name(choice.point, game.board)
    return f"Move {game.move_count}: {choice.player} takes {cell}{lifts}"


def describe_lifted(game: Game) -> str:
    """Say which stones the last move lifted, as in "lifts b1, c1"."""
    return f"lifts {', '.join(cell_name(point, game.board) for point in game.lifted)}"


def result_text(game: Game, tags: Mapping[str, str], paint: Paint = plain) -> str:
    """The lines below a game's last board: its result and its tags."""
    lines = [paint(f"{describe_ending(game, tags)}.", "bold")]
    if game.outcome and game.outcome.line:
        lines.insert(0, paint(f"[ ] last move, ( ) {deciding_cells_meaning(game)}", "dim"))
    if recorded := describe_recorded_result(game, tags):
        lines.append(paint(f"{recorded}.", "bold"))
    lines += [f"{paint(f'{key}:', 'dim')} {value}" for key, value in tags.items()]
    return "\n".join(lines)


def describe_advice(event: events.Hinted | events.Solved) -> str:
    """Say what HINT or SOLVE found."""
    if isinstance(event, events.Solved):
        return describe_solution(event.game, event.winner, event.best)
    return f"Hint for {event.game.to_move}: {cell_name(event.point, event.game.board)}."


def describe_variation(event: events.VariationOpened | events.VariationClosed) -> str:
    """Say that a variation begins or ends, and at which move."""
    if isinstance(event, events.VariationOpened):
        return f"A variation, in place of move {event.game.move_count + 1}"
    return f"The variation ends. Back to move {event.game.move_count}"


def describe_alternatives(variations: tuple[tuple[Move, ...], ...]) -> str:
    """Name the first move of each variation, or return "" if there are none."""
    cells = [cell_name(first.choice.point, first.game.board) for first, *_ in variations[:8]]
    return f"Instead: {', '.join(cells)}{', …' * (len(variations) > 8)}" if cells else ""


def describe_abandoned(game: Game, in_variation: bool) -> str:
    """Say how far a game had come when an error ended it."""
    where = " in a variation" if in_variation else ""
    return f"Abandoned at an error{where}, after {counted(game.move_count, 'move')}."


def note_text(note: str, paint: Paint = plain) -> str:
    """A note, with a bar before each of its lines."""
    return "\n".join(f"{paint('|', 'dim')} {printable(line)}".rstrip() for line in note.split("\n"))


def event_text(source: str, event: events.Event, paint: Paint, trace: bool) -> str | None:
    """What `ttt run` prints for an event, if anything. With `trace`, that is every move."""
    match event:
        case events.Moved(game) if trace:
            return f"{describe_move(game)}\n{board_text(game, paint)}\n"
        case events.Undone(game) if trace:
            return f"Back to {counted(game.move_count, 'move')}\n{board_text(game, paint)}\n"
        case events.VariationOpened() | events.VariationClosed() if trace:
            return f"{describe_variation(event)}\n{board_text(event.game, paint)}\n"
        case events.Noted(text) if trace:
            return f"{note_text(text, paint)}\n"
        case events.Started(game, number):
            return f"{heading(source, number, game, paint)}\n"
        case events.Shown(game):
            return f"{board_text(game, paint)}\n"
        case events.Hinted() | events.Solved():
            return f"{describe_advice(event)}\n"
        case events.Closed(record):
            game = record.game
            board = "" if trace and game.move_count else f"{board_text(game, paint)}\n\n"
            return f"{board}{result_text(game, record.tags, paint)}\n"
        case events.Abandoned(_, Record(game=game), variation):
            game = variation or game
            note = describe_abandoned(game, bool(variation))
            return f"{board_text(game, paint)}\n\n{paint(note, 'bold')}\n"
    return None
