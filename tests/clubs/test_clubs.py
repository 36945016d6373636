import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.allowance import charge_match, matches_left
from accounts.models import Coach, Plan
from clubs.membership import join
from clubs.models import Club
from playbooks.versions import save_texts
from tests.clubs.making import come, is_signed_in, link_for
from tests.making import page, text_of


def test_any_coach_can_start_a_club_that_is_ready_to_join(owner, other_coach):
    shown = owner.post("/clubs/new/", {"name": "<b>Year</b> Nine", "is_private": "on"}, follow=True)
    club = Club.objects.get()
    assert page(shown).h1.text == "<b>Year</b> Nine"
    assert f"{club.code[:3]} {club.code[3:]}" in text_of(shown)
    assert f"/join/{club.code}/" in text_of(shown)
    qr_code = page(shown).select_one(".invitation img")["src"]
    assert b"<path" in owner.get(qr_code).content
    assert other_coach.get(qr_code).status_code == 404


def test_only_a_gemini_site_tells_an_organiser_that_members_must_be_adults(owner, request):
    assert "18" not in text_of(owner.get("/clubs/new/"))
    request.getfixturevalue("gemini")
    assert "Everyone must be 18 or over" in text_of(owner.get("/clubs/new/"))


@pytest.mark.parametrize(
    "typed",
    ["bcd234", " BCD 234 ", "bcd-234", "\uff22\uff23\uff24\u00a0234", "http://x/join/BCD234/"],
)
def test_a_code_works_as_people_type_it(club, stranger, typed):
    Club.objects.update(code="BCD234")
    assert stranger.post("/join/", {"code": typed}).url == "/join/BCD234/"


def test_a_code_expires_and_can_be_replaced(club, owner, stranger):
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert "That code has expired" in text_of(come(club)[1])
        owner.post(f"{club.get_absolute_url()}code/")
        assert "No club has that code" in text_of(come(club)[1])
        club.refresh_from_db()
        assert is_signed_in(come(club)[0])


def test_only_wrong_codes_count_against_the_rate_limit(club, stranger, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"wrong_code": {"network": "2/10 minutes"}}
    tries = [club.code] * 3 + ["AAAAAA", "a%00", "AAAAAA", club.code]
    codes = [stranger.get(f"/join/{code}/").status_code for code in tries]
    assert codes == [200, 200, 200, 404, 404, 429, 429]


def test_a_name_alone_admits_only_where_the_operator_allows_it(club, settings):
    client, landed = come(club)
    assert is_signed_in(client) and "Write down your recovery word" in text_of(landed)
    assert "invalid" not in client.get("/account/").text
    settings.JOIN_BY_NAME = False
    assert "Sign in, or start coaching" in text_of(come(club, "Di")[1])
    assert club.members.count() == 2


def test_joining_by_name_counts_toward_the_days_sign_ups(club):
    Plan.objects.update(sign_ups_a_day=1)
    assert "full for today" in text_of(come(club)[1])
    assert Coach.objects.count() == 1


def test_a_clubs_page_shows_who_is_ready_only_to_the_organiser(club, owner, rival, other_coach):
    come(club, "Bo", other_coach)
    come(club)
    shown = owner.get(club.get_absolute_url())
    assert "Bo Rook is ready" in text_of(shown) and "Cy No agent yet" in text_of(shown)
    assert "@" not in text_of(shown)
    as_member = text_of(other_coach.get(club.get_absolute_url()))
    assert "Cy" not in as_member and club.code not in as_member


def test_only_the_organiser_removes_a_member_or_replaces_the_code(club, owner, rival, other_coach):
    remove = f"{club.get_absolute_url()}members/{join(club, 'Bo', rival.owner).pk}/remove/"
    for address in (remove, f"{club.get_absolute_url()}code/"):
        assert other_coach.post(address).status_code == 404
    assert owner.post(remove).url == owner.post(remove).url
    assert other_coach.get(club.get_absolute_url()).status_code == 404


def test_the_club_reads_just_the_version_that_was_shared_while_it_is(
    club, owner, rival, other_coach
):
    shelf = f"{club.get_absolute_url()}playbooks/"
    assert other_coach.get(shelf).status_code == 404
    join(club, "Bo", rival.owner)
    save_texts(rival, {"deal": "ZQXJKVW first", "general": "ZQXJKVW general"})
    assert "ZQXJKVW" not in owner.get(shelf).text
    assert owner.post(f"{shelf}deal/", {"agent": "rook"}).status_code == 404
    other_coach.post(f"{shelf}deal/", {"agent": "rook"})
    save_texts(rival, {"deal": "ZQXJKVW second"})
    assert re.findall(r"ZQXJKVW \w+", owner.get(shelf).text) == ["ZQXJKVW first"]
    other_coach.post(f"{shelf}deal/")
    assert "ZQXJKVW" not in owner.get(shelf).text
    other_coach.post(f"{shelf}deal/", {"agent": "rook"})
    other_coach.post(f"{club.get_absolute_url()}leave/")
    assert "ZQXJKVW" not in owner.get(shelf).text


def test_an_address_is_added_in_the_same_browser_and_refills_nothing(club, visitor, mailoutbox):
    client, _ = come(club)
    coach = Coach.objects.latest("pk")
    charge_match(coach)
    link = link_for(client, "Cy@Example.com ", mailoutbox)
    assert visitor.get(link).status_code == 410
    assert "signed in as cy@example.com" in text_of(client.get(link, follow=True))
    coach.refresh_from_db()
    assert matches_left(coach).left == 9


def test_an_address_that_has_an_account_is_not_taken_from_it(club, mailoutbox):
    client, _ = come(club)
    shown = client.get(link_for(client, "ann@example.com", mailoutbox), follow=True)
    assert "has an account of its own" in text_of(shown)
    assert not Coach.objects.latest("pk").has_email
