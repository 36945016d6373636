"""A scripted negotiator that follows the tactics found in a playbook."""

from deal.bot import talk
from deal.bot.belief import Belief, belief_of, messages_to
from deal.bot.demand import Demand, aim_of, floor_of, most_it_asks, share_for, surcharge
from deal.bot.facts import facts_of
from deal.bot.orders import ACCEPTING, judgement, ruling
from deal.bot.tactics import TRUSTS, VOCABULARY
from deal.knowledge import Knowledge
from deal.pile import ITEMS, PILE_WORTH, TYPES
from deal.rules import MOVE_LIMIT
from referee.asks import Ask
from referee.beliefs import BELIEF, CLAIM, UNKNOWN
from referee.bots.active_tactics import ActiveTactics, in_force
from referee.bots.speech import PLAIN, Speech, Voice
from referee.bots.tactics import Tactic, Tactics
from referee.bots.threats import COWED
from referee.chance import Chance
from referee.shapes import JsonObject
from referee.views import View


def play(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    known, messages = Knowledge.of(view), messages_to(view)
    active = in_force(VOCABULARY, tactics, facts_of(known))
    trust = active.first(*TRUSTS)
    belief = belief_of(known, messages, trust.key if trust else "")
    speech = Speech(view, chance, voice)
    is_threatened = bool(messages) and messages[-1].is_threat
    order = ruling(known, active) or judgement(known, belief, active, is_threatened=is_threatened)
    has_claims = any(each.wants or each.spurns or each.points for each in messages)
    move = _move(speech, view, known, belief, active, order, trust if has_claims else None)
    return move | {
        BELIEF: UNKNOWN if belief.favourite is None else TYPES[belief.favourite],
        CLAIM: talk.claim_in(move.get("say", "")),
    }


def _move(
    speech: Speech,
    view: View,
    known: Knowledge,
    belief: Belief,
    active: ActiveTactics,
    order: Tactic | None,
    trust: Tactic | None,
) -> JsonObject:
    aim, is_last_move = aim_of(known, active), known.move_number == MOVE_LIMIT
    speech.follow(order, trust if order and order.key in ("ahead", "behind") else None)

    think, is_enough = "Nothing is on the table yet.", False
    if known.offers:
        offered, enough = known.worth(known.offers[-1]), _enough(known, active, aim)
        think, is_enough = _thought(known, belief), offered >= enough
        if not order:
            think += f" I want {enough} or more."
    if order.key in ACCEPTING if order else is_enough:
        if not order and is_last_move:
            speech.follow(active.first("never_walk") if offered < known.walk_away else None)
        elif not order and offered >= aim.points:
            speech.follow(aim.tactic)
        if order and order.key == "yield":
            speech.one_of(COWED)
        else:
            speech.line("agree")
        speech.quote(active)
        return speech.move("accept", think)

    is_hopeless = is_last_move or floor_of(known, active) > PILE_WORTH
    if (order and order.key == "walk") or (is_hopeless and "never_walk" not in active):
        speech.line("quit")
        speech.quote(active)
        return speech.move("walk", think)

    # Proposing their own terms back to them would be accepting by another name.
    firm = ("refuse",) if known.other_side_has_budged else ("refuse", "reciprocate", "behind")
    if order and order.key in firm and offered >= aim.points:
        aim = Demand(offered + 1, order)
    keep, shaping = share_for(known, belief, aim, active)
    speech.follow(*shaping, trust)
    talk.pitch(speech, view, known, keep, active)
    speech.quote(active)
    think += f" I will ask for a share worth {known.worth(keep)}."
    return speech.move("propose", think, keep=list(keep))


def _thought(known: Knowledge, belief: Belief) -> str:
    offer, guess = known.offers[-1], "I cannot tell what they value most."
    if (item := belief.favourite) is not None:
        guess = f"I think they value the {(TYPES if known.counts[item] > 1 else ITEMS)[item]} most."
    return (
        f"{guess} Their offer is worth {known.worth(offer)} to me, "
        f"and about {belief.left_to_them(offer):.0f} to them."
    )


def _enough(known: Knowledge, tactics: ActiveTactics, aim: Demand) -> int:
    """Return the fewest points that the bot accepts now, where no tactic settles the offer."""
    if known.move_number == MOVE_LIMIT and "never_walk" in tactics:
        return 0
    if known.move_number == MOVE_LIMIT and not aim.is_firm:
        return floor_of(known, tactics)
    price = aim.points + surcharge(known, tactics, known.offers[-1])
    # It would be absurd to turn an offer down and then ask for less.
    return min(price, most_it_asks(known, tactics))
