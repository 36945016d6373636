"""A coach's lab work. Deleting the coach's row takes their own with it."""

from accounts.models import Coach
from agents.models import Agent
from coaching.models import Job, KeptDrill
from matches.models import Seat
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
    """Its opponents' lab moves may mention it by name. Their trials never do."""
    opponents = Seat.objects.filter(match__in=agent.seats.values("match")).values("agent")
    Job.objects.filter(agent__in=opponents).exclude(kind=Job.Kind.TRIAL).delete()
