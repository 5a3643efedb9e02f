"""The first stage: the teacher plays itself, and learns from its latest games as it goes."""

import torch
from torch import Tensor

from training.games import ANSWER, CHOICES, POINTS, SIDE, Batch
from training.stage import Stage
from training.teacher import Teacher, as_answers

REUSE = 4
"""How many times a position is learned from, on average."""
WINDOW = 600
"""How many batches of positions are kept."""


def _symmetries(device: torch.device) -> Tensor:
    grid = torch.arange(POINTS, device=device).view(SIDE, SIDE)
    return torch.stack(
        [side.rot90(turns).flatten() for side in (grid, grid.T) for turns in range(4)]
    )


def self_play(teacher: Teacher, stage: Stage, size: int, device: torch.device) -> None:
    """Runs the stage with batches of `size` games, and of `size` positions."""
    batches = [Batch("selfplay", size, 3 * int(stage.elapsed) + i, device) for i in range(3)]
    kept = torch.zeros(WINDOW * size, POINTS + ANSWER, dtype=torch.int32, device=device)
    symmetries = _symmetries(device)
    # A teacher that has learned something must not be trained on a handful of games.
    warm_up = size * (60 if stage.elapsed > 10 else 4)
    positions = games = rounds = 0
    while stage.goes_on():
        rounds += 1
        for batch in batches:
            questions = batch.questions()
            if rounds % 16 == 0:
                samples, finished = batch.harvest()
                places = torch.arange(positions, positions + len(samples), device=device)
                kept[places % len(kept)] = samples
                positions, games = positions + len(samples), games + finished
            with torch.no_grad():
                batch.answer(as_answers(*teacher(questions)))
        while stage.steps * size < REUSE * (positions - warm_up) and stage.goes_on():
            # Early games are soon outgrown, so the window starts small.
            window = min(positions, len(kept), warm_up + positions // 2)
            samples = kept[
                (positions - 1 - torch.randint(window, (size,), device=device)) % len(kept)
            ]
            questions, targets = samples[:, :POINTS], samples[:, POINTS:].view(torch.float32)
            value, points, chances = torch.split(targets, [1, CHOICES, CHOICES], 1)
            policy = torch.zeros(size, POINTS, device=device).scatter_add_(
                1, points.long(), chances
            )
            turned = symmetries[torch.randint(8, (size,), device=device)]
            score = ((value[:, 0] + 1) / 2).clamp(0, 1)
            stage.learn(teacher(questions.gather(1, turned)), score, policy.gather(1, turned), 3)
        stage.report(f"{games} games, {positions} positions, {rounds * len(batches) * size} visits")
