"""A match's events, taken a round at a time."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from referee.events import Event
from referee.views import first, of_kind

TURNS = ("speak", "accuse", "defend", "pass")
DEATHS = ("ejected", "murdered")
SUMMARY = ("round", "ballot", "vote", *DEATHS, "round_over")
DISCUSSIONS_RECALLED = 2


def by_round(events: Sequence[Event]) -> list[Sequence[Event]]:
    starts = [index for index, event in enumerate(events) if event.kind == "round"]
    return [events[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def recall(events: Sequence[Event]) -> list[Event]:
    """Keep the votes and outcomes of finished rounds, and all of this one but its oldest talk."""
    *finished, current = by_round(events)
    kept = [event for each in finished for event in of_kind(each, *SUMMARY)]
    horizon = list(of_kind(current, "discussion"))[-DISCUSSIONS_RECALLED:][0].step
    for event in current:
        if event.kind not in TURNS or event.step > horizon:
            kept.append(event)
        elif "target" in event.data:
            kept.append(replace(event, data={"target": event["target"]}))
    return kept


def until_lock(events: Sequence[Event]) -> int | None:
    """Count the rounds until predictions lock, which is after half of them, rounded up."""
    rounds: int = first(events, "round")["rounds"]
    if rounds == 1:
        return None
    return max(0, ceil(rounds / 2) - len(list(of_kind(events, "round_over"))))
