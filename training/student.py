"""The student: the network that the core runs. network.h describes it, and has the same sizes."""

import struct
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.games import POINTS, SIDE
from training.teacher import only_sensible

REACH = 4
EMPTY_SIDE = (0, 1, 4, 13, 40, 121)
SIDE_CODES = EMPTY_SIDE[-1]
LINE_CODES = 3 * SIDE_CODES**2
EDGE = 3
VIEWS = 6
FIRST, SECOND = 128, 96
VALUE, POLICY = 96, 32
ROW = VALUE + POLICY
HIDDEN = 32
UNIT = 32
"""A table's entry for 1.0."""
POOL_SCALE = 1 / 8
DIRECTIONS = ((1, 0), (0, 1), (1, 1), (-1, 1))
MAGIC = b"tttnet1\n"


def _digits(code: int) -> list[int]:
    length = max(n for n in range(REACH + 1) if EMPTY_SIDE[n] <= code)
    return [(code - EMPTY_SIDE[length]) // 3**i % 3 if i < length else EDGE for i in range(REACH)]


def _line_coding() -> tuple[Tensor, Tensor]:
    """The codes of an empty board's lines, and what a stone on each point adds to them."""
    empty = torch.zeros(POINTS, 4, dtype=torch.float64)
    added = torch.zeros(POINTS, POINTS, 4, dtype=torch.float64)
    for point in range(POINTS):
        added[point, point] = SIDE_CODES
        for direction, (dx, dy) in enumerate(DIRECTIONS):
            for sign, scale in ((-1, 3 * SIDE_CODES), (1, 1)):
                for step in range(REACH):
                    x = point % SIDE + sign * dx * (step + 1)
                    y = point // SIDE + sign * dy * (step + 1)
                    if 0 <= x < SIDE and 0 <= y < SIDE:
                        added[y * SIDE + x, point, direction] = scale * 3**step
                        empty[point, direction] += scale * 3**step
    return empty.flatten(), added.flatten(1)


def _rounded(values: Tensor, unit: int, most: int) -> Tensor:
    """As the core will store them, with the gradient of the unrounded values."""
    values = values.clamp(-most / unit, most / unit)
    return values + ((values * unit).round() / unit - values).detach()


class Student(nn.Module):
    """From questions to the logit of the mover's score, and a logit for each move."""

    sides: Tensor
    pairs: Tensor
    row_of: Tensor
    empty: Tensor
    added: Tensor
    rings: Tensor

    def __init__(self) -> None:
        super().__init__()
        # The order of these is the order of the weights file.
        self.cells = nn.Parameter(torch.randn(2, REACH * 4, FIRST) * 0.3)
        self.centres = nn.Parameter((torch.randn(3, FIRST) * 0.3).repeat(VIEWS, 1, 1))
        self.neighbours = nn.Parameter(
            torch.tensor([[0.7], [0.0], [0.0]]) + torch.randn(3, POLICY) * 0.1
        )
        self.neighbour_bias = nn.Parameter(torch.zeros(POLICY))
        self.second = nn.Linear(FIRST, SECOND)
        self.rows = nn.Linear(SECOND, 2 * ROW)
        self.summary = nn.Linear(VALUE, HIDDEN)
        self.hidden = nn.Linear(HIDDEN, HIDDEN)
        self.value = nn.Linear(HIDDEN, 1)
        self.policy = nn.Linear(HIDDEN, POLICY)

        digits = torch.tensor([_digits(code) for code in range(SIDE_CODES)])
        # A line and its mirror image share a row.
        pairs = torch.triu_indices(SIDE_CODES, SIDE_CODES)
        pair_of = torch.zeros(SIDE_CODES, SIDE_CODES, dtype=torch.long)
        pair_of[pairs[0], pairs[1]] = pair_of[pairs[1], pairs[0]] = torch.arange(pairs.shape[1])
        empty, added = _line_coding()
        for name, tensor in {
            "sides": functional.one_hot(digits).flatten(1).float(),
            "pairs": functional.one_hot(pairs).float(),
            "row_of": (pair_of[:, None, :] + torch.arange(3)[:, None] * pairs.shape[1]).flatten(),
            "empty": empty,
            "added": added,
            "rings": torch.tensor([[2, 1, 2], [1, 0, 1], [2, 1, 2]]),
        }.items():
            self.register_buffer(name, tensor, persistent=False)

    def hidden_weights(self) -> list[Tensor]:
        """Those that Muon trains."""
        return [each.weight for each in (self.second, self.rows, self.summary, self.hidden)]

    def table(self) -> Tensor:
        """A row for each view, line and kind of direction."""
        before, after = self.sides @ self.cells
        low, high = self.pairs
        centres = self.centres[:, :, None]
        first = (low @ before + high @ after + centres).relu()
        first = first + (high @ before + low @ after + centres).relu()
        return _rounded(self.rows(self.second(first).relu()) / 2, UNIT, 63).view(-1, ROW)

    def forward(self, questions: Tensor) -> tuple[Tensor, Tensor]:
        device, count = questions.device, len(questions)
        rule = questions[:, 0] >> 5 & 15
        # Freestyle, exact, caro, exact caro, renju as Black, renju as White.
        views = torch.where(rule == 8, 5, rule).long()
        # Each view's empty board goes last, since the core pools the difference from it.
        all_views = torch.cat([views, torch.arange(VIEWS, device=device)])
        stones = functional.pad((questions & 3).double(), (0, 0, 0, VIEWS))
        lines = self.row_of[(stones @ self.added + self.empty).long()].view(-1, POINTS, 4)
        table = self.table()
        is_diagonal = torch.arange(4, device=device) // 2
        rows = 2 * lines + is_diagonal + all_views[:, None, None] * (len(table) // VIEWS)
        points = functional.embedding_bag(rows.view(-1, 4).int(), table, mode="sum")
        points = functional.hardtanh(points, 0, 127 / UNIT).view(-1, POINTS, ROW)
        for_value, for_policy = torch.split(points, [VALUE, POLICY], 2)

        pooled, empty = torch.split(for_value.sum(1), [count, VIEWS])
        empty = (functional.one_hot(views, VIEWS)[..., None] * empty).sum(1)
        summary = self.summary((pooled - empty) * POOL_SCALE).relu()
        value = self.value(self.hidden(summary).relu()).squeeze(1)

        kernel = _rounded(self.neighbours, 16, 24).T[:, None, self.rings]
        planes = for_policy[:count].reshape(count, SIDE, SIDE, POLICY).permute(0, 3, 1, 2)
        bias = _rounded(self.neighbour_bias, 16 * UNIT, 4000)
        planes = functional.conv2d(planes, kernel, bias, padding=1, groups=POLICY).relu()
        features = planes.permute(0, 2, 3, 1).reshape(count, POINTS, POLICY)
        logits = (features @ self.policy(summary).clamp(-7.9, 7.9)[..., None]).squeeze(2)
        return value, only_sensible(logits, questions)

    def export(self, path: Path) -> None:
        """Writes the weights as little-endian floats. A matrix has a row for each input."""
        parts = [
            (tensor.T if name.endswith(".weight") else tensor).flatten()
            for name, tensor in self.named_parameters()
        ]
        numbers = torch.cat(parts).tolist()
        draft = path.with_suffix(".part")
        draft.write_bytes(MAGIC + struct.pack(f"<{len(numbers)}f", *numbers))
        draft.replace(path)
