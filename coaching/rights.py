"""A coach's lab work. Deleting the coach's row takes their jobs and lab matches with it."""

from accounts.models import Coach
from agents.models import Agent
from coaching.models import Job, KeptDrill
from matches.models import Match, Seat
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    jobs = Job.objects.filter(agent__owner=coach).prefetch_related("pairs")
    kept = KeptDrill.objects.filter(seat__agent__owner=coach)
    return {
        "lab": [
            {
                "kind": job.kind,
                "game": job.game_key,
                "status": job.status,
                "started_at": job.started_at,
                "request": job.request,
                "result": job.result,
                "pairs": [pair.score for pair in job.pairs.all()],
            }
            for job in jobs
        ],
        "kept_drills": list(kept.values("seat__match", "step", "title", "acceptable")),
    }


def forget(agent: Agent) -> None:
    """Its kept drills hang on seats, which outlive it. Other coaches' jobs may mention it."""
    KeptDrill.objects.filter(seat__agent=agent).delete()
    shared = Seat.objects.filter(match__in=agent.seats.values("match"))
    seats, matches = (set(shared.values_list(column, flat=True)) for column in ("pk", "match"))
    for job in Job.objects.filter(agent__in=shared.values("agent")).exclude(agent=agent):
        if job.request.get("seat") in seats or matches & set(_matches_read(job)):
            # A match that was played on holds a copy of the agent's messages.
            Match.objects.filter(pk=job.result.get("match", 0), kind=Match.Kind.LAB).delete()
            job.delete()


def _matches_read(job: Job) -> list[int]:
    return [job.request["match"]] if "match" in job.request else job.request.get("kept_from", [])
