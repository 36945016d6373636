from clubs.membership import join, start_club
from competitions.tournaments import entries, rounds, tasks
from competitions.tournaments.models import Tournament
from competitions.tournaments.results import Results
from matches.models import Match
from tests.making import client_of, fast_forward, make_agent

NAMES = ("Ash", "Birch", "Cedar", "Dill", "Elm", "Fern", "Gorse", "Hazel")


def organise(coach, club=None, **fields):
    usual = {"name": "The Cup", "game_key": "deal", "system": "round_robin", "seed": "7"}
    return Tournament.objects.create(organiser=coach, club=club, **usual | fields)


def entrant(name, tournament=None, **texts):
    agent = make_agent(name, f"{name.lower()}@example.com", **texts)
    if tournament and tournament.club:
        join(tournament.club, f"{name}’s coach", agent.owner)
    if tournament:
        entries.enter(tournament.pk, agent)
    return agent


def with_entrants(coach, count, in_club=False, **fields):
    tournament = organise(coach, start_club(coach, "Year Nine") if in_club else None, **fields)
    return tournament, [entrant(name, tournament) for name in NAMES[:count]]


def press(tournament, action, coach=None, **data):
    tournament.refresh_from_db()
    client = client_of(coach or tournament.organiser)
    address = f"{tournament.get_absolute_url()}{action}/"
    response = client.post(address, {"round": tournament.round, **data}, follow=True)
    tournament.refresh_from_db()
    return response


def go_on(tournament):
    tournament.refresh_from_db()
    rounds.go_on(tournament.pk, tournament.round)
    tournament.refresh_from_db()


def running():
    return list(Match.objects.running().filter(kind="tournament").order_by("pk"))


def play_round(tournament):
    """As the workers do."""
    for match in running():
        tasks.follow_match(fast_forward(match).pk)
    tournament.refresh_from_db()


def play_out(tournament):
    while not tournament.ended_at:
        assert tournament.is_waiting or running()
        go_on(tournament) if tournament.is_waiting else play_round(tournament)
    tasks.write_debrief(tournament.pk)
    tournament.refresh_from_db()
    return Results(tournament)
