from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts.allowance import matches_left
from cases import saving
from cases.models import Case, CaseVersion
from cases.saving import copy_into, save_case
from clubs.membership import join, start_club
from competitions.assignments.models import Assignment
from matches.models import Match, Seat
from moderation.models import Flag
from privacy.deletion import delete_account
from privacy.export import export
from referee.bargaining.scenario import Issue, Scenario
from referee.catalog import CASE_GAME_KEY, load_game
from tests.cases.making import LEASE, marked_case, typed_in
from tests.making import finish, page, text_of
from tests.screening import QUEUE, staff_client

TABLE = """\
Issue\tOption\tTenant\tLandlord
Term\t1 year\t20\t0
\t3 years\t0\t50
Rent\t$900 to $1,200 step 50\t60 to 0\t0 to 30
Walk-away\t\t25\t20
"""
SHIPPED = load_game(CASE_GAME_KEY).shipped_cases


@pytest.fixture
def club(agent):
    return start_club(agent.owner, "Year Nine", is_private=False)


@pytest.fixture
def new(club):
    return reverse("new-case", args=[club.pk])


@pytest.fixture
def case(club):
    return copy_into(club, LEASE.as_setup()).case


def press(client, shown, button, **changes):
    """Press a button of the page that was shown, or of the one at that address."""
    shown = client.get(shown) if isinstance(shown, str) else shown
    action = page(shown).select_one("#case")["action"]
    return client.post(action, typed_in(shown) | {button: ""} | changes)


def saved():
    return Scenario.from_setup(CaseVersion.objects.latest("pk").setup)


def assign(version):
    club = version.case.club
    return Assignment.objects.create(
        club=club, game_key=CASE_GAME_KEY, case_version=version, due_at=club.started_at, steps=[]
    )


def test_a_case_is_typed_with_a_price_as_its_ends_and_a_step(owner, club, new):
    assert page(owner.get(club.get_absolute_url())).select(f"a[href='{new}']")
    typed = {
        "title": "The lease",
        "story": LEASE.story.replace("\n", "\r\n"),
        "first": "1",
        "move_limit": "8",
        "issue1-name": "Term",
        "issue1-option": ["1 year", "", "3 years"],
        "issue1-first": ["20", "", "0"],
        "issue1-second": ["0", "", "50"],
        "issue3-name": "Rent",
        "issue3-option": ["$900", "$1,200"],
        "issue3-first": ["60", "0"],
        "issue3-second": ["0", "30"],
        "issue3-step": "50",
    }
    for seat, role in enumerate(LEASE.roles):
        typed |= {f"role{seat}": role.name, f"brief{seat}": role.brief}
    response = press(owner, new, "save", walk0="25", walk1="20", **typed)
    assert saved() == LEASE
    reopened = typed_in(owner.get(response.url))
    assert (reopened["issue2-option"], reopened["issue2-step"]) == (["$900", "$1,200", ""], ["50"])


def test_pasted_cells_are_shown_before_they_are_saved(owner, new):
    shown = press(owner, new, "save", title="The lease", pasted=TABLE)
    assert "The table is filled in" in text_of(shown)
    assert not Case.objects.exists()
    press(owner, shown, "save")
    assert (saved().issues, saved().walk_away) == (LEASE.issues, LEASE.walk_away)
    assert [role.name for role in saved().roles] == ["Tenant", "Landlord"]


def test_pasted_points_go_to_the_role_that_their_heading_names(owner, new):
    shown = press(owner, new, "fill", role0="landlord", role1="Shop", pasted=TABLE)
    assert typed_in(shown)["issue1-first"][:2] == ["0", "50"]
    assert typed_in(shown)["walk0"] == ["20"]
    assert "The points under “Tenant” went to Shop." in text_of(shown)


@pytest.mark.parametrize("shipped", SHIPPED, ids=lambda each: each.key)
def test_a_shipped_case_is_saved_unchanged(owner, new, shipped):
    press(owner, f"{new}?from={shipped.key}", "save")
    assert saved() == Scenario.from_setup(shipped.setup)


def test_the_largest_case_fits_the_form(owner, club):
    points = tuple(n * n for n in range(50))
    options = tuple(f"Plan {n}" for n in range(50))
    issues = tuple(Issue(f"Part {n}", options, (points, points)) for n in range(8))
    case = copy_into(club, replace(LEASE, issues=issues).as_setup()).case
    press(owner, case.get_absolute_url(), "save", title="Large")
    assert (saved().title, saved().issues) == ("Large", issues)


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"issue1-first": ["20", "lots", ""]}, "for Tenant in row 2 of issue 1 holds “lots”"),
        ({"issue2-step": ["70"]}, "Such steps do not lead from $900 to $1,200"),
        ({"walk1": [""]}, "The walk-away for Landlord is empty"),
        ({"role1": ["tenant"]}, "The other role has that name"),
        ({"brief0": ["x" * 2001]}, "Please cut 1."),
        ({"pasted": [TABLE.replace("50\n", "5O\n")]}, "Row 3, column D holds “5O”"),
        ({"upload": b"a,b,1,2\n" * 2**18}, "over 1 MB"),
        ({"upload": b"\x89PNG\0\0"}, "not a CSV file"),
    ],
)
def test_a_refusal_names_the_fault_and_loses_nothing(owner, case, change, told):
    typed = typed_in(owner.get(case.get_absolute_url())) | {"story": ["New words"]} | change
    upload = typed.pop("upload", None)
    files = {"upload": SimpleUploadedFile("table.csv", upload)} if upload else {}
    response = owner.post(case.get_absolute_url(), typed | files | {"save": ""})
    assert told in text_of(response)
    assert typed_in(response) == typed
    assert saved() == LEASE


def test_an_issue_is_removed_and_the_rest_stay(owner, case):
    shown = press(owner, case.get_absolute_url(), "remove", remove="1")
    press(owner, shown, "save")
    assert saved().issues == LEASE.issues[1:]


def test_the_preview_and_the_check_button_say_the_same(owner, club, case):
    typed = typed_in(owner.get(case.get_absolute_url()))
    for walk_away, is_warned in (("59", False), ("60", True)):
        typed |= {"walk0": walk_away, "walk1": "49"}
        preview = owner.post(reverse("preview-case", args=[club.pk]), typed)
        assert page(preview).select("svg .frontier")
        assert "It matters more to Tenant, who can give way on Term" in text_of(preview)
        assert ("No deal beats both walk-aways" in text_of(preview)) == is_warned
        checked = owner.post(case.get_absolute_url(), typed | {"check": ""})
        assert text_of(preview) in text_of(checked)
    assert case.versions.count() == 1


def test_the_finished_issues_are_drawn_while_another_is_typed(owner, club, case):
    typed = typed_in(owner.get(case.get_absolute_url())) | {"issue3-name": "Repairs"}
    preview = owner.post(reverse("preview-case", args=[club.pk]), typed)
    assert "The name of issue 3 holds “Repairs”. An issue needs" in text_of(preview)
    assert [name.text for name in page(preview).select("li b")] == ["Term", "Rent"]


def test_past_the_rate_limit_nothing_is_drawn_or_lost(owner, club, case, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"write_case": {"key": "1/hour"}}
    typed = typed_in(owner.get(case.get_absolute_url())) | {"story": ["New words"]}
    preview = owner.post(reverse("preview-case", args=[club.pk]), typed)
    assert "try again shortly" in text_of(preview)
    assert not page(preview).select("svg")
    assert typed_in(owner.post(case.get_absolute_url(), typed | {"check": ""})) == typed


def test_an_old_version_is_seen_and_restored(owner, case):
    here = case.get_absolute_url()
    press(owner, here, "save", story="Second")
    press(owner, here, "save")
    old = owner.get(f"{here}?version=1")
    assert typed_in(old)["story"] == [LEASE.story]
    press(owner, old, "save")
    assert (saved(), case.versions.count()) == (LEASE, 3)
    listed = page(owner.get(case.club.get_absolute_url())).select(f"li:has(a[href='{here}'])")
    assert [each.text for each in listed] == ["The lease Version 3"]


def test_a_stale_tab_is_told_before_it_saves_over_another(owner, case):
    stale = owner.get(case.get_absolute_url())
    press(owner, stale, "save", story="From one tab")
    refused = press(owner, stale, "save", story="From the other")
    assert "Another tab has saved version 2" in text_of(refused)
    assert saved().story == "From one tab"
    press(owner, refused, "save")
    assert saved().story == "From the other"


def test_a_tab_on_a_deleted_case_can_save_it_anew(owner, club, case):
    stale = owner.get(case.get_absolute_url())
    owner.post(reverse("delete-case", args=[club.pk, case.pk]))
    assert not Case.objects.exists()
    refused = press(owner, stale, "save")
    assert "deleted in another tab" in text_of(refused)
    press(owner, refused, "save")
    assert saved() == LEASE


def test_a_case_file_copies_the_case_into_another_club(owner, agent, club, case):
    content = owner.get(reverse("case-json", args=[club.pk, case.pk])).content
    other = start_club(agent.owner, "Year Ten")
    upload = SimpleUploadedFile("lease.json", content)
    press(owner, press(owner, reverse("new-case", args=[other.pk]), "fill", upload=upload), "save")
    assert other.cases.get().newest.setup == case.newest.setup


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_downloaded_table_fills_the_page_as_it_was(owner, club, case, kind):
    shown = owner.get(case.get_absolute_url())
    download = owner.get(reverse(f"case-{kind}", args=[club.pk, case.pk]))
    assert f"the-lease.{kind}" in download["Content-Disposition"]
    emptied = press(owner, shown, "remove", remove="2", walk0="")
    filled = press(owner, emptied, "fill", upload=SimpleUploadedFile("t", download.content))
    assert typed_in(filled) == typed_in(shown)


@pytest.mark.parametrize(
    "change",
    [{"brief0": "ZQXJKVW Taylor Swift"}, {"issue1-option": ["ZQXJKVW Taylor Swift", "No", ""]}],
)
def test_a_case_is_screened_and_staff_see_none_of_it(owner, case, change):
    response = press(owner, case.get_absolute_url(), "save", **change)
    assert page(response).select_one("mark").text == "Taylor Swift"
    assert saved() == LEASE
    staff = staff_client()
    for address in (QUEUE, f"{QUEUE}{Flag.objects.get().pk}/change/"):
        assert "ZQXJKVW" not in staff.get(address, follow=True).text


def test_the_model_checks_the_words_once_and_not_for_new_points(owner, case, gemini):
    press(owner, case.get_absolute_url(), "save", story="New words")
    press(owner, case.get_absolute_url(), "save", walk0="30")
    assert (len(gemini.requests), case.versions.count()) == (1, 3)


def test_only_the_organiser_reaches_a_case(visitor, rival, club):
    join(club, "Bo", rival.owner)
    case = marked_case(club, "ZQXJKVW")
    own = start_club(rival.owner, "Their own")
    names = ("edit-case", "delete-case", "case-csv", "case-xlsx", "case-json")
    addresses = [reverse(name, args=[each.pk, case.pk]) for name in names for each in (club, own)]
    for address in [*addresses, reverse("new-case", args=[club.pk])]:
        assert visitor.get(address).status_code in (302, 404)
        assert b"ZQXJKVW" not in visitor.post(address, {"save": ""}).content
    assert visitor.post(reverse("preview-case", args=[club.pk])).status_code in (302, 404)
    assert LEASE.title not in text_of(visitor.get(club.get_absolute_url()))
    assert case.versions.count() == 1


def test_the_house_plays_it_for_the_organiser_alone(owner, agent, visitor, rival, club, case):
    join(club, "Bo", rival.owner)
    before = matches_left(agent.owner).left
    address = press(owner, case.get_absolute_url(), "watch", brief0="ZQXJKVW").url
    assert press(owner, case.get_absolute_url(), "watch").url == address
    match = finish(Match.objects.get())
    assert match.is_finished
    assert matches_left(agent.owner).left == before - 1
    assert "ZQXJKVW" in owner.get(f"{address}?view=all").text
    assert visitor.get(address).status_code == 404
    assert not Match.objects.public().exists()
    assert not Seat.objects.recorded().exists()


def test_with_no_allowance_left_the_case_is_still_saved(owner, agent, case):
    type(agent.owner.plan).objects.update(matches_a_day=0)
    response = press(owner, case.get_absolute_url(), "watch", story="New words")
    assert "allowance resets" in text_of(owner.get(response.url))
    assert (saved().story, Match.objects.count()) == ("New words", 0)


def test_a_case_in_an_assignment_is_not_deleted(owner, club, case):
    assign(case.newest)
    response = owner.post(reverse("delete-case", args=[club.pk, case.pk]), follow=True)
    assert "An assignment uses this case" in text_of(response)
    assert saved() == LEASE


def test_only_the_newest_versions_and_those_in_use_are_kept(agent, club, case):
    assign(case.newest)
    for base in range(1, saving.VERSIONS_KEPT + 2):
        save_case(agent.owner, club, replace(LEASE, story=str(base)).as_setup(), case.pk, base)
    numbers = sorted(case.versions.values_list("number", flat=True))
    assert numbers == [1, *range(3, saving.VERSIONS_KEPT + 3)]


def test_a_full_club_takes_no_new_case(owner, club, new):
    for number in range(saving.MOST_CASES):
        marked_case(club, str(number))
    response = press(owner, f"{new}?from={SHIPPED[0].key}", "save")
    assert "at most 30 cases" in text_of(response)
    assert club.cases.count() == saving.MOST_CASES


def test_export_and_deletion_cover_cases_and_the_houses_matches(owner, agent, rival, club, case):
    join(club, "Bo", rival.owner)
    press(owner, case.get_absolute_url(), "watch", brief0="ZQXJKVW")
    assign(case.newest)
    (exported,) = export(agent.owner)["cases"]
    assert [each["number"] for each in exported["versions"]] == [2, 1]
    assert "ZQXJKVW" in str(exported["versions"])
    assert len(exported["house_matches"]) == 1
    assert export(rival.owner)["cases"] == []
    delete_account(agent.owner)
    assert not (CaseVersion.objects.exists() or Match.objects.exists())
