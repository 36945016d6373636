"""A coach's lab work. Deleting the coach's row takes their jobs and lab matches with it."""

from accounts.models import Coach
from agents.models import Agent
from coaching.models import Job, KeptDrill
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
    """Its kept drills hang on seats, which outlive it. Other coaches' lab work stays."""
    KeptDrill.objects.filter(seat__agent=agent).delete()
