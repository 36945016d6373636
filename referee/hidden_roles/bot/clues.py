"""The clues that a bot finds in the record of a round."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import TypeAlias

from referee.bots.tactics import Tactics
from referee.hidden_roles.bot.scene import Scene
from referee.shapes import Seat

Clues: TypeAlias = Mapping[Seat, defaultdict[str, int]]
"""The weight of each kind of clue against each player."""

REASONS = {
    "avenge": "the last victim had accused them",
    "voting_record": "they voted against an innocent player",
    "watch_quiet": "they have accused nobody",
    "follow": "the table is leaning that way",
    "hunch": "it is only a hunch",
    **dict.fromkeys(("found", "finding"), "my investigation showed that they are guilty"),
    "false_claim": "their claim to be the {investigator} cannot be true",
    "believe": "the {investigator} has named them",
    "shielded": "they did not vote against a player who proved guilty",
    "contradiction": "they have contradicted themselves",
    "slander": "they alleged a contradiction that the record does not show",
    "latest": "the last accusation sounded right",
    "own_story": "I have said that I found them out",
}
"""What a bot thinks of each kind of clue."""
ARGUABLE = frozenset(
    ("follow", "avenge", "voting_record", "watch_quiet", "shielded", "contradiction", "latest")
)
"""The kinds that an argument can weaken. It cannot weaken a finding, or a coach's order."""


def clues_against(scene: Scene, tactics: Tactics, *, cleared: Collection[Seat] = ()) -> Clues:
    """Weigh the clues that the tactics look for. `cleared` are known innocent to this seat."""
    clues: dict[Seat, defaultdict[str, int]] = {seat: defaultdict(int) for seat in scene.others}

    def add(kind: str, weight: int, seats: Iterable[Seat | None]) -> None:
        for seat in seats if kind in tactics else ():
            if seat in clues:
                clues[seat][kind] += weight

    record, accusations = scene.record, scene.record.accusations
    add("follow", 1, (each.of for each in accusations if each.today and each.by != scene.seat))
    add("avenge", 3, (each.of for each in accusations if each.by == record.last_victim))
    innocents = {*record.innocents, *cleared}
    add("voting_record", 1, (vote.seat for _, vote in record.votes if vote["target"] in innocents))
    accusers = {each.by for each in accusations}
    add("watch_quiet", 3, (remark.by for remark in record.remarks if remark.by not in accusers))
    return clues
