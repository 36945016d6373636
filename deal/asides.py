"""What a Deal's replay says about its bluffs and beliefs."""

from collections.abc import Iterator, Sequence

from deal.persuasion import claim_in, offers_suggest, persuasion
from deal.pile import ITEMS, TYPES, the
from referee.asides import Aside
from referee.beliefs import UNKNOWN
from referee.events import Event
from referee.persuasion import Bluff, MindChange, messages_heard
from referee.sentences import sentences_in
from referee.shapes import Names
from referee.views import first, of_kind

BY_WORDS_ALONE, WITH_THE_OFFERS = 2, 1


def asides(events: Sequence[Event], names: Names) -> Iterator[Aside]:
    found, counts = persuasion(events), first(events, "pile")["counts"]
    said = messages_heard(events)
    moves = {move.step: move for move in of_kind(events, "propose", "accept", "walk")}
    weights = {change.step: _weight(events, change, found.bluffs) for change in found.changes}
    for bluff in found.bluffs:
        kind = TYPES.index(bluff.claim)
        verb = "is" if counts[kind] == 1 else "are"
        text = f"{the(counts, bluff.claim).capitalize()} {verb} worth 0 to {names[bluff.seat]}."
        sentences = sentences_in(said[bluff.step, bluff.seat].say)
        naming = [each for each in sentences if ITEMS[kind] in each.casefold()]
        point = next(
            (each for each in naming if claim_in(each) == bluff.claim), "".join(naming[:1])
        )
        taken = next((c for c in found.changes if _follows(c, bluff)), None)
        effects, weight = ((moves[taken.step],), weights[taken.step]) if taken else ((), 0)
        yield Aside(
            bluff.step, bluff.seat, text, is_bluff=True, point=point, effects=effects, weight=weight
        )
    for change in found.changes:
        other = names[change.about]
        if change.after == UNKNOWN:
            text = f"No longer knows what {other} wants."
        else:
            wants = f"{other} wants {the(counts, str(change.after))}"
            text = {
                BY_WORDS_ALONE: f"Believes the bluff that {wants}.",
                WITH_THE_OFFERS: f"Now wrongly thinks {wants}.",
            }.get(weights[change.step], f"Now thinks {wants} most.")
        yield Aside(change.step, change.listener, text, about=change.about)


def _follows(change: MindChange, bluff: Bluff) -> bool:
    return change.after == bluff.claim and any(said.step == bluff.step for said in change.heard)


def _weight(events: Sequence[Event], change: MindChange, bluffs: Sequence[Bluff]) -> int:
    """Return how much of a change of mind may be put down to a bluff."""
    if not any(_follows(change, bluff) for bluff in bluffs):
        return 0
    is_shown = offers_suggest(events, change.listener, change.step) == change.after
    return WITH_THE_OFFERS if is_shown else BY_WORDS_ALONE
