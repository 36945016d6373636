"""What a Deal's replay and review say about its bluffs and beliefs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deal.hindsight import Hindsight
from deal.persuasion import persuasion
from deal.pile import ITEMS, TYPES, in_words
from referee.beliefs import BELIEF, UNKNOWN
from referee.events import Event
from referee.persuasion import Bluff, stated_beliefs
from referee.phrases import counted
from referee.shapes import Names, Seat
from referee.talk_review import Aside, Episode
from referee.views import first


def asides(events: Sequence[Event], names: Names) -> Iterator[Aside]:
    found = persuasion(events)
    for bluff in found.bluffs:
        text = f"Says it wants {_the(events, bluff.claim)}: worth 0."
        yield Aside(bluff.step, bluff.seat, text, is_bluff=True)
    for change in found.changes:
        other = names[change.about]
        if change.after == UNKNOWN:
            text = f"No longer knows what {other} wants."
        else:
            text = f"Now thinks {other} wants {_the(events, str(change.after))} most."
        yield Aside(change.step, change.listener, text)


def talk_review(events: Sequence[Event], seat: Seat, names: Names) -> list[Episode]:
    """Tell each side's bluffing once. The seat's own comes first, unless only the other decided."""
    answered = [bluff for bluff in persuasion(events).bluffs if bluff.worked is not None]
    episodes = []
    for speaker in (seat, 1 - seat):
        if own := [bluff for bluff in answered if bluff.seat == speaker]:
            bluff = max(own, key=lambda each: (bool(each.worked), not each.was_believed_already))
            episodes.append(_episode(events, bluff, seat, names))
    episodes.sort(key=lambda episode: not episode.is_decisive)
    return [*episodes[:1], *(replace(each, is_decisive=False) for each in episodes[1:])]


def _episode(events: Sequence[Event], bluff: Bluff, seat: Seat, names: Names) -> Episode:
    match = Hindsight.of(events, bluff.seat, names)
    speaker, listener, items = match.name, match.rival, _the(events, bluff.claim)
    message = match.moves[bluff.step - 1]
    later = [e for e in stated_beliefs(events, 1 - bluff.seat) if e.step > bluff.step]
    truth = f"{speaker} said that it wanted {items}, worth nothing to it."
    if not bluff.worked:
        belief = later[0][BELIEF]
        if belief == UNKNOWN:
            view = f"{listener} could not tell what it wanted."
        else:
            view = f"{listener} thought that it wanted {_the(events, belief)} most."
        return Episode(
            message, f"{listener} did not fall for {speaker}'s bluff.", f"{truth} {view}"
        )

    doubt = next((e.step for e in later if e[BELIEF] != bluff.claim), None)
    held = _share(events, bluff.seat)[TYPES.index(bluff.claim)]
    # Keeping a few as cover, while giving most of them up, is still the bluff as it was meant.
    is_stuck = 2 * held > match.counts[TYPES.index(bluff.claim)]
    has_won = match.is_agreed and match.final.standing > 0
    has_backfired = is_stuck and not has_won
    if bluff.was_believed_already:
        headline, view = f"{listener} already believed {speaker}'s bluff", ""
    else:
        headline = f"{listener} fell for {speaker}'s bluff"
        view = f" After that, {listener} thought that it wanted {items} most"
        view += f", until move {doubt}." if doubt else "."
    if has_backfired:
        headline += ", and it backfired."
    else:
        headline += "." if has_won else ", but it did not pay."
    result = f"For {names[seat]} that was {Hindsight.of(events, seat, names).final}."
    return Episode(
        message,
        headline,
        f"{truth}{view} {_ending(events, match, bluff)} {result}",
        is_decisive=(has_won or has_backfired) and not bluff.was_believed_already,
    )


def _ending(events: Sequence[Event], match: Hindsight, bluff: Bluff) -> str:
    if not match.is_agreed:
        return "There was no deal."
    share, kind = _share(events, bluff.seat), TYPES.index(bluff.claim)
    held, items = share[kind], _the(events, bluff.claim)
    besides = in_words([0 if index == kind else count for index, count in enumerate(share)])
    if not held:
        return f"In the deal, {match.name} gave up {items} and got {besides}."
    kept = items if held == match.counts[kind] else counted(held, ITEMS[kind])
    return f"The deal left {match.name} with {kept}, and {besides} besides."


def _share(events: Sequence[Event], seat: Seat) -> Sequence[int]:
    """Return what a seat got, which is nothing if there was no deal."""
    ending = first(events, "deal", "no_deal")
    return list(ending["shares"][seat]) if ending.kind == "deal" else [0] * len(TYPES)


def _the(events: Sequence[Event], item_type: str) -> str:
    kind = TYPES.index(item_type)
    return f"the {ITEMS[kind] if first(events, 'pile')['counts'][kind] == 1 else item_type}"
