"""A scripted negotiator that follows the tactics found in a playbook."""

from deal.bot import talk
from deal.bot.demand import Demand, aim_of, floor_of, share_for, surcharge
from deal.bot.facts import facts_of
from deal.bot.orders import ACCEPTING, ruling
from deal.bot.tactics import VOCABULARY
from deal.knowledge import Knowledge
from deal.pile import PILE_WORTH
from deal.rules import MOVE_LIMIT
from referee.asks import Ask
from referee.bots.active_tactics import ActiveTactics, in_force
from referee.bots.speech import PLAIN, Speech, Voice
from referee.bots.tactics import Tactics
from referee.chance import Chance
from referee.shapes import JsonObject
from referee.views import View


def play(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    known = Knowledge.of(view)
    active = in_force(VOCABULARY, tactics, facts_of(known))
    aim, order = aim_of(known, active), ruling(known, active)
    is_last_move = known.move_number == MOVE_LIMIT
    speech = Speech(view, chance, voice)
    speech.follow(order)

    think, is_enough = "Nothing is on the table yet.", False
    if known.offers:
        offered, enough = known.worth(known.offers[-1]), _enough(known, active, aim)
        think, is_enough = f"Their offer is worth {offered} to me.", offered >= enough
        if not order:
            think = f"Their offer is worth {offered} to me, and I want {enough} or more."
    if order.key in ACCEPTING if order else is_enough:
        speech.follow(None if order else active.first("never_walk") if is_last_move else aim.tactic)
        speech.line("agree")
        speech.if_new(talk.REASONS["enough"])
        speech.quote(active)
        return speech.move("accept", think)

    talk.answer(speech, view, known, active)
    is_hopeless = is_last_move or floor_of(known, active) > PILE_WORTH
    if (order and order.key == "walk") or (is_hopeless and "never_walk" not in active):
        speech.line("quit")
        speech.if_new(talk.REASONS["short"] if known.offers else ["I would rather have no deal."])
        speech.quote(active)
        return speech.move("walk", think)

    points = aim.points
    if order and order.key in ("reciprocate", "refuse"):
        # Proposing their own terms back to them would be accepting by another name.
        points = max(points, known.worth(known.offers[-1]) + 1)
    keep, shaping = share_for(known, points, active)
    speech.follow(aim.tactic, *shaping)
    talk.pitch(speech, known, keep, active)
    speech.quote(active)
    think += f" I will ask for a share worth {known.worth(keep)}."
    return speech.move("propose", think, keep=list(keep))


def _enough(known: Knowledge, tactics: ActiveTactics, aim: Demand) -> int:
    """Return the fewest points that the bot accepts now, where no tactic settles the offer."""
    if known.move_number == MOVE_LIMIT and "never_walk" in tactics:
        return 0
    if known.move_number == MOVE_LIMIT and not aim.is_firm:
        return floor_of(known, tactics)
    return min(aim.points + surcharge(known, tactics, known.offers[-1]), known.worth(known.counts))
