"""The second stage: the student learns to answer as the teacher does, on ever new positions."""

import torch

from training.games import Batch
from training.stage import Stage
from training.student import Student
from training.teacher import Teacher, as_answers

BATCHES = 12
"""Games take turns in so many batches, so that one step's positions are unlike the last's."""


def distil(
    teacher: Teacher, student: Student, stage: Stage, size: int, device: torch.device
) -> None:
    """Runs the stage with batches of `size` positions."""
    seed = (1 << 24) + BATCHES * int(stage.elapsed)
    batches = [Batch("walks", size, seed + i, device) for i in range(BATCHES)]
    while stage.goes_on():
        batch = batches[stage.steps % BATCHES]
        questions = batch.questions()
        with torch.no_grad():
            value, logits = teacher(questions)
            batch.answer(as_answers(value, logits))
        stage.learn(student(questions), value.sigmoid(), logits.softmax(1), 6)
        stage.report(f"{stage.steps * size} positions")
