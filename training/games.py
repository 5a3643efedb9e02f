"""Many games at once, played by the C files beside this one, which ask the teacher in batches."""

import ctypes
import os
import subprocess
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path

import torch
from torch import Tensor

SIDE = 15
POINTS = SIDE * SIDE
CHOICES = 32
ANSWER = 1 + 2 * CHOICES
LONGEST_GAME = 150
HERE = Path(__file__).parent
PACKAGE = HERE.parent / "tttlang" / "engine" / "gomoku"
THREADS = max(1, (os.cpu_count() or 1) - 2)

_pool = ThreadPoolExecutor(THREADS)


@cache
def _library() -> ctypes.CDLL:
    core = PACKAGE / "c"
    sources = [
        *HERE.glob("*.c"),
        *(core / f"{name}.c" for name in ("shapes", "board", "moves", "fours")),
    ]
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder, "games.so")
        flags = ["-O3", "-shared", "-fPIC", f"-I{core}", "-o", str(built)]
        subprocess.run([os.environ.get("CC", "cc"), *flags, *sources, "-lm"], check=True)
        library = ctypes.CDLL(str(built))
    library.selfplay_new.restype = library.walks_new.restype = ctypes.c_void_p
    library.games_prepare()
    return library


def _address(tensor: Tensor) -> ctypes.c_void_p:
    return ctypes.c_void_p(tensor.data_ptr())


class Harvest(ctypes.Structure):
    """Where self-play leaves the positions of finished games."""

    _fields_ = (
        ("count", ctypes.c_int),
        ("games", ctypes.c_int),
        ("capacity", ctypes.c_int),
        ("samples", ctypes.c_void_p),
    )


class Batch:
    """Games that step together. While they think, the device is free for another batch."""

    def __init__(self, kind: str, count: int, seed: int, device: torch.device) -> None:
        self._device = device
        self._is_gpu = device.type == "cuda"
        self._step = getattr(_library(), f"{kind}_step")
        games = getattr(_library(), f"{kind}_new")(count, ctypes.c_uint64(seed << 32))
        if not games:
            raise MemoryError
        self._games = ctypes.c_void_p(games)
        self._questions = torch.zeros(count, POINTS, dtype=torch.int32, pin_memory=self._is_gpu)
        self._answers = torch.zeros(count, ANSWER, pin_memory=self._is_gpu)
        self._samples = torch.empty(count * LONGEST_GAME // 4, POINTS + ANSWER, dtype=torch.int32)
        self._harvest = Harvest(0, 0, len(self._samples), _address(self._samples))
        self._jobs: list[Future[None]] = []
        self.answer(self._answers.clone())

    def questions(self) -> Tensor:
        """The position that each game wants judged."""
        for job in self._jobs:
            job.result()
        return self._questions.to(self._device, non_blocking=True, copy=True)

    def harvest(self) -> tuple[Tensor, int]:
        """New samples and how many games made them. Call it between `questions` and `answer`."""
        count, games = min(self._harvest.count, len(self._samples)), self._harvest.games
        self._harvest.count = self._harvest.games = 0
        return self._samples[:count].to(self._device, copy=True), games

    def answer(self, answers: Tensor) -> None:
        """Lets the games go on, in the background."""
        self._answers.copy_(answers, non_blocking=True)
        copied = torch.cuda.current_stream().record_event() if self._is_gpu else None
        buffers = _address(self._answers), _address(self._questions), ctypes.byref(self._harvest)

        def step(first: int, last: int) -> None:
            if copied:
                copied.synchronize()
            self._step(self._games, first, last, *buffers)

        count = len(self._answers)
        self._jobs = [
            _pool.submit(step, count * part // THREADS, count * (part + 1) // THREADS)
            for part in range(THREADS)
        ]
