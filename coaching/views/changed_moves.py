"""The moves that a test's page shows, from the largest change down."""

from dataclasses import dataclass

from agents.faces import Face
from coaching.experiment.repeats import Difference
from coaching.lab.moves import MoveText, answer_from, describe_move
from coaching.lab.positions import Place, places_of
from coaching.models import Job
from coaching.views.scenes import Scene
from matches.transcript import move_anchor
from referee.drills import is_among
from referee.game import Game
from referee.moves import Answer, Move
from referee.shapes import JsonObject

LABELS = {
    Difference.MOVE: "A different move",
    Difference.CLAIM: "A different claim",
    Difference.WORDS: "Other words",
    Difference.NONE: "No change",
}


@dataclass(frozen=True)
class ChangedMove:
    game: Game
    face: Face
    place: Place
    difference: Difference
    old: Answer
    new: Answer

    @property
    def label(self) -> str:
        return LABELS[self.difference]

    @property
    def in_short(self) -> str:
        """Both moves in a few words, if those tell them apart."""
        old, new = map(self._in_short, (self.old, self.new))
        return f"{old} → {new}" if self.difference == Difference.MOVE and old != new else ""

    @property
    def scene(self) -> Scene:
        place = self.place
        return Scene.of(self.game, place.position, place.seat, place.names, self.face)

    @property
    def replay(self) -> str:
        place = self.place
        if not place.redactions:
            return ""
        anchor = move_anchor(place.position.step, place.seat)
        return f"{place.redactions.match.get_absolute_url()}#{anchor}"

    @property
    def moves(self) -> list[tuple[MoveText, bool | None]]:
        """The old move and the new, each with whether it is right where the position says."""
        right = self.place.acceptable
        answers = (self.old, self.new)
        return [(self._told(each), is_among(each, right) if right else None) for each in answers]

    @property
    def rank(self) -> tuple[int, bool, int]:
        """Another action is a larger change than another target or share, and then points count."""
        old, new = (each.action if isinstance(each, Move) else "" for each in (self.old, self.new))
        gap = (self._told(self.old).worth or 0) - (self._told(self.new).worth or 0)
        return list(Difference).index(self.difference), old == new, -abs(gap)

    def _in_short(self, answer: Answer) -> str:
        if not isinstance(answer, Move):
            return "no move"
        target, worth = answer.arguments.get("target"), self._told(answer).worth
        words = answer.action if target is None else f"{answer.action} {self.place.names[target]}"
        return words if worth is None else f"{words} for {worth}"

    def _told(self, answer: Answer) -> MoveText:
        place = self.place
        return describe_move(self.game, place.position, place.seat, place.names, answer)


def changed_moves(job: Job) -> list[ChangedMove]:
    """Return the positions in which something changed, and the kept ones."""
    found = [
        ChangedMove(
            job.game,
            job.agent.face,
            place,
            Difference(moves["difference"]),
            _answer(place, moves["old"]),
            _answer(place, moves["new"]),
        )
        for place, moves in zip(places_of(job), job.result["moves"], strict=True)
        if moves["difference"] or place.is_kept or job.result.get("lists_all")
    ]
    return sorted(found, key=lambda each: each.rank)


def _answer(place: Place, stored: JsonObject | None) -> Answer:
    if stored is None:
        assert place.played
        return place.played
    renamed = place.redactions.renamed_fields(stored) if place.redactions else stored
    return answer_from(place.position, place.seat, renamed)
