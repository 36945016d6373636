"""What a Deal's replay says about its bluffs and beliefs."""

from collections.abc import Iterator, Sequence

from deal.persuasion import persuasion
from deal.pile import the
from referee.asides import Aside
from referee.beliefs import UNKNOWN
from referee.events import Event
from referee.shapes import Names
from referee.views import first


def asides(events: Sequence[Event], names: Names) -> Iterator[Aside]:
    found, counts = persuasion(events), first(events, "pile")["counts"]
    for bluff in found.bluffs:
        text = f"Says it wants {the(counts, bluff.claim)}: worth 0."
        yield Aside(bluff.step, bluff.seat, text, is_bluff=True)
    for change in found.changes:
        other = names[change.about]
        if change.after == UNKNOWN:
            text = f"No longer knows what {other} wants."
        else:
            text = f"Now thinks {other} wants {the(counts, str(change.after))} most."
        yield Aside(change.step, change.listener, text, about=change.about)
