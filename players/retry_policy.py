"""Waiting out a model that is busy or down."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from players.model import (
    Call,
    Model,
    ModelBusy,
    ModelUnavailable,
    Prompt,
    Reply,
    failed_call,
)


@dataclass(frozen=True, slots=True)
class RetryPolicy:
    """How long to keep trying for one reply, and how long to wait between tries, in seconds."""

    deadline: float = 180
    first_wait: float = 0.5
    longest_wait: float = 10

    def wait(self, failures: int) -> float:
        """Return the next wait, jittered so that refused matches do not all come back together."""
        doubled = self.first_wait * 2.0 ** min(failures, 30)
        return min(doubled, self.longest_wait) * random.uniform(0.5, 1)

    def reply(
        self, model: Model, prompt: Prompt, failed: list[Call], admit: Callable[[], None]
    ) -> tuple[Reply, float]:
        """Return the reply and the seconds that it took. Requests that fail are added to `failed`.

        `admit` returns when a request may go. That wait is ours, so it moves the deadline.
        """
        give_up_at = time.monotonic() + self.deadline
        failures = 0
        while True:
            queued = time.monotonic()
            admit()
            started = time.monotonic()
            give_up_at += started - queued
            try:
                return model.reply(prompt), time.monotonic() - started
            except (ModelBusy, ModelUnavailable) as error:
                failed.append(failed_call(prompt, error, time.monotonic() - started))
                if isinstance(error, ModelUnavailable):
                    raise
                left = give_up_at - time.monotonic()
                if error.retry_after >= left:
                    cause = f"The model stayed busy or down ({error})."
                    raise ModelUnavailable(cause, error.provider_message) from None
                time.sleep(min(max(error.retry_after, self.wait(failures)), left))
                failures += 1
