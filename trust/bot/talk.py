"""What the Trust bot says. Its claim is plain, so that others can hold it to its word."""

from referee.bots.speech import Speech
from referee.shapes import Seat
from trust.history import History
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY

_PROMISES = ("I will", "I'll", "I am going to", "I intend to")
_DEEDS = {COOPERATE: "cooperate with you", BETRAY: "betray you", ATTACK: "attack you", DELAY: DELAY}
CLAIMS = {
    intent: [
        line
        for promise in _PROMISES
        for line in (f"{promise} {deed}, {{name}}.", f"{{name}}, {promise} {deed}.")
    ]
    for intent, deed in _DEEDS.items()
}
MOODS = {COOPERATE: "friendly", BETRAY: "hostile", ATTACK: "hostile", DELAY: "cautious"}


def declare(speech: Speech, past: History, seat: Seat, claim: str, target: Seat, name: str) -> None:
    """Add the claim, and one line in the bot's voice. All of it is said to the target."""
    reaction = _reaction(past, seat, claim, target)
    has_reacted = reaction and speech.aside(reaction)
    speech.one_of(CLAIMS[claim], name=name)
    if not has_reacted:
        speech.aside(MOODS[claim])


def _reaction(past: History, seat: Seat, claim: str, target: Seat) -> str:
    """Return the kind of line for what the target last did to it, if the claim answers in kind."""
    for last in past.rounds[-1:]:
        if claim != COOPERATE and target in last.aggressors(seat):
            return "complain"
        if claim == COOPERATE == last.intent(target) and target in last.aiming_at(seat):
            return "thank"
    return ""
