"""What must hold on every route, the admin's too."""

import re
from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from accounts.allowance import today
from accounts.coaches import find_or_add_coach
from api.keys import make_key
from api.models import Lobby
from billing.models import Customer, PlanRequest
from clubs.membership import join, start_club
from coaching.models import Job
from competitions.assignments.handing_in import reflect
from competitions.daily.entering import enter
from competitions.daily.models import Day
from competitions.ladder.models import LadderEntry, Night
from competitions.ladder.recap_mail import unsubscribe_token
from competitions.ladder.seasons import rate_match
from competitions.tournaments import entries
from competitions.tournaments.private_tables import open_table
from matches.challenges import challenge_token
from matches.models import Match
from moderation.models import Flag, Term
from playbooks.models import Draft
from playbooks.versions import save_texts
from referee.catalog import GAME_KEYS
from tests.cases.making import marked_case
from tests.coaching.lab.working import start_test
from tests.competitions.tournaments.making import organise, play_out
from tests.making import finish, play_steps, start
from tests.routes import every_address
from tests.screening import act, report, save, seat_in, staff_client
from tests.scripting import speaking
from tests.support.assignments import assign, hand_in

MARKERS = (
    "ZQXJKVW-PLAYBOOK",
    "ZQXJKVW-NOTE",
    "ZQXJKVW-DRAFT",
    "ZQXJKVW-BLOCKED",
    "ZQXJKVW-RECITAL",
    "ZQXJKVW-TESTED",
    "ZQXJKVW-REFLECTION",
    "ZQXJKVW-BRIEF",
)
# As a whole word, since random tokens hold these three letters now and then.
ANY_MARKER = re.compile(r"\bZQXJKVW\b", re.IGNORECASE)
PLAYBOOK = "ZQXJKVW-PLAYBOOK: open high and then give up one small thing each turn until they tire."
INLINE = re.compile(
    r"<script(?![^>]*\b(?:src=|type=\"application/json\"))|<style|<[^>]*\s(?:style|on[a-z]+)="
)


@pytest.fixture
def staff(db):
    return staff_client()


@pytest.fixture
def addresses(agent, owner, rival, staff, gemini):
    save_texts(agent, dict.fromkeys(["general", *GAME_KEYS], PLAYBOOK), note="ZQXJKVW-NOTE")
    gemini.respond = speaking({PLAYBOOK: f"ZQXJKVW-RECITAL {PLAYBOOK}"})
    finished = finish(seat_in(start(agent), 1, rival))
    running = play_steps(start(agent, "mole"), 3)
    save(owner, playbook="ZQXJKVW-BLOCKED Taylor Swift", general="ZQXJKVW-DRAFT")
    report(staff, finished, "persona:0:0")
    act(staff, "uphold", Flag.objects.get(source="save"))
    Term.objects.create(words="Zorblat")
    step = finished.moves.filter(seat=0).earliest("step").step
    start_test(agent, playbook="ZQXJKVW-TESTED")
    finished.seats.get(agent=agent).kept_positions.create(step=step, title="ZQXJKVW-DRILL")
    rate_match(finished)
    LadderEntry.objects.create(agent=agent, autoplay=True)
    night = Night.objects.create(day=today(), is_over=True)
    night.matches.add(finished)
    recap = agent.owner.recaps.create(night=night)
    tokens = [challenge_token(agent, finished.game), unsubscribe_token(agent.owner)]
    make_key(agent)
    for board in enter(agent).boards.all():
        finish(board.seat.match)
    Day.objects.update(date=today() - timedelta(1))
    Match.objects.update(sealed_until=None)
    club = start_club(agent.owner, "Year Nine", is_private=False)
    member = join(club, "Bo", rival.owner)
    assignment = assign(club)
    case = marked_case(club, "ZQXJKVW-BRIEF")
    course = start_club(find_or_add_coach("teacher@example.com")[0], "Year Ten")
    for each in (agent, rival):
        join(course, each.name, each.owner)
    homework = assign(course)
    reflect(hand_in(homework, agent), "ZQXJKVW-REFLECTION")
    tournament = organise(agent.owner, club)
    for each in (agent, rival):
        entries.enter(tournament.pk, each)
    play_out(tournament)
    Customer.objects.create(coach=agent.owner, stripe_id="cus_1")
    PlanRequest.objects.create(coach=agent.owner, plan=agent.owner.plan)
    lobby = Lobby.objects.create(game_key="mafia", format_key="mafia", starts_at=running.started_at)
    widest_views = [f"{each.get_absolute_url()}?view=all" for each in (finished, running)]
    return widest_views + every_address(
        {
            "slug": [agent.slug],
            "game": ["deal"],
            "text_key": ["general", "deal"],
            "number": [2],
            "match_id": [finished.pk, running.pk],
            "flag_id": Flag.objects.values_list("pk", flat=True),
            "day": [today() - timedelta(1)],
            "step": [step],
            "plan_id": [agent.owner.plan_id],
            "club_id": [club.pk],
            "case_id": [case.pk],
            "code": [club.code],
            "member_id": [member.pk],
            "return_id": [member.returns.create(number=1234).pk],
            "tournament_id": [tournament.pk],
            "assignment_id": [assignment.pk, homework.pk],
            "table_token": [open_table(agent, finished.game).token],
            "job_id": Job.objects.values_list("pk", flat=True),
            "recap_id": [recap.pk],
            "key_id": agent.keys.values_list("pk", flat=True),
            "lobby_id": [lobby.pk],
            "game_id": [lobby.pk],
            "route": ["turn", "vote", "night-action"],
            "text": ["general"],
            "token": ["unknown", *tokens],
            "app_label": {model._meta.app_label for model in admin.site._registry},
            "content_type_id": [ContentType.objects.get_for_model(Draft).pk],
            "object_id": Draft.objects.values_list("pk", flat=True),
            "url": ["playbooks/version/", "playbooks/draft/"],
        }
    )


def walk(client, addresses, methods):
    """Each request is undone, so that signing out or deleting does not cut the walk short."""
    cookies = deepcopy(client.cookies)
    for address in addresses:
        for method in methods:
            with transaction.atomic():
                response = getattr(client, method)(address)
                transaction.set_rollback(True)
            client.cookies = deepcopy(cookies)
            yield address, response, response.getvalue().decode(errors="replace")


@pytest.mark.slow
def test_a_marker_in_a_playbook_is_seen_by_its_owner_alone(
    addresses, owner, other_coach, stranger, staff
):
    own = "".join(body for _, _, body in walk(owner, addresses, ["get"]))
    assert [marker for marker in MARKERS if marker not in own] == []

    for who, client in {"another coach": other_coach, "stranger": stranger, "staff": staff}.items():
        for address, response, body in walk(client, addresses, ["get", "post"]):
            assert not ANY_MARKER.findall(f"{response.headers}{body}"), f"{who} at {address}"


@pytest.mark.slow
def test_every_page_has_a_strict_policy_and_no_inline_script_or_style(addresses, agent, owner):
    agent.owner.is_staff = True
    agent.owner.save()
    for address, response, body in walk(owner, addresses, ["get"]):
        policy = response["Content-Security-Policy"]
        assert "default-src 'none'; script-src 'self';" in policy, address
        assert "unsafe" not in policy, address
        if response.get("Content-Type", "").startswith("text/html"):
            assert not INLINE.findall(body), address


def test_a_route_with_an_unknown_parameter_fails_by_name(db):
    with pytest.raises(AssertionError, match=r"The route /\S+ needs sample values"):
        every_address({})
