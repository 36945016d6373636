"""Assignments and their students, made by the same functions that the pages use."""

from datetime import timedelta

from django.utils import timezone

from cases.saving import copy_into
from clubs.membership import join
from competitions.assignments.models import Step
from competitions.assignments.roles import enrol
from tests.support.coaches import make_agent


def assign(club, setup=None, **fields):
    """Set every step, due in a week, on the case with that setup or else on Deal."""
    usual = {
        "title": "Week three",
        "game_key": "case" if setup else "deal",
        "case_version": setup and copy_into(club, setup),
        "steps": Step.values,
        "due_at": timezone.now() + timedelta(days=7),
    }
    assignment = club.assignments.create(**usual | fields)
    enrol(assignment)
    return assignment


def student(club, name, **texts):
    """Return the agent of a new member, whose name in the club is "<name>’s coach"."""
    agent = make_agent(name, f"{name.lower()}@example.com", **texts)
    join(club, f"{name}’s coach", agent.owner)
    return agent
