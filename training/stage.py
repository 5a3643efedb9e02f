"""What both stages of training have: a time to fill, optimisers, and a file to resume from."""

import time
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.student import Student
from training.teacher import Teacher

REPORT_SECONDS = 15


class Stage:
    """Trains a model for `seconds` in all, of which earlier runs may have done a part."""

    def __init__(
        self,
        model: Teacher | Student,
        rate: float,
        path: Path,
        seconds: float,
        pause_at: float,
    ) -> None:
        self._model, self._rate, self._path = model, rate, path
        self._seconds, self._pause_at = seconds, pause_at
        self._earlier, self.steps = 0.0, 0
        if path.exists():
            saved = torch.load(path, map_location="cpu")
            model.load_state_dict(saved["model"])
            self._earlier = saved["seconds"]
        hidden = model.hidden_weights()
        rest = [each for each in model.parameters() if not any(each is other for other in hidden)]
        self._optimisers = [
            torch.optim.Muon(hidden, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        ]
        self._began = self._reported = time.monotonic()
        self._losses: list[Tensor] = []

    @property
    def elapsed(self) -> float:
        """Seconds of training so far."""
        return self._earlier + time.monotonic() - self._began

    @property
    def is_finished(self) -> bool:
        """Whether the stage has had all its time."""
        return self.elapsed >= self._seconds

    def goes_on(self) -> bool:
        """False once the stage is finished or must pause."""
        return not self.is_finished and time.monotonic() < self._pause_at

    def learn(
        self, output: tuple[Tensor, Tensor], score: Tensor, policy: Tensor, weight: float
    ) -> None:
        """One step towards a score from 0 to 1, which counts `weight` times, and a policy."""
        value, logits = output
        entropy = functional.binary_cross_entropy_with_logits(score.logit(1e-6), score)
        value_loss = functional.binary_cross_entropy_with_logits(value, score) - entropy
        policy_loss = functional.kl_div(logits.log_softmax(1), policy, reduction="batchmean")
        torch.autograd.backward(weight * value_loss + policy_loss)
        nn.utils.clip_grad_norm_(self._model.parameters(), 2.0)
        self.steps += 1
        # The rate warms up, holds, and falls to almost nothing over the second half.
        rate = self._rate * min(
            self.steps / 100, 1, max(0.01, 2 - 2 * self.elapsed / self._seconds)
        )
        for optimiser in self._optimisers:
            optimiser.param_groups[0]["lr"] = rate
            optimiser.step()
            optimiser.zero_grad()
        self._losses.append(torch.stack([value_loss, policy_loss]).detach())

    def report(self, news: str) -> None:
        """Now and then, prints the mean losses and saves the model."""
        if time.monotonic() < self._reported + REPORT_SECONDS or not self._losses:
            return
        value, policy = torch.stack(self._losses).mean(0).tolist()
        losses = f"value loss {value:.4f}, policy loss {policy:.3f}"
        print(f"{self.elapsed:5.0f} s: {self.steps} steps, {losses}, {news}", flush=True)
        self._losses, self._reported = [], time.monotonic()
        self.save()

    def save(self) -> None:
        """Writes the file that a later run resumes from."""
        draft = self._path.with_suffix(".part")
        torch.save({"model": self._model.state_dict(), "seconds": self.elapsed}, draft)
        draft.replace(self._path)
