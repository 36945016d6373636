"""What is done to the workers."""

import signal
import time
from collections import Counter
from itertools import cycle
from random import Random
from threading import Event

from django.conf import settings

from tests.support.processes import SECONDS_TO_START, Workers


def fail_in_turn(workers: Workers, random: Random, done: Event) -> Counter[str]:
    """One worker at a time, every few seconds. Says how often each thing was done."""
    names = [name for name in workers.processes if name != "beat"]
    counts: Counter[str] = Counter()
    for fault in cycle([frozen, killed, stopped]):
        if done.wait(random.uniform(1, 4)):
            break
        fault(workers, random.choice(names))
        workers.wait_until_ready()
        counts[fault.__name__] += 1
    return counts


def killed(workers: Workers, name: str) -> None:
    workers.kill(name)
    workers.start(name)


def stopped(workers: Workers, name: str) -> None:
    workers.processes[name].terminate()
    workers.processes[name].wait(SECONDS_TO_START)
    workers.start(name)


def frozen(workers: Workers, name: str) -> None:
    """For long enough to lose its matches, which it still thinks are its own when it wakes."""
    workers.processes[name].send_signal(signal.SIGSTOP)
    time.sleep(2.5 * settings.LEASE_SECONDS)
    workers.processes[name].send_signal(signal.SIGCONT)
