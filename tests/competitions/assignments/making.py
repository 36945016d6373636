from datetime import timedelta

from django.utils import timezone

from competitions.assignments import tasks
from tests.making import client_of

SETUP = {
    "title": "Titlemarker lease",
    "story": "Storymarker has a flat to let.",
    "roles": [
        {"name": "Landlord", "brief": "Landlordsecret needs a tenant."},
        {"name": "Tenant", "brief": "Tenantsecret needs a flat."},
    ],
    "issues": [
        {
            "name": "Rentmarker",
            "options": ["Low", "Fair", "High"],
            "points": [[0, 41_771, 73_331], [86_663, 52_229, 0]],
        }
    ],
    "walk_away": [11_113, 12_227],
    "first": 0,
    "move_limit": 4,
}
SECRETS = (("Landlordsecret", "41,771", "11,113"), ("Tenantsecret", "52,229", "12,227"))
"""By seat."""


def get(agent, assignment, part=""):
    return client_of(agent.owner).get(f"{assignment.get_absolute_url()}{part}", follow=True)


def post(agent, assignment, part, **data):
    address = f"{assignment.get_absolute_url()}{part}"
    response = client_of(agent.owner).post(address, data, follow=True)
    assignment.refresh_from_db()
    return response


def shown(response, words):
    return [each for each in words if each in response.content.decode()]


def fall_due(assignment):
    assignment.change(due_at=timezone.now())
    tasks.sweep()
    assignment.refresh_from_db()


def typed(**fields):
    """What the form sends, with a due date in two days."""
    usual = {
        "name": "Week three",
        "subject": "deal",
        "sides": "roles",
        "steps": ["negotiate", "coach", "hand_in", "reflect"],
        "due_at": f"{(timezone.now() + timedelta(2)).date()}T09:00",
        "time_zone": "UTC",
        "ranking": "aim",
    }
    return usual | fields
