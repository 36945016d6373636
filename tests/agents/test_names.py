from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import connection

from agents.models import Agent
from agents.names import check_name_is_free, name_key, tidy_name
from agents.roster import add_agent
from clubs.membership import NameTaken, join, start_club
from tests.making import make_agent, page, text_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Quill", "qUILL"),
        ("Quill", "Qui11"),
        ("Quill", "QuiII"),
        ("lucy", "Iucy"),
        ("Isabel", "Isabe\u0406"),
        ("McIntyre", "mcintyre"),
        ("Quill", "Qu\u0456ll"),
        ("Quill", "Qu\u200bi\u200dll"),
        ("Quill", "\uff31uill"),
        ("Nova", "\u039d\u03bfva"),
        ("Old Salt", " old\u00a0 salt "),
        ("José", "Jose\u0301"),
        ("Борис", "БОРИС"),
    ],
)
def test_a_name_that_looks_like_a_taken_one_is_refused(taken, wanted):
    add_agent(taken, owner=None)
    with pytest.raises(ValidationError, match="looks just like"):
        check_name_is_free(tidy_name(wanted))


@pytest.mark.parametrize("name", ["Vesper", "P\u0456p", "mole", "CREW", "Deleted agent", "Seat 3"])
def test_house_names_and_words_of_the_games_are_refused(name):
    with pytest.raises(ValidationError, match="house agent or a word"):
        check_name_is_free(name)


@pytest.mark.parametrize("name", ["...", "\u3164", "\u200d"])
def test_a_name_must_have_something_to_read(name):
    with pytest.raises(ValidationError, match="at least one"):
        check_name_is_free(tidy_name(name))


def test_the_second_of_two_racing_claims_to_a_name_is_told_so():
    add_agent("Quill", owner=None)
    with pytest.raises(ValidationError, match="Another agent"):
        add_agent("QUILL", owner=None)


def test_names_with_one_slug_or_no_latin_letters_each_have_their_own_page(stranger):
    names = ["Old Salt", "Old-Salt", "Old Salt!", "狐狸", "Лиса", "🦊", "★"]
    agents = [make_agent(name, f"c{n}@example.com") for n, name in enumerate(names)]
    assert [page(stranger.get(a.get_absolute_url())).h1.text for a in agents] == names


def test_old_links_outlive_a_change_of_name(agent, owner, stranger):
    owner.post("/agents/quill/settings/", {"name": "Inkwell"})
    newcomer = make_agent("Quill", "cy@example.com")

    assert stranger.get("/agents/quill/").url == "/agents/inkwell/"
    assert newcomer.slug == "quill-2"


def test_an_agent_may_change_the_case_of_its_own_name_but_not_take_anothers(agent, owner, rival):
    assert "Another agent" in text_of(owner.post("/agents/quill/settings/", {"name": "rook"}))
    owner.post("/agents/quill/settings/", {"name": "QUILL"})
    agent.refresh_from_db()
    assert (agent.name, agent.slug) == ("QUILL", "quill")


@pytest.mark.parametrize("names", [("Ian", "Lan"), ("Mei", "Mel"), ("ALI", "ALL"), ("Ії", "Lї")])
def test_names_that_differ_in_i_and_l_are_both_welcome(agent, names):
    club = start_club(agent.owner, "Year Nine")
    for name in names:
        check_name_is_free(name)
        add_agent(name, owner=None)
        join(club, name, None)
    assert club.members.filter(name__in=names).count() == 2


@pytest.mark.parametrize("between", ["", "\u200d", "\u200b"])
@pytest.mark.parametrize("mark", ["\u0301", "\u0e49"])
def test_marks_cannot_pile_up_on_a_name(mark, between):
    assert 1 <= tidy_name("Zx" + (mark + between) * 39).count(mark) <= 4


@pytest.mark.parametrize("name", ["Nguyễn", "Ọ̀ṣun", "مُحَمَّد", "བསྒྲུབས", "လျှို့", "क्‍ष", "❤️‍🔥", "1️⃣"])
def test_a_name_keeps_the_marks_that_its_script_needs(name):
    assert tidy_name(name) == name


def test_names_from_before_the_upgrade_stay_taken_and_lose_their_piles(agent):
    club = start_club(agent.owner, "Year Nine")
    join(club, "Ian", None)
    club.members.filter(name="Ian").update(name_key="lan")
    Agent.objects.filter(pk=agent.pk).update(name_key="qulll")
    piled = [add_agent("Zx" + "\u0301" * count, owner=None).pk for count in (30, 31)]

    migration = import_module("agents.migrations.0005_name_keys")
    migration.renew_keys(apps, SimpleNamespace(connection=connection))

    assert Agent.objects.get(name_key=name_key("QUILL")) == agent
    assert sorted(len(each.name) for each in Agent.objects.filter(pk__in=piled))[0] == 4
    join(club, "Lan", None)
    with pytest.raises(NameTaken):
        join(club, "ian", None)
