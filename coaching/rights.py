"""Export and erasure of a coach's lab work and reviews."""

from dataclasses import asdict

from accounts.models import Coach
from agents.models import Agent
from coaching.model_reviews import findings_of
from coaching.models import Job, KeptPosition, LineSearch, ModelReview
from matches.access import MatchAccess, Visitor
from matches.models import Match
from matches.redactions import Redactions
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    jobs = Job.objects.filter(agent__owner=coach).prefetch_related("pairs")
    kept = KeptPosition.objects.filter(seat__agent__owner=coach)
    searches = LineSearch.objects.filter(agent__owner=coach)
    reviews = ModelReview.objects.filter(seat__agent__owner=coach).select_related("seat")
    return {
        "lab": [
            {
                "kind": job.kind,
                "game": job.game_key,
                "status": job.status,
                "started_at": job.started_at,
                "request": job.request,
                "result": _result_of(job),
                "pairs": [pair.score for pair in job.pairs.all()],
            }
            for job in jobs
        ],
        "kept_drills": list(kept.values("seat__match", "step", "title", "acceptable")),
        "lines_tried": list(searches.values("agent__name", "game_key", "result")),
        "reviews": [_review_json(review, coach) for review in reviews.order_by("pk")],
    }


def _review_json(review: ModelReview, coach: Coach) -> JsonObject:
    match_id = review.seat.match_id
    findings = findings_of(review, MatchAccess.or_404(match_id, Visitor(coach.pk)))
    return {"match": match_id, "status": review.status, **(asdict(findings) if findings else {})}


def _result_of(job: Job) -> JsonObject:
    """Return the job's result, without the names that were removed from its matches."""
    result: JsonObject = job.result
    if result and job.kind == Job.Kind.ADVICE:
        for redactions in map(Redactions.of, Match.objects.filter(pk=job.request["match"])):
            notes = [note | {"why": redactions.renamed(note["why"])} for note in result["notes"]]
            result = result | {"notes": notes}
    elif "moves" in result:
        seats = [place.get("seat") for place in job.request["positions"]]
        by_seat = {each: Redactions.of(Match.objects.get(seats=each)) for each in {*seats} if each}
        moves = zip(map(by_seat.get, seats), result["moves"], strict=True)
        result = result | {"moves": [_renamed(*each) for each in moves]}
    return result


def _renamed(redactions: Redactions | None, moves: JsonObject) -> JsonObject:
    sides = [side for side in ("old", "new") if moves[side]]
    return moves | {side: redactions.renamed_fields(moves[side]) for side in sides if redactions}


def forget(agent: Agent) -> None:
    """Delete the agent's tests, kept positions, reviews and line searches, before its matches."""
    agent.jobs.all().delete()
    KeptPosition.objects.filter(seat__agent=agent).delete()
    ModelReview.objects.filter(seat__agent=agent).delete()
    agent.line_searches.all().delete()
