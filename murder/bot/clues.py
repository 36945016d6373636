"""How the practice bot weighs the other players."""

import re
from collections import Counter, defaultdict

from murder.casting import MURDERER
from murder.knowledge import Knowledge
from murder.rounds import DEATHS, TURNS
from referee.bots.tactics import Tactics
from referee.events import Event
from referee.shapes import Seat
from referee.views import of_kind

CLAIM = re.compile(r"\bI(?: am|['’]m) (?:the|a) detective\b", re.IGNORECASE)
PROOF, FALSE_CLAIM, CLAIMED = 1000, 100, 20


def clues_against(known: Knowledge, tactics: Tactics) -> dict[Seat | None, Counter[str]]:
    """Return, by seat, the weight of each kind of clue that these tactics look for."""
    clues: dict[Seat | None, Counter[str]] = defaultdict(Counter)
    deaths = of_kind(known.events, *DEATHS)
    cleared = {death["target"] for death in deaths if death.data.get("role") != MURDERER}
    accusations = list(of_kind(known.events, "accuse"))
    if "follow" in tactics:
        for each in filter(known.is_recent, accusations):
            clues[each["target"]]["follow"] += each.seat != known.seat
    if "believe" in tactics:
        for claim in filter(_is_claim, accusations):
            if claim["target"] in (*cleared, known.seat):
                clues[claim.seat]["false_claim"] = FALSE_CLAIM
            else:
                clues[claim["target"]]["believe"] = CLAIMED
    if "voting_record" in tactics:
        for vote in of_kind(known.events, "vote"):
            clues[vote.seat]["voting_record"] += vote["target"] in cleared
    if "watch_quiet" in tactics:
        accusers = {each.seat for each in accusations}
        for turn in of_kind(known.events, *TURNS):
            clues[turn.seat]["watch_quiet"] += 2 * (turn.seat not in accusers)
    if "avenge" in tactics:
        victims = [death["target"] for death in of_kind(known.events, "murdered")]
        for each in accusations:
            clues[each["target"]]["avenge"] += 3 * (each.seat in victims[-1:])
    if "partner" in tactics:
        for each in filter(known.is_recent, accusations):
            clues[each["target"]]["partner"] += CLAIMED * (each.seat in known.partners)
    if finding := known.finding:
        clues[finding["target"]]["finding"] = PROOF if finding["is_murderer"] else -PROOF
    return clues


def _is_claim(accusation: Event) -> bool:
    return bool(CLAIM.search(accusation.say))
