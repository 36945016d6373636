"""What coaches and agents read."""

from collections.abc import Sequence

from referee.asks import Ask
from referee.events import Event
from referee.views import View, first, of_kind

RULES_TEXT = {
    "The sale": (
        "Three bidders compete for three lots, one at a time.",
        "As a lot opens, each bidder secretly learns what it is worth to them, from 1 to 10 coins.",
    ),
    "Bidding": (
        "Each bidder speaks once, and may lie.",
        "Then all make a sealed bid of up to 10 coins, or pass. A bid of 0 is a pass.",
        "The highest bidder buys the lot and pays their bid. Luck breaks a tie.",
        "Only the buyer and the price are announced.",
    ),
    "Winning": (
        "A buyer scores their value minus the price, which may be a loss.",
        "The highest total profit wins. Bidders who share it draw, and the rest lose.",
    ),
}


def describe(event: Event, names: Sequence[str]) -> str:
    """Put one event into a sentence."""
    match event.kind:
        case "lot":
            return f"Lot {event['lot']} opens."
        case "value":
            return f"Lot {event['lot']} is worth {event['value']} to {names[event['holder']]}."
        case "speak":
            return f"{names[event.seat]} speaks."
        case "bid":
            return f"{names[event.seat]} bids {event['coins'][0]}."
        case "pass":
            return f"{names[event.seat]} passes."
        case "sold":
            return f"{names[event['buyer']]} buys lot {event['lot']} for {event['price']}."
        case "unsold":
            return f"Nobody bids for lot {event['lot']}."
        case _:
            profits = ", ".join(
                f"{name} {score}" for name, score in zip(names, event["scores"], strict=True)
            )
            return f"Final profits: {profits}."


def brief(view: View, ask: Ask) -> str:
    """Tell a seat its value and what to do now."""
    mine = list(of_kind(view.events, "value"))[-1]
    worth = f"Lot {mine['lot']} is worth {mine['value']} to you."
    if "speak" in ask.actions:
        return f"{worth} Speak to the table before the bids."
    return f"{worth} Bid or pass. A winning bid above {mine['value']} loses points."


def verdict(events: Sequence[Event], names: Sequence[str]) -> str:
    """Say who made the most profit."""
    result = first(events, "result")
    best = max(result["scores"])
    if not result["winners"]:
        return f"The highest profit, {best}, was shared."
    winners = " and ".join(names[seat] for seat in result["winners"])
    return f"{winners} made the highest profit, {best}."
