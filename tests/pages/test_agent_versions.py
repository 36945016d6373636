import pytest

from playbooks.versions import save_texts
from tests.making import page, play


def numbers(shelf):
    return [int(heading.text.split()[1]) for heading in shelf.select(".version h3")]


def deal_shelf(client):
    shelves = page(client.get("/agents/quill/")).select("details")
    return next(shelf for shelf in shelves if shelf.summary.text.startswith("Deal"))


@pytest.fixture
def hundred(agent):
    for number in range(2, 101):
        save_texts(agent, {"deal": f"ZQX-PLAN {number}."}, note="ZQX-NOTE")
        if number in (7, 40):
            play(agent)


def test_versions_that_the_agents_page_leaves_out_are_on_further_pages(hundred, owner, stranger):
    shelf = deal_shelf(stranger)
    assert numbers(shelf) == [100, 99, 98, 40, 7]

    first = shelf.find("a", string="All 100 versions")["href"]
    listed, link = [], {"href": ""}
    while link:
        shown = page(stranger.get(first + link["href"]))
        assert "ZQX" not in str(shown)
        listed += numbers(shown)
        link = shown.find("a", string="Older")
    assert listed == list(range(100, 0, -1))
    assert "Current" not in shown.text
    assert "ZQX-NOTE" in owner.get(first).text
    assert stranger.get("/agents/quill/versions/chess/").status_code == 404


def test_history_has_pages_and_compares_versions_across_them(agent, owner):
    for number in range(2, 28):
        save_texts(agent, {"deal": f"Plan {number}."})
    history = "/agents/quill/history/deal/"
    first = page(owner.get(history, {"from": 2}))
    second = page(owner.get(history + first.find("a", string="Older")["href"]))

    assert (numbers(first), numbers(second)) == (list(range(27, 2, -1)), [2, 1])
    assert [len(each.select(".version button")) for each in (first, second)] == [24, 2]
    assert (second.select_one("del").text, second.ins.text) == ("2", "27")


def test_only_the_newest_of_many_played_versions_are_on_the_page(agent, stranger):
    agent.owner.plan.matches_a_day = 12
    agent.owner.plan.save()
    for number in range(2, 14):
        save_texts(agent, {"deal": f"Plan {number}."})
        play(agent)
    assert numbers(deal_shelf(stranger)) == list(range(13, 3, -1))
