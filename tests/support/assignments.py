"""Assignments and their students, made by the same functions that the pages use."""

from datetime import timedelta

from django.utils import timezone

from cases.saving import copy_into
from clubs.membership import join
from competitions.assignments import closing, handing_in, playing
from competitions.assignments.models import Step
from competitions.assignments.roles import enrol, work_of
from competitions.tournaments import rounds, tasks
from matches import runner
from matches.models import Match
from matches.seating import Person
from tests.support import in_person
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


def work_by(assignment, agent):
    return work_of(assignment, agent.owner_id)


def negotiate(assignment, agent, name="Ann"):
    """Seat the agent's coach, and run the match until it waits for them."""
    start = playing.negotiate(work_by(assignment, agent), Person(agent.owner, name))
    return in_person.run(start.match)


def practise(assignment, agent):
    """Play the agent's whole match against the house."""
    return in_person.run(playing.play_agent(work_by(assignment, agent), agent).match)


def hand_in(assignment, agent):
    work = work_by(assignment, agent)
    handing_in.hand_in(work, agent, [str(each.pk) for each in handing_in.to_hand_in(work, agent)])
    return work


def play_tournament(assignment, play=lambda match: runner.run(match.pk)):
    """Make it due if it is not, and play its whole tournament as the workers do."""
    closing.play_now(assignment)
    assignment.refresh_from_db()
    tournament = assignment.tournament
    while not tournament.ended_at:
        running = Match.objects.running().filter(in_tournament__tournament=tournament)
        assert running
        for match in running:
            play(match)
        rounds.advance(tournament.pk)
        tournament.refresh_from_db()
    tasks.write_debrief(tournament.pk)
    return tournament
