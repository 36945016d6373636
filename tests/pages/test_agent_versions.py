import pytest

from matches.models import Match
from playbooks.differences import changes_in_brief
from playbooks.versions import save_texts
from tests.making import page, play, seed_where, text_of


def numbers(shelf):
    return [int(heading.text.split()[1]) for heading in shelf.select(".version h3")]


def deal_shelf(client):
    return page(client.get("/agents/quill/")).find(id="versions-deal")


def counts(row):
    """Each line of a row's totals: its labels, and won, drawn and lost."""
    return [
        (line.select_one(".of").text.strip(), [int(count.text) for count in line.select("b")])
        for line in row.select(".totals .figures")
    ]


def played_as(agent, outcome, **fields):
    match = play(agent)
    match.seats.filter(agent=agent).update(outcome=outcome, moved=fields.pop("moved", True))
    Match.objects.filter(pk=match.pk).update(**fields)


def test_a_row_adds_the_kinds_of_match_together_and_keeps_them_a_tap_away(agent, visitor):
    played_as(agent, "win", kind="path")
    played_as(agent, "loss", kind="play")
    played_as(agent, "loss", kind="ranked")

    (row,) = deal_shelf(visitor).select(".version")

    assert counts(row) == [("", [1, 0, 2])]
    plain, on_path = row.select("details:not([open]) .record")
    assert "Too few matches to tell" in plain.text
    assert "Path matches" in on_path.text and not on_path.svg


def test_a_row_keeps_apart_other_models_challenges_and_matches_that_do_not_count(agent, owner):
    played_as(agent, "draw", kind="play")
    played_as(agent, "win", model="another-model")
    played_as(agent, "loss", kind="challenge")
    played_as(agent, "win", status="void")
    played_as(agent, "win", moved=False, kind="play")

    assert counts(deal_shelf(owner)) == [
        ("", [0, 1, 0]),
        ("Challenges", [0, 0, 1]),
        ("On another-model", [1, 0, 0]),
    ]
    assert "1 void, and 1 in which it never" in text_of(owner.get("/agents/quill/"))


@pytest.mark.parametrize("text", ["deal", "general"])
def test_only_the_owner_reads_what_changed(agent, owner, visitor, text):
    save_texts(agent, {text: "Be ZQXJKVW-kind.\nAsk for 5 points."}, note="ZQXJKVW-NOTE")
    save_texts(agent, {text: "Be ZQXJKVW-kind.\nAsk for 7 points."})

    newest, noted, _ = page(owner.get("/agents/quill/")).select(f"#versions-{text} .version")
    assert newest.p.decode_contents() == "Ask for <del>5</del><ins>7</ins> points."
    assert noted.p.text == "ZQXJKVW-NOTE"
    shown = visitor.get("/agents/quill/")
    assert numbers(page(shown)) == [3, 2, 1]
    assert "ZQXJKVW" not in shown.text and "Ask for" not in shown.text
    assert "Test this change" not in shown.text
    assert page(owner.get(newest.a["href"])).ins.text == "7"


def test_only_the_owner_is_led_from_the_record_to_the_editor(agent, owner, visitor):
    save_texts(agent, {"mole": "Never skip a vote."})

    link = "a[href='/agents/quill/coach/mole/']"
    shown = [page(each.get("/agents/quill/")).select(link) for each in (owner, visitor)]
    assert list(map(len, shown)) == [1, 0]


def test_a_changed_persona_has_a_line_for_each_game_that_it_played(agent, stranger):
    play(agent)
    assert not page(stranger.get("/agents/quill/")).find(id="versions-persona")
    save_texts(agent, {"persona": "Brisk."})
    play(agent)
    play(agent, "mole", seed_where("mole", lambda setup: setup["roles"][0] == "mole"))

    rows = page(stranger.get("/agents/quill/")).select("#versions-persona .version")
    assert [[label for label, _ in counts(row)] for row in rows] == [["Deal", "Mole"], ["Deal"]]


@pytest.mark.parametrize(
    ("old", "new", "brief"),
    [
        ("- Wait.\n- Smile.", "- Wait.\n- Smile.\n- Bluff once.", [("added", "Bluff once.")]),
        ("Wait.\nSmile.", "Smile.\nWait.", []),
        (
            "Keep the books.",
            "Walk on the last move.",
            [("removed", "Keep the books."), ("added", "Walk on the last move.")],
        ),
        ("", "word " * 500, [("added", "word " * 16 + "…")]),
    ],
)
def test_a_change_is_told_by_its_own_lines_and_briefly(old, new, brief):
    runs = changes_in_brief(old, new)
    assert [(run.change, run.words) for run in runs if run.words.strip()] == brief


@pytest.fixture
def hundred(agent):
    for number in range(2, 101):
        save_texts(agent, {"deal": f"ZQXJKVW-PLAN {number}."}, note="ZQXJKVW-NOTE")
        if number in (7, 40):
            play(agent)


def test_versions_that_the_agents_page_leaves_out_are_on_further_pages(hundred, owner, stranger):
    shelf = deal_shelf(stranger)
    assert numbers(shelf) == [100, 99, 98, 40, 7]

    first = shelf.find("a", string="All 100 versions")["href"]
    listed, link = [], {"href": ""}
    while link:
        shown = page(stranger.get(first + link["href"]))
        assert "ZQXJKVW" not in str(shown)
        listed += numbers(shown)
        link = shown.find("a", string="Older")
    assert listed == list(range(100, 0, -1))
    assert "ZQXJKVW-NOTE" in owner.get(first).text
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
