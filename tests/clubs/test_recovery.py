"""Coming back to an account that has no address."""

from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from accounts.models import Coach
from clubs.membership import join
from clubs.models import Member, Return
from competitions.tournaments import entries
from matches.models import Seat
from tests.api.playing import Caller
from tests.clubs.making import (
    browser,
    come,
    come_back,
    is_signed_in,
    link_for,
    newcomer,
    write_down,
)
from tests.competitions.tournaments.making import (
    entrant,
    go_on,
    organise,
    play_out,
    play_round,
    press,
)
from tests.making import form_data, page, text_of

ASK = {"return": ""}


def test_the_word_is_shown_on_every_visit_until_it_is_written_down(club):
    client, shown = come(club, client=browser())
    again = client.get("/clubs/", follow=True)
    assert page(again).select_one("#word") == page(shown).select_one("#word")
    word, onward = write_down(client, shown)
    assert "Raise your agent" in text_of(onward)
    assert word not in client.get("/account/word/", follow=True).text


def test_the_word_is_stored_nowhere(club):
    word = page(come(club)[1]).select_one("#word").text
    stored = f"{list(Coach.objects.values())}{[s.get_decoded() for s in Session.objects.all()]}"
    assert word not in stored and word.replace(" ", "") not in stored


@pytest.mark.parametrize("gap", ["", "-", " \u00a0"])
def test_the_word_works_in_any_case_and_spacing(club, gap):
    _, word, _ = newcomer(club)
    assert "Clover" in text_of(come_back(f" {word.lower().replace(' ', gap)} ")[1])


def test_the_word_outlasts_the_membership_and_joining_by_name(club, settings, stranger):
    client, word, _ = newcomer(club)
    client.post(f"{club.get_absolute_url()}leave/")
    settings.JOIN_BY_NAME = False
    assert "recovery word" in text_of(stranger.get("/sign-in/"))
    assert is_signed_in(come_back(word)[0])


def test_the_organiser_cannot_let_a_browser_into_a_members_account(club, owner):
    newcomer(club)[0].post("/sign-out/")
    second, shown = come(club, **ASK)
    assert "Use your recovery word" in text_of(shown)
    assert not Return.objects.exists() and not is_signed_in(second)


@pytest.mark.parametrize(
    ("typed", "reason"), [("BCDF GHJK LMNP", "No account has"), ("BCD\u00e9", "that has 4")]
)
def test_a_wrong_word_is_refused_with_the_reason(club, typed, reason):
    newcomer(club)
    client, shown = come_back(typed)
    assert reason in text_of(shown) and not is_signed_in(client)


@pytest.mark.parametrize("per", ["network", "key"])
def test_only_wrong_words_count_toward_the_limit(club, settings, per):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"recovery_word": {per: "2/hour"}}
    _, word, _ = newcomer(club)
    tries = [word] * 3 + [f"{word[:-1]}A"] * 2 + [word]
    assert [come_back(each)[1].status_code for each in tries] == [200] * 5 + [429]


def test_a_new_word_replaces_the_old_one(club):
    client, old, _ = newcomer(club)
    new, _ = write_down(client, client.post("/account/word/new/", follow=True))
    assert [is_signed_in(come_back(each)[0]) for each in (old, new)] == [False, True]


def test_a_word_that_another_tab_replaced_is_not_taken_as_written_down(club):
    client, first_tab = come(club, client=browser())
    client.post("/account/word/new/")
    _, onward = write_down(client, first_tab)
    assert is_signed_in(come_back(page(onward).select_one("#word").text)[0])


def test_a_suspended_coach_does_not_come_back(club):
    _, word, agent = newcomer(club)
    Coach.objects.filter(pk=agent.owner_id).update(is_active=False)
    assert come_back(word)[1].status_code == 403


def test_coming_back_ends_every_key_other_sign_in_and_link(club, mailoutbox):
    old, word, agent = newcomer(club)
    key, link = Caller.of(agent), link_for(old, "eve@example.com", mailoutbox)
    new, _ = come_back(word)
    assert (is_signed_in(old), is_signed_in(new)) == (False, True)
    assert key.get("/api/v1/me").status_code == 401
    assert new.get(link).status_code == 410


def test_adding_an_address_ends_every_key_other_sign_in_and_the_word(club, mailoutbox, agent):
    client, word, own = newcomer(club)
    other, key, anothers_key = browser(), Caller.of(own), Caller.of(agent)
    other.force_login(own.owner)
    link = link_for(client, "cy@example.com", mailoutbox)
    assert client.get(link).url == client.get(link).url == "/account/"
    assert list(map(is_signed_in, (client, other, come_back(word)[0]))) == [True, False, False]
    assert [each.get("/api/v1/me").status_code for each in (key, anothers_key)] == [401, 200]


def test_a_word_that_an_address_replaced_leads_to_signing_in_by_email(club, mailoutbox):
    client, word, _ = newcomer(club)
    client.get(link_for(client, "cy@example.com", mailoutbox))
    new, refused = come_back(word, "/come-back/?next=/clubs/")
    sign_in = new.get(page(refused).find("a", string="sign in by email")["href"])
    assert form_data(sign_in, "next")["next"] == "/clubs/"


@pytest.fixture
def veteran(club):
    """A member who joined by name before there were words, as the migration leaves them."""
    member = join(club, "Cy", None)
    member.may_return_until = timezone.now() + timedelta(days=30)
    member.save()
    return member


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_gives_thirty_days_to_those_whose_account_the_club_made(club, rival):
    for name, coach in (("Cy", None), ("Di", None), ("Bo", rival.owner)):
        join(club, name, coach)
    before = [("clubs", "0001_initial")]
    members = MigrationExecutor(connection).migrate(before).apps.get_model("clubs", "Member")
    members.objects.filter(name__in=["Cy", "Bo"]).update(came_by_name=True)
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    for days, names in ((0, ["Cy"]), (29, ["Cy"]), (31, [])):
        with time_machine.travel(timezone.now() + timedelta(days)):
            club.code_expires_at = timezone.now() + timedelta(1)
            club.save()
            offered = [n for n in ("Cy", "Di", "Bo") if "That is me" in text_of(come(club, n)[1])]
        assert offered == names


def test_an_earlier_member_gets_a_word_on_their_next_page(veteran):
    client = browser()
    client.force_login(veteran.coach)
    assert client.get("/clubs/", headers={"Accept": "*/*"}).status_code == 200
    word, onward = write_down(client, client.get("/clubs/", follow=True))
    assert "Your clubs" in text_of(onward)
    client.post("/sign-out/")
    assert "That is me" not in text_of(come(veteran.club, **ASK)[1])
    assert is_signed_in(come_back(word)[0])


def test_the_organiser_has_no_say_while_an_earlier_member_is_signed_in(veteran):
    browser().force_login(veteran.coach)
    told = text_of(come(veteran.club, **ASK)[1])
    assert "still signed in on another browser" in told and "Use your recovery word" not in told
    assert not Return.objects.exists()
    Session.objects.update(expire_date=timezone.now())
    come(veteran.club, **ASK)
    assert Return.objects.exists()


def test_the_organiser_lets_in_one_browser_of_an_earlier_member_once(
    veteran, club, owner, other_coach
):
    (impostor, _), (new, waiting) = (come(club, **ASK) for _ in range(2))
    asked = Return.objects.latest("pk")
    assert str(asked.number) in text_of(waiting)
    assert str(asked.number) in text_of(owner.get(club.get_absolute_url()))
    let_in = f"{club.get_absolute_url()}returns/{asked.pk}/"
    assert other_coach.post(let_in).status_code == 404
    new.post("/join/waiting/")
    assert not is_signed_in(new)
    owner.post(let_in)
    impostor.post("/join/waiting/")
    word, _ = write_down(new, new.post("/join/waiting/", follow=True))
    assert (is_signed_in(impostor), is_signed_in(new)) == (False, True)
    new.post("/sign-out/")
    assert "That is me" not in text_of(come(club, **ASK)[1])
    assert Member.objects.get(pk=veteran.pk).may_return_until is None
    assert is_signed_in(come_back(word)[0])


@pytest.fixture
def cup(club):
    """A tournament after its first round, and the entry of a member who then lost their word."""
    tournament = organise(club.organiser, club, breaks="every")
    lost = entries.enter(tournament.pk, newcomer(club, playbook="ZQXJKVW old words.")[2])
    for name in ("Ash", "Birch", "Cedar", "Dill"):
        entrant(name, tournament)
    go_on(tournament)
    play_round(tournament)
    return tournament, lost


@pytest.mark.parametrize("has_entered_again", [False, True])
def test_one_who_starts_afresh_gets_the_old_place_without_the_old_texts(
    club, cup, owner, has_entered_again
):
    tournament, lost = cup
    client, _, fresh = newcomer(club, "Cy B", "Fennel", "New words.")
    if has_entered_again:
        entries.enter(tournament.pk, fresh)
    assert "Cy B (Fennel)" in text_of(owner.get(f"{tournament.get_absolute_url()}place/"))
    press(tournament, "place", entry=lost.pk, agent=fresh.pk)
    assert {version.agent for version in lost.versions.all()} == {fresh}

    results = play_out(tournament)
    entry = results.entry_of(fresh.owner_id)
    assert entry == lost
    assert next(row for row in results.standings if row.number == entry.number).played >= 4
    assert {seat.playbook.body for seat in Seat.objects.filter(agent=fresh)} == {"New words."}
    for address in (tournament.get_absolute_url(), "/account/data.json"):
        assert "ZQXJKVW" not in client.get(address).text


def test_only_the_organiser_gives_a_place_and_only_that_of_an_account_with_no_address(
    club, cup, rival
):
    tournament, lost = cup
    fresh, ash = newcomer(club, "Cy B", "Fennel")[2], tournament.entries.get(agent__name="Ash")
    before = list(tournament.entries.values())
    assert press(tournament, "place", fresh.owner, entry=lost.pk, agent=fresh.pk).status_code == 404
    for entry, taker in ((ash, fresh), (lost, rival), (lost, lost.agent)):
        shown = press(tournament, "place", entry=entry.pk, agent=taker.pk)
        assert page(shown).select(".field-error")
    assert list(tournament.entries.values()) == before


def test_a_signed_out_member_is_asked_back_in_and_shown_nothing_private(club, cup, stranger):
    tournament, _ = cup
    _, word, _ = newcomer(club, "Di", "Fennel")
    match, cup_page = tournament.matches.first().match, tournament.get_absolute_url()
    pages = [club.get_absolute_url(), cup_page, f"{cup_page}crosstable/", f"{cup_page}screen/"]
    for address in (*pages, match.get_absolute_url()):
        shown = stranger.get(address)
        assert "Sign in to open this page" in text_of(shown)
        assert text_of(shown) == text_of(stranger.get("/tournaments/999/"))
        way_back = page(shown).find("a", string="Use your recovery word")["href"]
        landed = come_back(word, way_back)[1]
        assert (landed.status_code, landed.wsgi_request.path) == (200, address)
        sign_in = stranger.get(page(shown).find("a", string="Sign in by email")["href"])
        assert form_data(sign_in, "next")["next"] == address


def test_signing_in_is_not_offered_where_it_would_not_help(club, other_coach, stranger):
    for shown in (other_coach.get(club.get_absolute_url()), stranger.get("/agents/nobody/")):
        assert "There is no such page" in text_of(shown)
