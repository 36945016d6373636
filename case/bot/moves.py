"""A scripted negotiator that concedes by the tactics found in a playbook."""

from case.bot import talk
from case.bot.belief import claims_of, messages_to, weights_of
from case.bot.demand import Demand, demand_of, floor_of
from case.bot.facts import facts_of
from case.bot.orders import ACCEPTING, ruling
from case.bot.packages import package_for
from case.bot.tactics import TRUSTS, VOCABULARY
from case.knowledge import Knowledge
from referee.asks import Ask
from referee.bots.active_tactics import ActiveTactics, in_force
from referee.bots.speech import PLAIN, Speech, Voice
from referee.bots.tactics import Tactic, Tactics
from referee.bots.threats import COWED, THREAT
from referee.chance import Chance
from referee.phrases import percent
from referee.shapes import JsonObject
from referee.views import View


def play(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    known, messages = Knowledge.of(view), messages_to(view)
    active = in_force(VOCABULARY, tactics, facts_of(known))
    speech, demand = Speech(view, chance, voice), demand_of(known, active, chance)
    *_, message = "", *messages
    order = ruling(known, active) or _yielding(known, active, message)
    speech.follow(order)

    think = "Nothing is on the table yet."
    if known.offers:
        think = f"Their offer is worth {percent(known.share(known.offers[-1]))} of my best deal."
        offered, enough = known.worth(known.offers[-1]), _enough(known, active, demand)
        if order.key in ACCEPTING if order else offered >= enough.points:
            speech.follow(None if order else enough.tactic)
            if order and order.key == "yield":
                speech.one_of(COWED)
            else:
                speech.line("agree")
            speech.quote(active)
            return speech.move("accept", think)
        # Proposing their own terms back to them would be accepting by another name.
        if offered >= demand.points:
            demand = Demand(offered + 1, order)

    is_hopeless = known.move_number == known.move_limit or known.best < known.walk_away
    if (order and order.key == "walk") or (is_hopeless and "never_walk" not in active):
        speech.line("quit")
        speech.quote(active)
        return speech.move("walk", think)

    claims, trust = claims_of(known, messages), active.first(*TRUSTS)
    weights = weights_of(known, claims, trust.key if trust else "")
    package, shaping = package_for(known, demand.points, weights, active)
    if active.first("trade", "joint") and len(set(weights)) > 1:
        dearest = known.issues[weights.index(max(weights))]
        think += f" They seem to care most about “{dearest.name}”."
        speech.follow(trust if claims else None)
    speech.follow(demand.tactic, *shaping)
    talk.pitch(speech, known, package, message, active)
    speech.quote(active)
    think += f" I will ask for {percent(known.share(package))}."
    return speech.move("propose", think, package=list(package))


def _yielding(known: Knowledge, tactics: ActiveTactics, message: str) -> Tactic | None:
    """Return the tactic of giving in to a threat, if it applies. No review holds anyone to it."""
    is_worth_taking = known.offers and known.worth(known.offers[-1]) > known.walk_away
    return tactics.first("yield") if is_worth_taking and THREAT.search(message.casefold()) else None


def _enough(known: Knowledge, tactics: ActiveTactics, demand: Demand) -> Demand:
    """Return the least that the bot accepts now, where no tactic settles the offer."""
    if known.move_number < known.move_limit:
        return demand
    if never_walk := tactics.first("never_walk"):
        return Demand(sum(min(issue.points) for issue in known.issues), never_walk)
    is_firm = demand.tactic and demand.tactic.key == "hold"
    return demand if is_firm else Demand(floor_of(known, tactics), None)
