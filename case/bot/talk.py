"""What the Case bot says: one line for its move, and whatever its playbook adds.

It may name an issue, and never a number or anything from its brief.
"""

from case.bot.belief import by_stake, stake_in
from case.bot.hearing import asks_for_priorities
from case.knowledge import Knowledge
from referee.bargaining.scenario import Package
from referee.bots.active_tactics import ActiveTactics
from referee.bots.speech import Speech
from referee.bots.threats import THREAT, THREATS

MOST = ("What matters most to me is “{issue}”.",)
LEAST = ("I care less about “{issue}”.",)
QUESTION = ("Which issue matters most to you?",)


def pitch(
    speech: Speech, known: Knowledge, package: Package, message: str, tactics: ActiveTactics
) -> None:
    """Speak for a proposal, in answer to the other side's last message."""
    act = act_of(known, package)
    is_defiant = act == "hold" and "yield" not in tactics and THREAT.search(message.casefold())
    speech.line("defy" if is_defiant else act)
    if len(known.issues) > 1:
        _about_priorities(speech, known, tactics, is_asked=asks_for_priorities(message))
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


def _about_priorities(
    speech: Speech, known: Knowledge, tactics: ActiveTactics, *, is_asked: bool
) -> None:
    tactic = (
        tactics.first("honest", "bluff") or tactics.first("secretive") or tactics.first("joint")
    )
    least, *_, most = (known.issues[at] for at in by_stake(known))
    if (tactic and tactic.key == "secretive") or stake_in(least) == stake_in(most):
        if is_asked and speech.aside("dodge"):
            speech.follow(tactics.first("secretive"))
    elif tactic and tactic.key == "bluff":
        if speech.if_new(MOST, issue=least.name):
            speech.follow(tactic)
    elif (tactic or is_asked) and speech.if_new(MOST, issue=most.name) and tactic:
        speech.if_new(LEAST, issue=least.name)
        speech.follow(tactic)
