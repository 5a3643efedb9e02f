"""The teacher: a residual network too slow to search with, which learns by playing itself."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.games import CHOICES, POINTS, SIDE

PLANES = 32
WIDTH = 64
BLOCKS = 6
SENSIBLE = 1 << 2
"""The bit of a question that marks the moves to choose from."""


class Convolution(nn.Module):
    """3x3, then an optional shortcut, then ReLU. Its weight is a matrix, as Muon needs."""

    def __init__(self, inputs: int, gain: float) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(WIDTH, 9 * inputs) * gain / (9 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(WIDTH))

    def forward(self, planes: Tensor, shortcut: Tensor | None = None) -> Tensor:
        weight = self.weight.to(planes.dtype).view(WIDTH, 3, 3, -1).permute(0, 3, 1, 2)
        bias = self.bias.to(planes.dtype)
        if planes.is_cuda and not torch.is_grad_enabled():
            # One kernel in place of three, which doubles the speed of self-play.
            layout = (1, 1), (1, 1), (1, 1), 1
            if shortcut is None:
                return torch.cudnn_convolution_relu(planes, weight, bias, *layout)
            return torch.cudnn_convolution_add_relu(planes, weight, shortcut, 1, bias, *layout)
        planes = functional.conv2d(planes, weight, bias, padding=1)
        return (planes if shortcut is None else planes + shortcut).relu_()


class Teacher(nn.Module):
    """From questions to the logit of the mover's score, and a logit for each move."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = Convolution(PLANES, 1.4)
        self.firsts = nn.ModuleList(Convolution(WIDTH, 1.4) for _ in range(BLOCKS))
        self.seconds = nn.ModuleList(Convolution(WIDTH, 0.1) for _ in range(BLOCKS))
        self.summary = nn.Linear(2 * WIDTH, 128)
        self.value = nn.Linear(128, 1)
        self.policy = nn.Linear(128, WIDTH)

    def hidden_weights(self) -> list[nn.Parameter]:
        """Those that Muon trains."""
        return [each.weight for each in self.modules() if isinstance(each, Convolution)][1:]

    def forward(self, questions: Tensor) -> tuple[Tensor, Tensor]:
        kind = torch.float32
        if questions.is_cuda:
            kind = torch.bfloat16 if torch.is_grad_enabled() else torch.float16
        masks = 1 << torch.arange(8, dtype=torch.uint8, device=questions.device)
        bits = (questions.contiguous().view(torch.uint8)[..., None] & masks).bool()
        planes = self.stem(bits.to(kind).view(-1, SIDE, SIDE, PLANES).permute(0, 3, 1, 2))
        for first, second in zip(self.firsts, self.seconds, strict=True):
            planes = second(first(planes), planes)
        points = planes.permute(0, 2, 3, 1).reshape(-1, POINTS, WIDTH)
        summary = self.summary(torch.cat([points.mean(1), points.amax(1) / 4], 1).float()).relu()
        logits = (points @ (self.policy(summary) / 4).to(kind)[..., None]).squeeze(2).float()
        return self.value(summary).squeeze(1), only_sensible(logits, questions)


def only_sensible(logits: Tensor, questions: Tensor) -> Tensor:
    """The logits, with no chance left for moves that the core would not try."""
    return logits.masked_fill(questions & SENSIBLE == 0, -1e4)


def as_answers(value: Tensor, logits: Tensor) -> Tensor:
    """A network's output, laid out as `Answer` in games.h."""
    best = logits.log_softmax(1).topk(CHOICES)
    # A sensible move stays above NOT_SENSIBLE, and its odds within a float's range.
    odds = torch.where(best.values > -5e3, best.values.clamp(min=-30), best.values)
    return torch.cat([(value / 2).tanh()[:, None], best.indices.float(), odds], 1)
