"""What a bot's move states that it believes, and whether its message is a lie."""

from referee.asks import Ask
from referee.beliefs import BELIEF, BLUFFING
from referee.hidden_roles.bot.choices import PRIOR, TableBot
from referee.shapes import JsonObject, Seat

EVEN_ODDS = 6
"""The weight, with the prior, at which a player is as likely guilty as not."""
HUNCH = 0.5
"""Added for its main suspect, which it picks even among equals."""


def with_beliefs(move: JsonObject, bot: TableBot, ask: Ask) -> JsonObject:
    if not ask.suspects:
        return move
    belief = {str(seat): _degree(bot, seat) for seat in ask.suspects}
    return {**move, BELIEF: belief, **({BLUFFING: True} if "say" in move and _lies(bot) else {})}


def _degree(bot: TableBot, seat: Seat) -> float:
    """Return how far it suspects a player. For a culprit, that is how guilty the player looks."""
    if seat in bot.spared:
        return 0
    is_main = bot.suspect is not None and seat == bot.suspect.seat
    odds = PRIOR + bot.weights[seat] + HUNCH * is_main
    return round(odds / (odds + EVEN_ODDS), 2)


def _lies(bot: TableBot) -> bool:
    """Return whether it claims innocence, blames an innocent or clears a partner, as a culprit."""
    if not bot.scene.is_culprit:
        return False
    heard, partners = bot.heard(), set(bot.scene.partners)
    is_about_self = heard.denies or heard.gives_reason or bot.is_posing
    return bool(is_about_self or set(heard.accused) - partners or partners & set(heard.vouched))
