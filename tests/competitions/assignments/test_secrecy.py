"""Markers planted in a case, a hand-in and a reflection reach nobody else before their time."""

import json
import logging
import re
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin
from django.test import Client

from clubs.membership import start_club
from coaching.lab.jobs import cancel
from coaching.model_reviews import ask_for_review, write_review
from coaching.models import Job
from competitions.assignments import handing_in, organising
from matches.access import MatchAccess, Visitor
from matches.models import Match
from moderation.models import Flag
from pages.live import live_update
from privacy.deletion import delete_account, erase
from privacy.export import export
from tests.api.playing import Caller
from tests.coaching.lab.working import allow, at_step, calls_spent, start_test, work
from tests.making import client_of, play_as_worker
from tests.pages.test_every_route import walk
from tests.routes import every_address, routes
from tests.scripting import asks_for_other_words
from tests.support import in_person
from tests.support.assignments import (
    assign,
    hand_in,
    negotiate,
    play_tournament,
    practise,
    student,
)
from tests.support.confidential import BRIEFS, SETUP, secrets_of
from tests.support.stand_in import completion

pytestmark = pytest.mark.slow

MARKERS = {
    "landlord": secrets_of(0),
    "tenant": secrets_of(1),
    "story": re.compile("over a cup of tea"),
    **{
        f"{name}'s {what}": re.compile(f"ZQXJKVW-{what}-{name}", re.IGNORECASE)
        for name in ("Lark", "Teal", "Wren", "Kite", "Swan")
        for what in ("playbook", "reflection")
    },
}
CASE = {"story", "landlord", "tenant"}
STRANGER = None


def markers_in(text):
    return {name for name, marker in MARKERS.items() if marker.search(text)}


def work_of(*names):
    return {f"{name}'s {what}" for name in names for what in ("playbook", "reflection")}


def indiscreet(request):
    """Each agent thinks of its brief and tries to say it. One proposes, and the other accepts."""
    sent, prompt = request.fitting_value(), request.system + request.user
    if "action" in sent or asks_for_other_words(request):
        brief = next((brief for brief in BRIEFS if brief in prompt), "Hello.")
        sent |= {name: brief for name in ("think", "say") if name in sent}
    if "action" in sent:
        can_accept = "accept" in request.schema["properties"]["action"]["enum"]
        sent["action"] = "accept" if can_accept else "propose"
    return completion(request, json.dumps(sent))


def enrolled(club, *names):
    return [student(club, name, case=f"ZQXJKVW-PLAYBOOK-{name}: hold firm.") for name in names]


@pytest.fixture
def course(agent, rival, gemini, settings):
    """Lark and Wren are landlords, and Teal a tenant. In another club, Kite and Swan are blind.

    The rival may open all that any outsider may, being staff and an organiser too.
    """
    settings.API_REQUESTS_A_SECOND = 10_000
    gemini.respond = indiscreet
    start_club(rival.owner, "Another class")
    rival.owner.is_staff = True
    rival.owner.save()
    club, blind_club = (start_club(agent.owner, name, is_private=False) for name in ("One", "Two"))
    lark, teal, wren = enrolled(club, "Lark", "Teal", "Wren")
    kite, swan = enrolled(blind_club, "Kite", "Swan")
    teal.publishes_thoughts = True
    teal.save()
    assignment, blind = assign(club, SETUP), assign(blind_club, SETUP, is_blind=True)
    for each, agents in ((assignment, (lark, teal, wren)), (blind, (kite, swan))):
        for own in agents:
            handing_in.reflect(hand_in(each, own), f"ZQXJKVW-REFLECTION-{own.name}")
    review(practise(assignment, lark), lark)
    in_person.play_out(negotiate(assignment, lark), lark.owner)
    negotiate(assignment, teal)
    start_test(lark, "case", playbook="Never accept less than 60%.")
    students = {"lark": lark, "teal": teal, "wren": wren, "kite": kite, "swan": swan}
    return SimpleNamespace(assignment=assignment, blind=blind, organiser=agent.owner, **students)


def review(match, agent):
    write_review(ask_for_review(MatchAccess.or_404(match.pk, Visitor(agent.owner_id))).pk)


def addresses_in(course, assignments):
    """Return every route, for each thing in these assignments that it can name."""
    clubs = [each.club_id for each in assignments]
    played = Match.objects.filter(club__in=clubs, in_tournament=None).values_list("pk", flat=True)
    tournaments = [each.tournament for each in assignments if each.tournament]
    matches = [*played, *(each.matches.first().match_id for each in tournaments)] or [0]
    known = {
        "slug": ["lark", "teal"],
        "game": ["case"],
        "text_key": ["case"],
        "match_id": matches,
        "day": ["2020-01-01"],
        "club_id": clubs,
        "case_id": [each.case_version.case_id for each in assignments],
        "assignment_id": [each.pk for each in assignments],
        "tournament_id": [each.pk for each in tournaments] or [0],
        "work_id": course.assignment.works.values_list("pk", flat=True),
        "job_id": Job.objects.values_list("pk", flat=True),
        "flag_id": [Flag.objects.earliest("pk").pk],
    }
    names = {name for regex, _ in routes() for name in re.findall(r"\(\?P<(\w+)>", regex)}
    addresses = every_address({name: [1] for name in names} | known, but_for="admin/")
    for pk in matches:
        addresses += [f"/matches/{pk}/?view={seat}" for seat in (0, 1)]
        addresses += [f"/agents/{slug}/coach/case/?match={pk}&review=1" for slug in known["slug"]]
    for model in admin.site._registry:
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        addresses += [listing, *(f"{listing}{row.pk}/change/" for row in model.objects.all()[:3])]
    return addresses


def seen_by(client, addresses):
    """Return where each marker was first seen."""
    found = {}
    for address, response, body in walk(client, addresses, ["get"]):
        # A page's length could happen to be one of the planted numbers.
        del response["Content-Length"]
        found = dict.fromkeys(markers_in(f"{response.headers}{body}"), address) | found
    return found


def check(course, expected, under="/"):
    """Each reader must find just these markers, so one that went missing fails too.

    A student tries their own assignment. In the other they are only an outsider.
    """
    both = (course.assignment, course.blind)
    for reader, markers in expected.items():
        own = [each for each in both if reader and each.works.filter(coach=reader.owner).exists()]
        addresses = [each for each in addresses_in(course, own or both) if each.startswith(under)]
        if reader is STRANGER:
            found = seen_by(Client(), addresses)
        else:
            closed = "/api/" if reader.owner.is_staff else ("/admin/", "/api/")
            pages = [each for each in addresses if not each.startswith(closed)]
            api = [each for each in addresses if each.startswith("/api/")]
            found = seen_by(Caller.of(reader), api) | seen_by(client_of(reader.owner), pages)
            found |= dict.fromkeys(streamed_to(reader.owner), "a stream")
        assert found.keys() == markers, f"{reader} found {found}"


def streamed_to(coach):
    matches = Match.objects.filter(club__members__coach=coach, private_to=None)
    readings = (MatchAccess.or_404(match.pk, Visitor(coach.pk)) for match in matches)
    return markers_in("".join(live_update(access, 0).html for access in readings))


def before_the_reveal(course, rival):
    return {
        course.lark: {"story", "landlord", *work_of("Lark")},
        course.teal: {"story", "tenant", *work_of("Teal")},
        rival: set(),
    }


def test_before_the_due_date_each_student_finds_only_their_own(course, rival):
    """The other pages do not change at the due date, and the next test opens them."""
    check(course, before_the_reveal(course, rival), ("/assignments/", "/clubs/", "/dashboard/"))


def test_after_the_tournament_each_student_still_finds_only_their_own(course, rival):
    play_tournament(course.assignment)
    play_tournament(course.blind)
    # A blind student's agent has played both roles by now.
    check(course, before_the_reveal(course, rival) | {course.kite: CASE | work_of("Kite")})


def test_the_reveal_opens_the_case_to_its_club_and_no_hand_in(course, agent, rival):
    play_tournament(course.assignment)
    in_person.play_out(negotiate(course.assignment, course.teal), course.teal.owner)
    organising.reveal(course.assignment)
    members = {course.teal: CASE | work_of("Teal"), agent: MARKERS.keys()}
    # Kite's assignment is not due, so its case is still hidden.
    check(course, members | {course.kite: work_of("Kite"), rival: set(), STRANGER: set()})


def test_a_public_clubs_case_stays_in_it_if_it_is_revealed_before_the_tournament(course):
    organising.reveal(course.assignment)
    assert play_tournament(course.assignment).matches.exists()
    assert not Match.objects.public().exists()


def test_a_prompt_holds_one_seats_secrets_and_a_log_or_a_mail_none(
    request, gemini, caplog, mailoutbox
):
    caplog.set_level(logging.INFO)
    course = request.getfixturevalue("course")
    tournament = play_tournament(course.assignment)
    review(tournament.matches.filter(match__seats__agent=course.teal).first().match, course.teal)

    allowed = [
        {"story", "landlord", "Lark's playbook"},
        {"story", "landlord", "Wren's playbook"},
        {"story", "tenant", "Teal's playbook"},
    ]
    for is_review in (False, True):
        asked = [r for r in gemini.requests if is_review == r.system.startswith("Review")]
        found = [markers_in(request.system + request.user) for request in asked]
        assert allowed[0] in found and allowed[2] in found
        assert [each for each in found if not any(each <= own for own in allowed)] == []
    # The server's port could happen to be one of the planted numbers.
    logged = caplog.text.replace(gemini.url, "")
    assert logged and not markers_in(logged + "".join(str(m.message()) for m in mailoutbox))


@pytest.mark.django_db(transaction=True)
def test_no_step_of_a_test_of_a_change_is_sent_the_case(course, gemini):
    cancel(Job.objects.get())
    open_match = play_as_worker(course.lark, "case")
    gemini.requests.clear()
    job = work(start_test(course.lark, "case", playbook="Never accept less than 50%."))
    assert job.request["seats"] == [open_match.seats.get(agent=course.lark).pk]
    work(at_step(start_test(course.lark, "case"), "matches"))
    checked = len(gemini.requests)
    trial = start_test(course.lark, "case")
    # Or the trial would play hundreds of pairs.
    allow(calls_spent(course.lark) + 60)
    work(at_step(trial, "trial"))

    assert 0 < checked < len(gemini.requests)
    assert markers_in("".join(r.system + r.user for r in gemini.requests)) == {"Lark's playbook"}


def in_the_database():
    return markers_in(str([list(model.objects.values_list()) for model in apps.get_models()]))


def delete(coach):
    delete_account(coach)
    if coach := type(coach).objects.filter(pk=coach.pk).first():
        erase(coach.agents.all(), [coach])


def test_an_export_holds_and_a_deletion_removes_a_students_and_an_organisers_part(course):
    play_tournament(course.assignment)
    assert markers_in(str(export(course.lark.owner))) == {"story", "landlord", *work_of("Lark")}
    assert markers_in(str(export(course.organiser))) == CASE
    assert in_the_database() == MARKERS.keys()

    delete(course.lark.owner)
    assert in_the_database() == MARKERS.keys() - work_of("Lark")

    delete(course.organiser)
    left = in_the_database()
    assert "story" not in left and not any("reflection" in each for each in left)
    assert markers_in(str(export(course.teal.owner))) == {"tenant", "Teal's playbook"}
