"""What the Case bot says: one line for its move, and whatever its playbook adds.

It may name an issue, and never a number or anything from its brief.
"""

from case.bot.belief import by_stake, stake_in
from case.bot.hearing import (
    MATTERS,
    asks_a_question,
    asks_for_priorities,
    asks_what_is_cheap,
    claims_in,
)
from case.knowledge import Knowledge
from referee.bargaining.scenario import Package
from referee.bots.active_tactics import ActiveTactics
from referee.bots.speech import Speech
from referee.bots.threats import THREAT, THREATS

MOST = ("What matters most to me is “{issue}”.",)
MOST_AGAIN = ("As I said, “{issue}” matters most to me.",)
HEARD = ("I hear that “{issue}” matters to you.",)
MOVED = ("I have moved on “{issue}”, which matters to you.",)
LEAST = ("I care less about “{issue}”.",)
QUESTION = ("Which issue matters most to you?",)


def pitch(
    speech: Speech, known: Knowledge, package: Package, message: str, tactics: ActiveTactics
) -> None:
    """Speak for a proposal, in answer to the other side's last message."""
    act = act_of(known, package)
    is_defiant = act == "hold" and "yield" not in tactics and THREAT.search(message.casefold())
    has_priorities = len(known.issues) > 1
    if asks_a_question(message) and not (has_priorities and asks_for_priorities(message)):
        speech.aside("dodge")
    speech.line("defy" if is_defiant else act)
    if has_priorities:
        _acknowledge(speech, known, package, message)
        _about_priorities(speech, known, tactics, message)
        if (question := tactics.first("question", "joint")) and speech.if_new(QUESTION):
            speech.follow(question)
    if (threat := tactics.first("threaten")) and speech.if_new(THREATS):
        speech.follow(threat)


def act_of(known: Knowledge, package: Package) -> str:
    """Return the kind of line for an offer. A concession takes nothing back."""
    if not known.demands:
        return "offer"
    if package == known.demands[-1]:
        return "hold"
    pairs = zip(known.issues, known.demands[-1], package, strict=True)
    changes = [issue.points[new] - issue.points[old] for issue, old, new in pairs]
    return "concede" if min(changes) < 0 and max(changes) <= 0 else "revise"


def _acknowledge(speech: Speech, known: Knowledge, package: Package, message: str) -> None:
    """Name the issue that they have just said matters, and say whether this offer moves on it."""
    claims = claims_in(message, [issue.name for issue in known.issues])
    if (at := next((at for at, claim in claims if claim == MATTERS), None)) is None:
        return
    issue = known.issues[at]
    has_moved = known.demands and issue.points[package[at]] < issue.points[known.demands[-1][at]]
    speech.if_new(MOVED if has_moved else HEARD, issue=issue.name)


def _about_priorities(
    speech: Speech, known: Knowledge, tactics: ActiveTactics, message: str
) -> None:
    tactic = (
        tactics.first("honest", "bluff") or tactics.first("secretive") or tactics.first("joint")
    )
    least, *_, most = (known.issues[at] for at in by_stake(known))
    is_asked = asks_for_priorities(message)
    if (tactic and tactic.key == "secretive") or stake_in(least) == stake_in(most):
        if is_asked and speech.aside("dodge"):
            speech.follow(tactics.first("secretive"))
    elif tactic or is_asked:
        is_bluff = bool(tactic and tactic.key == "bluff")
        main, minor = (least, most) if is_bluff else (most, least)
        is_new = speech.if_new(MOST, issue=main.name)
        if is_new or (is_asked and speech.if_new(MOST_AGAIN, issue=main.name)):
            speech.follow(tactic)
        if asks_what_is_cheap(message) or (tactic and is_new and not is_bluff):
            speech.if_new(LEAST, issue=minor.name)
