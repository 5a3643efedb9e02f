"""A record as its last position, beside its result, tags, moves, notes and variations."""

from collections.abc import Sequence

from tttlang.game.game import Game
from tttlang.game.record import Move, Record
from tttlang.game.result_tags import describe_full_result
from tttlang.render.board_svg import as_drawn
from tttlang.render.notebook.markup import aside, board, card, line, scrolling, text, verdict
from tttlang.render.report import players_line

_VARIATION = "margin:2px 0 2px 4px;padding-left:10px;border-left:2px solid #999"


def record_html(record: Record) -> str:
    game = record.game
    return card(
        board(game),
        verdict(game, f"{describe_full_result(game, record.tags)}."),
        setting(game),
        aside("\n".join(f"{key}: {value}" for key, value in record.tags.items())),
        line(record.note, "font-style:italic"),
        scrolling(_moves(record.moves)),
    )


def setting(game: Game) -> str:
    return aside(f"{game.rules}: {as_drawn(game, players_line(game))}")


def _moves(moves: Sequence[Move]) -> str:
    parts = []
    for move in moves:
        parts.append(f"{move.game.move_count}.&nbsp;<b>{move.choice.point.name}</b>&ensp;")
        if move.note:
            parts.append(f'<i dir="auto">{text(move.note)}</i><br>')
        parts += (f'<div style="{_VARIATION}">{_moves(each)}</div>' for each in move.variations)
    return "".join(parts)
