"""Makes master's weights from nothing: python -m training FOLDER"""

import argparse
import math
import time
from pathlib import Path

import torch

from training.distil import distil
from training.games import PACKAGE
from training.selfplay import self_play
from training.stage import Stage
from training.student import Student
from training.teacher import Teacher


def main() -> None:
    """Runs both stages, or what is left of them."""
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="keeps the work so far; run again to go on from it")
    add("--teacher", type=float, default=290, metavar="SECONDS", help="of self-play")
    add(
        "--student", type=float, default=230, metavar="SECONDS", help="of learning from the teacher"
    )
    add("--pause-after", type=float, default=math.inf, metavar="SECONDS", help="of this run")
    add("--batch", type=int, help="positions a step: 4096 with a GPU, and 128 without")
    add("--out", type=Path, default=PACKAGE / "weights.bin", help="the weights file to write")
    options = parser.parse_args()

    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    size = options.batch or (4096 if device.type == "cuda" else 128)
    pause_at = time.monotonic() + options.pause_after
    torch.manual_seed(0)
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    options.folder.mkdir(parents=True, exist_ok=True)

    teacher = Teacher().to(device)
    path = options.folder / "teacher.pt"
    stage = Stage(teacher, 2e-3, path, options.teacher, pause_at)
    if not stage.is_finished:
        self_play(teacher, stage, size, device)
        stage.save()
    if not stage.is_finished:
        return

    student = Student().to(device)
    path = options.folder / "student.pt"
    stage = Stage(student, 4e-3, path, options.student, pause_at)
    if not stage.is_finished:
        distil(teacher, student, stage, size, device)
        stage.save()
    if stage.is_finished:
        student.export(options.out)
        print(f"wrote {options.out}")


if __name__ == "__main__":
    main()
