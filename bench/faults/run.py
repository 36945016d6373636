"""The run, and what it prints."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from threading import Event

from accounts.models import Coach, Plan
from bench.faults.checks import CHECKS, errors_logged, record_endings
from bench.faults.coaches import LINE, Coaches
from bench.faults.workers import fail_in_turn
from bench.speed.deployment import Deployment
from competitions.ladder.settling import settle, unsettled
from matches.models import Match
from tests.support.processes import wait_for

MODEL_SECONDS = 0.5
SECONDS_TO_FINISH = 600


def run(site: Deployment, matches: int, seed: int) -> bool:
    Plan.objects.update(matches_a_day=100 * matches)
    record_endings()
    site.model.say(LINE)
    coaches, done, started = Coaches(site, Random(seed)), Event(), time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        faults = pool.submit(fail_in_turn, site.workers, Random(seed), done)
        try:
            while len(coaches.starts) < matches and not faults.done():
                site.model.answer_in(MODEL_SECONDS)
                coaches.take_a_turn()
            # What never ends is for the checks to report.
            with suppress(AssertionError):
                wait_for(_nothing_is_left, SECONDS_TO_FINISH, pause=1)
        finally:
            done.set()

    ended = Counter(Match.objects.values_list("kind", "status"))
    print(f"{len(coaches.starts)} matches in {time.monotonic() - started:.0f} s:", dict(ended))
    print("workers:", dict(faults.result()))
    print(f"accounts deleted: {len(coaches.left)}")
    print("errors in the workers' logs:", dict(Counter(errors_logged(site.workers.log_lines()))))
    print("settlements left to the sweep:", _settle_the_rest())
    found = {check: list(check.faults(coaches)) for check in CHECKS}
    is_sound = not any(found.values())
    for check, listed in found.items():
        check.damage(coaches)
        can_fail = len(list(check.faults(coaches))) > len(listed)
        is_sound &= can_fail
        proof = "It found" if can_fail else "IT MISSED"
        print(f"{check.title}: {len(listed)} faults. {proof} the damage done to test it.")
        for fault in listed[:10]:
            print(f"  {fault}")
    return is_sound


def _nothing_is_left() -> bool:
    running = Match.objects.running()
    return not (running.exists() or Coach.objects.exclude(closed_at=None).exists())


def _settle_the_rest() -> int:
    """A killed worker takes a few with it, and their sweep comes only every five minutes."""
    left = list(unsettled().values_list("pk", flat=True))
    for match_id in left:
        settle(match_id)
    return len(left)
