"""How the practice bot weighs the other players."""

from murder.knowledge import Knowledge
from referee.bots.tactics import Tactics
from referee.hidden_roles.bot.clues import Clues, clues_against
from referee.hidden_roles.bot.scene import Scene
from referee.shapes import Seat
from referee.views import of_kind

PROOF, FALSE_CLAIM, CLAIMED = 1000, 100, 20


def case_against(scene: Scene, known: Knowledge, tactics: Tactics) -> Clues:
    """Return, by seat, the weight of each kind of clue that these tactics look for."""
    clues = clues_against(scene, tactics)

    def add(kind: str, weight: int, seat: Seat | None) -> None:
        if seat is not None and seat in clues:
            clues[seat][kind] = weight

    if "believe" in tactics and (steps := {claim.step for claim in scene.record.claims}):
        for claim in of_kind(known.events, "accuse"):
            if claim.step not in steps:
                continue
            if claim["target"] in (*scene.record.innocents, known.seat):
                add("false_claim", FALSE_CLAIM, claim.seat)
            else:
                add("believe", CLAIMED, claim["target"])
    if "partner" in tactics:
        for each in scene.accusations:
            if each.today and each.by in known.partners:
                add("partner", CLAIMED, each.of)
    for seat in scene.found:
        add("finding", PROOF, seat)
    return clues
