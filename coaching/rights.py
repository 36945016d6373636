"""Export and erasure of a coach's lab work. Jobs and lab matches go with the coach's row."""

from dataclasses import asdict

from accounts.models import Coach
from agents.models import Agent
from coaching.lab.drills import KEPT_PREFIX
from coaching.model_reviews import findings_of
from coaching.models import Job, KeptDrill, LineSearch, ModelReview, SeatEvaluation
from matches.access import MatchAccess, Visitor
from matches.models import Match
from matches.redactions import Redactions
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    jobs = Job.objects.filter(agent__owner=coach).prefetch_related("pairs")
    kept = KeptDrill.objects.filter(seat__agent__owner=coach)
    evaluations = SeatEvaluation.objects.filter(seat__agent__owner=coach)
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
        "evaluations": list(evaluations.values("seat__match", "result")),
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
    request, matches = job.request, Match.objects.all()
    if not result:
        return result
    if job.kind == Job.Kind.RETHINK:
        for redactions in map(Redactions.of, matches.filter(seats=request["seat"])):
            result = result | {"move": _renamed(redactions, result["move"])}
    elif job.kind == Job.Kind.ADVICE:
        for redactions in map(Redactions.of, matches.filter(pk=request["match"])):
            notes = [note | {"why": redactions.renamed(note["why"])} for note in result["notes"]]
            result = result | {"notes": notes}
    elif job.kind == Job.Kind.DRILLS:
        # A drill may be gone, and then nothing says which of these matches it was kept from.
        for redactions in map(Redactions.of, matches.filter(pk__in=request.get("kept_from", []))):
            result = {
                which: {
                    key: _renamed(redactions, move) if key.startswith(KEPT_PREFIX) else move
                    for key, move in moves.items()
                }
                for which, moves in result.items()
            }
    elif job.kind == Job.Kind.CHECK and result.get("moves"):
        seats = [seat for seat, _ in request["positions"]]
        by_seat = {seat: Redactions.of(matches.get(seats=seat)) for seat in set(seats)}
        pairs = zip(seats, result["moves"], strict=True)
        moves = [[_renamed(by_seat[seat], move) for move in pair] for seat, pair in pairs]
        result = result | {"moves": moves}
    return result


def _renamed(redactions: Redactions, move: JsonObject | None) -> JsonObject | None:
    return move and redactions.renamed_fields(move)


def forget(agent: Agent) -> None:
    """Delete the agent's drills, reviews, evaluations and line searches. Its seats outlive it."""
    KeptDrill.objects.filter(seat__agent=agent).delete()
    ModelReview.objects.filter(seat__agent=agent).delete()
    SeatEvaluation.objects.filter(seat__agent=agent).delete()
    agent.line_searches.all().delete()
