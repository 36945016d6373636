"""Exporting and erasing the cases of the clubs that a coach organises."""

from accounts.models import Coach
from cases.models import Case
from cases.saving import delete_case
from matches.access import MatchAccess, Visitor
from matches.download import match_json
from referee.shapes import JsonObject


def export(coach: Coach) -> JsonObject:
    return {
        "cases": [
            {
                "id": case.pk,
                "club": case.club.name,
                "versions": list(case.versions.values("number", "saved_at", "setup")),
                "house_matches": [
                    match_json(MatchAccess.or_404(match.pk, Visitor(coach.pk)))
                    for match in case.house_matches.all()
                ],
            }
            for case in Case.objects.filter(club__organiser=coach).select_related("club")
        ]
    }


def forget(coach: Coach) -> None:
    """Delete their cases, which nobody else may open. Their assignments must have gone first."""
    for case in Case.objects.filter(club__organiser=coach):
        delete_case(case)
