"""The bot's case against each player: the table's talk, claims to a role, and what it knows."""

from collections.abc import Sequence

from mafia.knowledge import Knowledge
from mafia.rules import DETECTIVE, MAFIA
from referee.bots.tactics import Tactics
from referee.hidden_roles.bot.clues import Clues, clues_against
from referee.hidden_roles.bot.scene import Scene
from referee.shapes import Seat
from referee.views import View, of_kind

# Each outweighs all that comes after it, and any amount of talk.
PROOF, LIE, TESTIMONY = 1000, 300, 100
# Enough to settle an even case, and less than any clue that a playbook asks for can reach.
SHIELDING = 2


def _claims(scene: Scene, known: Knowledge) -> dict[Seat, list[Seat]]:
    """Return whom each would-be detective has accused, the earliest first, less proven liars."""
    named: dict[Seat, list[Seat]] = {}
    for claim in scene.record.claims:
        named.setdefault(claim.by, []).extend(claim.heard.accused)
    return {seat: each for seat, each in named.items() if seat not in known.mafia_ejected}


def _shielders(others: Sequence[Seat], view: View, known: Knowledge) -> list[Seat]:
    """Return the players who never voted against the mafia that was ejected."""
    votes = of_kind(view.events, "vote")
    against = {vote.seat for vote in votes if vote["target"] in known.mafia_ejected}
    return [seat for seat in others if against and seat not in against]


def case_against(scene: Scene, known: Knowledge, tactics: Tactics) -> Clues:
    view = scene.view
    clues = clues_against(scene, tactics, cleared=known.cleared)

    def add(kind: str, weight: int, seats: Sequence[Seat]) -> None:
        for seat in set(seats).intersection(clues):
            clues[seat][kind] = weight

    claimed = _claims(scene, known)
    if known.role == MAFIA:
        add("own_story", LIE, claimed.get(view.seat, []))
        if "partner" in tactics:
            # The lower seat leads, or the two would swap suspects every turn.
            leader = min((view.seat, *known.mafia))
            lead = [each.of for each in scene.accusations if each.today and each.by == leader]
            add("partner", TESTIMONY, lead[-1:] if leader != view.seat else [])
        return clues
    add("found", PROOF, known.mafia)
    add("shielded", SHIELDING, _shielders(scene.others, view, known))
    liars = [s for s, named in claimed.items() if known.role == DETECTIVE or view.seat in named]
    add("false_claim", LIE, liars)
    if "believe" in tactics:
        add("believe", TESTIMONY, next((n for s, n in claimed.items() if s not in liars), []))
    return clues
