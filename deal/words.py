"""Deal in English, for people and for models."""

from collections.abc import Sequence

from deal.knowledge import Knowledge
from deal.pile import ITEMS, Items, all_valued, in_words, rest, shares
from deal.rules import MOVE_LIMIT
from referee.asks import Ask, Menu
from referee.beliefs import BELIEF, CLAIM
from referee.events import Event
from referee.game import MISSED_MOVES
from referee.phrases import counted, listed
from referee.shapes import JsonObject, Names
from referee.views import View, of_kind

RULES_TEXT = {
    "The table": (
        "Two players share out a pile of 5 to 9 books, hats and balls.",
        "Each has a secret value for each type. The whole pile is worth 10 points to each of "
        "them, and at least one type is worth nothing to each.",
        "Their values differ, but there is always a type that both want.",
        "Each also has a secret walk-away value, from 0 to 3: its score if there is no deal.",
    ),
    "The moves": (
        "The players take turns, for 8 moves in all. Any move may come with a message, and "
        "messages may be lies.",
        "Propose: name what you would keep. The other side would get the rest.",
        "Accept: take the other side's latest proposal. That ends the match with a deal.",
        "Walk: end the match with no deal.",
        "A proposal on move 8 cannot be answered, so it also means no deal.",
    ),
    "The score": (
        "With a deal, each player scores what its share is worth to it. Without one, each "
        "scores its walk-away value.",
        "The higher score wins, and equal scores are a draw.",
    ),
    MISSED_MOVES: (
        "A player who gives no legal move repeats its last proposal, or else asks for "
        "everything that it values.",
    ),
}
FIELD_MEANINGS = {
    "think": "in private, three short sentences: what they want and whether they are lying, who "
    "wins the latest split, and what your playbooks say to do",
    BELIEF: 'the type that they value most: "books", "hats" or "balls", or "unknown" before they '
    "move",
    "say": 'one or two new sentences to your opponent ("you"), who hears it all. Leave out your '
    "points, limits and plans unless your coach says otherwise. It must match your move: offer "
    "only what you give",
    CLAIM: 'the type that "say" tells them you want, true or not, or "none"',
}


def describe(event: Event, names: Names) -> str:
    who = "" if event.seat is None else names[event.seat]
    match event.kind:
        case "pile":
            return f"The pile is {in_words(event['counts'])}. {names[event['first']]} moves first."
        case "values":
            each = listed(f"a {item} {v}" for item, v in zip(ITEMS, event["values"], strict=True))
            return (
                f"Points for {names[event['holder']]}: {each}. "
                f"Walking away is worth {event['walk_away']}."
            )
        case "propose":
            kept, given = in_words(event["keep"]), in_words(event["give"])
            return f"{who} proposes to keep {kept}, and to give {given}."
        case "accept":
            return f"{who} accepts."
        case "walk":
            return f"{who} walks away."
        case "deal":
            taken = zip(names, event["shares"], strict=True)
            return f"Deal. {'; '.join(f'{name} gets {in_words(got)}' for name, got in taken)}."
        case "no_deal":
            return "No deal. Each side scores its walk-away value."
        case _:
            scored = zip(names, event["scores"], strict=True)
            return f"Final score: {', '.join(f'{name} {score}' for name, score in scored)}."


def gist(event: Event, names: Names, events: Sequence[Event]) -> str | None:
    match event.kind:
        case "pile" | "values":
            return ""
        case "propose":
            return f"offers {in_words(event['give']).replace(' and ', ', ')}"
        case "deal":
            return "Deal"
        case "no_deal":
            return "No deal"
    return None


def brief(view: View, ask: Ask) -> str:
    known = Knowledge.of(view)
    lines = [f"{_clock(known)} {_wants(known)}", *_endings(known)]
    if known.move_number == MOVE_LIMIT:
        return "\n".join(lines)
    lines.append('"propose" makes an offer. "keep" is the [books, hats, balls] that you would get.')
    everything = all_valued(known.counts, known.values)
    lines.append(f"Keeping all that you value is {_priced(known, everything)}.")
    if known.demands and known.demands[-1] != everything:
        lines.append(f"Your last proposal was {_priced(known, known.demands[-1])}.")
    return "\n".join(lines)


def model_brief(view: View, ask: Ask) -> str:
    """Brief a model, with every share listed, because a model copies a lone example."""
    known = Knowledge.of(view)
    lines = [_clock(known), *_endings(known)]
    if known.offers[1:]:
        worths = listed(str(known.worth(offer)) for offer in known.offers)
        lines.append(f"Their offers so far were worth {worths} to you.")
    if known.demands:
        lines.append(f"You last asked for {counted(known.worth(known.demands[-1]), 'point')}.")
    lines.append('The shares that you can "propose", by their worth to you:')
    splits = (f'"{key}": {_terms(known, share)}' for key, share in _valued_shares(known).items())
    return "\n".join((*lines, *splits))


def menus(view: View) -> list[Menu]:
    """Return the menu of valued shares, and one of worthless items, which keeps the first short."""
    known = Knowledge.of(view)
    found = [Menu("keep", "your own share, from the list below", _valued_shares(known))]
    worthless = rest(known.counts, all_valued(known.counts, known.values))
    if any(worthless):
        meaning = f'"nothing", or up to {in_words(worthless)}, worth 0 to you. They get the rest'
        choices = {in_words(share): share for share in shares(worthless)}
        found.append(Menu("also_keep", meaning, choices, is_optional=True))
    return found


def worth_of(view: View, move: JsonObject) -> int:
    known = Knowledge.of(view)
    if move["action"] == "walk":
        return known.walk_away
    return known.worth(known.offers[-1] if move["action"] == "accept" else move["keep"])


def _valued_shares(known: Knowledge) -> dict[str, Items]:
    """Return the shares of valued items, by the key that a model picks.

    A key names its items, because a small model that picks a bare label then speaks of others.
    """
    valued = sorted(shares(all_valued(known.counts, known.values)), key=known.worth, reverse=True)
    return {f"keep {in_words(share)}": share for share in valued}


def _terms(known: Knowledge, keep: Items) -> str:
    """Tell the rest of a split. Worthless items go uncounted, since `also_keep` may take some."""
    each = list(zip(ITEMS, rest(known.counts, keep), known.values, strict=True))
    given = [counted(count, item) for item, count, value in each if value and count]
    given += [f"remaining {item}s" for item, _, value in each if not value]
    return f"worth {known.worth(keep)}, give {listed(given)}"


def _clock(known: Knowledge) -> str:
    return f"This is move {known.move_number} of {MOVE_LIMIT}."


def _endings(known: Knowledge) -> list[str]:
    lines = []
    if known.offers:
        offer = known.offers[-1]
        lines.append(
            f'"accept" gives you {in_words(offer)}: {counted(known.worth(offer), "point")}. '
            f"They keep {in_words(rest(known.counts, offer))}."
        )
    lines.append(f'"walk" ends the match with no deal: {counted(known.walk_away, "point")}.')
    if known.move_number == MOVE_LIMIT:
        lines.append('This is the last move. Nobody can accept a "propose": it means no deal.')
    return lines


def _wants(known: Knowledge) -> str:
    each = zip(ITEMS, known.values, strict=True)
    worths = (f"each {item} is worth {counted(value, 'point')}" for item, value in each)
    return f"To you, {listed(worths)}."


def _priced(known: Knowledge, keep: Items) -> str:
    return (
        f"{list(keep)}: you get {in_words(keep)}, for {counted(known.worth(keep), 'point')}, "
        f"and they get {in_words(rest(known.counts, keep))}"
    )


def verdict(events: Sequence[Event], names: Names) -> str:
    *earlier, last = of_kind(events, "propose", "accept", "walk")
    assert last.seat is not None
    if last.kind == "accept":
        offer = earlier[-1]
        taken, kept = in_words(offer["give"]), in_words(offer["keep"])
        return f"{names[last.seat]} agreed to take {taken}, leaving {names[1 - last.seat]} {kept}."
    return {
        "walk": f"{names[last.seat]} walked away, so the walk-away values counted.",
        "propose": "The moves ran out, so the walk-away values counted.",
    }[last.kind]
