"""How the practice bot weighs the other players."""

import re

from murder.knowledge import Knowledge
from referee.bots.tactics import Tactics
from referee.events import Event
from referee.hidden_roles.bot.clues import Clues, clues_against
from referee.hidden_roles.bot.scene import Scene
from referee.shapes import Seat
from referee.views import of_kind

CLAIM = re.compile(r"\bI(?: am|['’]m) (?:the|a) detective\b", re.IGNORECASE)
PROOF, FALSE_CLAIM, CLAIMED = 1000, 100, 20


def case_against(scene: Scene, known: Knowledge, tactics: Tactics) -> Clues:
    """Return, by seat, the weight of each kind of clue that these tactics look for."""
    clues = clues_against(scene, tactics)

    def add(kind: str, weight: int, seat: Seat | None) -> None:
        if seat is not None and seat in clues:
            clues[seat][kind] = weight

    if "believe" in tactics:
        for claim in filter(_is_claim, of_kind(known.events, "accuse")):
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


def _is_claim(accusation: Event) -> bool:
    return bool(CLAIM.search(accusation.say))
