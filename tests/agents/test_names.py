import pytest
from django.core.exceptions import ValidationError

from agents.names import check_name_is_free, tidy_name
from agents.roster import add_agent
from tests.making import make_agent, page, text_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [
        ("Quill", "qUILL"),
        ("Quill", "Qui11"),
        ("Quill", "QuiII"),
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
