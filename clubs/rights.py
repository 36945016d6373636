"""Exporting a coach's memberships, and leaving their clubs without an organiser."""

from accounts.models import Coach
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    return {
        "clubs": [
            {
                "name": member.club.name,
                "your_name": member.name,
                "joined_at": member.joined_at,
                "is_organiser": member.club.is_run_by(coach.pk),
                "shared_playbooks": dict(member.shared.values_list("text", "number")),
            }
            for member in coach.memberships.select_related("club")
        ]
    }


def forget(coach: Coach) -> None:
    coach.organised_clubs.update(organiser=None)
