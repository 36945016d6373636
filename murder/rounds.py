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
    """Of finished rounds, the votes and outcomes. Of this one, all but the oldest messages."""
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
    """Predictions lock once half the rounds, rounded up, are complete."""
    rounds: int = first(events, "round")["rounds"]
    if rounds == 1:
        return None
    return max(0, ceil(rounds / 2) - len(list(of_kind(events, "round_over"))))
