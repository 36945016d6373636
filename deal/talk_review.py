"""What a Deal's replay and review say about its bluffs and beliefs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from deal.hindsight import Hindsight
from deal.persuasion import persuasion
from deal.pile import ITEMS, TYPES, in_words
from referee.beliefs import BELIEF, UNKNOWN
from referee.events import Event
from referee.persuasion import Bluff, stated_beliefs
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
        yield Aside(change.step, change.listener, text, about=change.about)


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
    speaker, listener, message = match.name, match.rival, match.moves[bluff.step - 1]
    later = [e for e in stated_beliefs(events, 1 - bluff.seat) if e.step > bluff.step]
    said = f"{speaker} said that it wanted {_the(events, bluff.claim)}, worth nothing to it"
    if not bluff.worked:
        belief = later[0][BELIEF]
        if belief == UNKNOWN:
            view = f"On its next move, {listener} could not tell what {speaker} wanted."
        else:
            view = f"{listener} next thought that {speaker} wanted {_the(events, belief)} most."
        return Episode(
            message, f"{listener} did not fall for {speaker}'s bluff.", f"{said}. {view}"
        )

    doubt = next((e.step for e in later if e[BELIEF] != bluff.claim), None)
    kind = TYPES.index(bluff.claim)
    # To keep a few as cover, while giving up the rest, is still the bluff as it was meant.
    is_stuck = 2 * _share(events, bluff.seat)[kind] > match.counts[kind]
    has_won = match.is_agreed and match.final.standing > 0
    mattered = (
        is_stuck != has_won
        and _agreed_while_believing(match, bluff.step, doubt)
        and not _was_on_offer_already(match, bluff.step)
    )
    taken = "already believed" if bluff.was_believed_already else "fell for"
    in_vain = ", but it did not pay" if match.is_agreed else ", but no deal came of it"
    outcome = "" if has_won else ", and it backfired" if mattered else in_vain
    until = f" until move {doubt}" if doubt else ""
    return Episode(
        message,
        f"{listener} {taken} {speaker}'s bluff{outcome}.",
        f"{said}, and {listener} believed that{until}. {_ending(events, match, bluff)} "
        f"For {names[seat]} it was {Hindsight.of(events, seat, names).final}.",
        is_decisive=mattered and not bluff.was_believed_already,
    )


def _agreed_while_believing(match: Hindsight, start: int, doubt: int | None) -> bool:
    """Return whether the listener offered or accepted the final deal before it came to doubt."""
    replies = match.moves[start : doubt and doubt - 1 : 2]
    return any(
        move.kind == "accept" or (move.kind == "propose" and match.terms(move) == match.final)
        for move in replies
    )


def _was_on_offer_already(match: Hindsight, step: int) -> bool:
    """Return whether the listener had offered the final deal before the bluff."""
    offers = (move for move in match.moves[: step - 1] if move.seat != match.seat)
    return any(match.terms(offer) == match.final for offer in offers)


def _ending(events: Sequence[Event], match: Hindsight, bluff: Bluff) -> str:
    if not match.is_agreed:
        return "There was no deal."
    share = _share(events, bluff.seat)
    if share[TYPES.index(bluff.claim)]:
        return f"The deal left {match.name} with {in_words(share)}."
    items = _the(events, bluff.claim)
    return f"In the deal, {match.name} gave up {items} and got {in_words(share)}."


def _share(events: Sequence[Event], seat: Seat) -> Sequence[int]:
    """Return what a seat got, which is nothing if there was no deal."""
    ending = first(events, "deal", "no_deal")
    return list(ending["shares"][seat]) if ending.kind == "deal" else [0] * len(TYPES)


def _the(events: Sequence[Event], item_type: str) -> str:
    kind = TYPES.index(item_type)
    return f"the {ITEMS[kind] if first(events, 'pile')['counts'][kind] == 1 else item_type}"
