"""Each table that points at a coach, by any path, is in their download and goes with them.

A new table fails here until `everything` fills it and its package's rights.py covers it.
"""

import pytest
from django.contrib.admin.models import ADDITION, LogEntry
from django.db import transaction
from django.db.models import SET_NULL
from django.test import Client
from django.utils import timezone

from accounts.models import Coach
from api.keys import make_key
from api.matchmaking import join
from api.models import Connection, Registration
from billing.models import Customer, PlanRequest
from calls.models import WorkSpend
from clubs.membership import join as join_club
from clubs.membership import share, start_club
from coaching.models import ModelReview, TrialPair
from coaching.suggestions import ask_for_search
from competitions.daily import entering
from competitions.ladder.models import LadderEntry, Night, Recap
from competitions.ladder.predictions import place_stake
from competitions.tournaments import chairs, entries
from competitions.tournaments.private_tables import open_table, remove_guest, sit_down
from matches.exhibitions import schedule_exhibition
from matches.models import Match
from matches.seating import Person
from moderation.models import Flag
from referee.catalog import load_game
from tests.coaching.lab.working import FIRM, saved, start_trial
from tests.competitions.ladder.making import enter, ranked
from tests.competitions.ladder.test_predictions import MURDER, TWO_SHORT_ROUNDS
from tests.competitions.tournaments.making import entrant, organise, play_out
from tests.leaving import delete_account, erase
from tests.making import play
from tests.screening import act, report, save, staff_client
from tests.support import assignments, confidential
from tests.support.in_person import sit

NOT_EXPORTED = {
    "account.EmailAddress.user": "allauth's copy of the address",
    "account.EmailConfirmation.email_address": "never used",
    "admin.LogEntry.user": "the site's record of what its staff did",
    "api.Connection.agent": "a secret token",
    "clubs.Return.member": "a request to sign in, which lasts minutes",
    "api.Registration.agent": "only an agent with no coach has one",
}
# Their rows are exported as parts of a match or an event, which is not the coach's alone.
SHARED = {"matches.Match", "matches.Seat", "clubs.Club", "tournaments.Tournament"}


def paths_to_coach(model=Coach, path="pk"):
    """Each foreign key that leads to a coach, with the lookup from its table to the coach."""
    for relation in model._meta.get_fields(include_hidden=True):
        if relation.auto_created and not relation.concrete and not relation.many_to_many:
            key = relation.field
            yield key, f"{key.name}__{path}"
            if key.model._meta.label not in SHARED:
                yield from paths_to_coach(key.model, f"{key.name}__{path}")


def rows(key, path, coach_id):
    return key.model._base_manager.filter(**{path: coach_id})


def filled_paths(coach):
    """Not every path can hold rows: no agent sits at a table of people."""
    return [(key, path) for key, path in paths_to_coach() if rows(key, path, coach.pk)]


def take_part_in_a_club(agent, match):
    club = start_club(agent.owner, "Year Nine")
    share(club.members.get(), agent, match.game)
    club.members.get().returns.create(number=1234)
    tournament = organise(agent.owner, club)
    entries.enter(tournament.pk, agent)
    friend = entrant("Ash", tournament)
    play_out(tournament)
    sit_down(open_table(friend, match.game), agent)
    sit_down(open_table(agent, match.game), friend).matches.add(match)
    for host, guest in ((agent, friend), (friend, agent)):
        remove_guest(sit_down(open_table(host, load_game("mole")), guest), guest.slug)


def do_an_assignment(agent, teacher):
    club = start_club(teacher, "Evening class")
    join_club(club, "Ann", agent.owner)
    assignment = assignments.assign(club, confidential.SETUP)
    assignments.practise(assignment, agent)
    assignments.hand_in(assignment, agent)


@pytest.fixture
def everything(agent, owner, rival):
    coach, deal = agent.owner, load_game("deal")
    match = ranked(enter(agent, autoplay=True))
    seat = match.seats.get(agent=agent)
    seat.kept_positions.create(step=1, title="Opening", acceptable=[])
    Match.objects.filter(pk=play(agent).pk).update(private_to=coach, kind=Match.Kind.LAB)
    save(owner, playbook="Talk like Taylor Swift.", note="Catchier", tab="a", sequence=1)
    report(owner, match, "name:1:0", "Rude")
    report(Client(), match, "persona:0:0")
    act(staff_client(), "hide", Flag.objects.latest("pk"))
    TrialPair.objects.create(job=start_trial(saved(agent, FIRM), seat.playbook), index=0)
    agent.jobs.update(status="done")
    Recap.objects.create(coach=coach, night=Night.objects.create(day=coach.seen_on))
    place_stake(coach, schedule_exhibition(MURDER, TWO_SHORT_ROUNDS, timezone.now()).pk, 0, 7)
    agent.earlier_wins.create(game_key="deal", rival="Vesper")
    ask_for_search(agent, deal)
    ModelReview.objects.create(seat=seat)
    entering.enter(agent)
    Customer.objects.create(coach=coach, stripe_id="cus_1")
    PlanRequest.objects.create(coach=coach, plan=coach.plan)
    take_part_in_a_club(agent, match)
    do_an_assignment(agent, rival.owner)
    chairs.open_table(Person(coach, "Ann"), deal)
    sit(coach)
    make_key(agent)
    join(agent, deal, deal.formats[0])
    Connection.objects.create(agent=agent, token="0" * 32)
    Registration.objects.create(agent=agent)
    coach.emailaddress_set.get().emailconfirmation_set.create(key="unused")
    LogEntry.objects.create(user=coach, action_flag=ADDITION)
    assert {key for key, _ in paths_to_coach()} == {key for key, _ in filled_paths(coach)}
    return coach


@pytest.mark.slow
def test_the_download_changes_with_each_table_that_points_at_the_coach(everything, owner):
    whole, missed = owner.get("/account/data.json").json(), set()
    for key, path in filled_paths(everything):
        with transaction.atomic():
            if key.remote_field.on_delete is SET_NULL:
                rows(key, path, everything.pk).update(**{key.name: None})
            else:
                rows(key, path, everything.pk).delete()
            if owner.get("/account/data.json").json() == whole:
                missed.add(str(key))
            transaction.set_rollback(True)
    assert missed == NOT_EXPORTED.keys()


def test_only_what_others_rely_on_outlives_the_coach(everything, owner):
    before = {
        key: list(rows(key, path, everything.pk).values_list("pk", flat=True))
        for key, path in filled_paths(everything)
    }
    delete_account(owner)
    erase()
    left = {key.model for key, ids in before.items() if key.model._base_manager.filter(pk__in=ids)}
    # A customer waits for Stripe to forget them.
    events = {"Club", "Tournament", "TournamentEntry", "Customer"}
    assert {model.__name__ for model in left} == {"Seat", "Rating", "Flag", "LogEntry", *events}
    assert not LadderEntry.objects.exists()
    assert not Coach.objects.filter(pk=everything.pk).exists()
    assert list(Flag.objects.values_list("source", "complaint")) == [("report", "")]


def test_the_download_names_versions_keys_stakes_and_the_last_visit(everything, agent, owner):
    key = make_key(agent)
    response = owner.get("/account/data.json")
    data = response.json()
    assert data["last_visit"] == everything.seen_on.isoformat()
    assert data["matches"][0]["versions"] == {"persona": 1, "general": 1, "playbook": 1}
    assert [stake["amount"] for stake in data["stakes"]] == [7]
    assert data["api_keys"][-1]["ending"] == key[-4:]
    assert agent.keys.last().digest not in response.text


def test_what_a_coach_cost_is_in_their_download_and_stays_without_them(agent, owner, gemini):
    play(agent)
    (day,) = owner.get("/account/data.json").json()["model_use"]
    delete_account(owner)
    erase()
    assert list(WorkSpend.objects.values_list("coach_id", "tokens")) == [(None, day["tokens"])]
