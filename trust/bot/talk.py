"""What the Trust bot says. Its claim is plain, so that others can hold it to its word."""

from referee.bots.speech import Speech
from referee.shapes import Seat
from trust.history import History
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY

_PROMISES = ("I will", "I am going to", "I choose to", "I intend to", "I plan to", "I shall")
CLAIMS = {
    intent: [
        frame.format(promise=promise, verb=intent, at=at)
        for promise in _PROMISES
        for frame in ("{promise} {verb}{at} {{name}}.", "{{name}}, {promise} {verb}{at} you.")
    ]
    for intent, at in {COOPERATE: " with", BETRAY: "", ATTACK: "", DELAY: " against"}.items()
}
MOODS = {COOPERATE: "friendly", BETRAY: "hostile", ATTACK: "hostile", DELAY: "cautious"}
REASONS = {
    "answer": ("You know why.", "That is for last round.", "You started this."),
    "return": ("You were fair to me.", "One good turn earns another."),
    "leader": ("You are too far ahead.", "Somebody has to stop you."),
    "stakes": ("The stakes are high now.", "These rounds count for most."),
}


def answer(speech: Speech, past: History, seat: Seat) -> None:
    for last in past.rounds[-1:]:
        if last.aggressors(seat):
            speech.aside("complain")
        elif any(last.intent(other) == COOPERATE for other in last.aiming_at(seat)):
            speech.aside("thank")


def declare(speech: Speech, past: History, seat: Seat, claim: str, target: Seat, name: str) -> None:
    speech.one_of(CLAIMS[claim], name=name)
    reason = _reason(past, seat, claim, target)
    if reason:
        speech.if_new(REASONS[reason])
    speech.aside(MOODS[claim])


def _reason(past: History, seat: Seat, claim: str, target: Seat) -> str:
    """Return the key of a reason for a claim that the table can see to be true, or ""."""
    last = past.rounds[-1:]
    if claim == COOPERATE:
        was_fair = any(target in r.met(seat) and r.intent(target) == COOPERATE for r in last)
        return "return" * was_fair
    if any(target in played.aggressors(seat) for played in last):
        return "answer"
    if claim != DELAY and past.on_top == [target]:
        return "leader"
    return "stakes" * (past.next_round > 6)
