"""What a Case's stage, gists and chart show, and to whom."""

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from case import GAME
from matches.transcript import moments
from referee.views import Reader, visible
from tests.case.test_rules import ACCEPT, SALARY, SPEAK, WALK, after, propose
from tests.support.scenes import scene_of

NAMES = ("Ada", "Ben")
CLOSING_IN = [propose(2, 1), propose(1, 1)], [propose(0, 0), propose(0, 1)]


def stage_of(position, reader=None):
    return GAME.stage(visible(position.events, reader) if reader else position.events, NAMES)


def drawn(template, events):
    scene, chart = scene_of(GAME, events, NAMES), GAME.chart(events, NAMES)
    context = {"scene": scene, "papers": scene.stage.fixed["papers"], "chart": chart}
    html = render_to_string(template, context | {"plot": chart.get("plot")})
    return BeautifulSoup(html, "html.parser")


def places(stage, part):
    return [int(matrix.split(",")[4]) for matrix in stage.changes[part].values()]


def test_each_side_starts_from_its_own_end_of_an_issue_and_they_close_in():
    stage = stage_of(after(*CLOSING_IN, move_limit=6), Reader())

    assert (places(stage, "mark0-0"), places(stage, "mark1-0")) == ([8, 150], [292])
    assert [stage.get(f"option{seat}-", 0) for seat in (0, 1)] == ["55", "50"]
    assert [stage.get("issue", n) for n in (0, 1)] == ["apart", "met"]


def test_an_issue_on_which_both_open_alike_keeps_its_direction():
    before, later = (stage_of(after([propose(2, 1)], second)) for second in ([], [propose(0, 1)]))

    assert places(before, "mark0-1") == places(later, "mark0-1") == [8]


@pytest.mark.parametrize(
    ("reader", "worths"), [(Reader(), ["", ""]), (Reader.at(1), ["", "0"]), (None, ["50", "0"])]
)
def test_an_offer_is_priced_only_for_the_seats_whose_briefs_are_in_view(reader, worths):
    stage = stage_of(after([propose(2, 1)], [SPEAK]), reader)

    assert [stage.get("worth", seat) for seat in (0, 1)] == worths
    assert [bool(stage.get("below", seat)) for seat in (0, 1)] == [False, bool(worths[1])]
    assert ["points" in role for role in stage.fixed["roles"]] == list(map(bool, worths))


@pytest.mark.parametrize(
    ("last", "ending", "worths"), [(ACCEPT, "Deal", ["-50", "50"]), (WALK, "No deal", ["10", "5"])]
)
def test_the_stage_ends_on_what_each_side_scores(last, ending, worths):
    stage = stage_of(after([propose(2, 1), last], [propose(0, 0)]))

    assert (stage.get("ending"), [stage.get("worth", seat) for seat in (0, 1)]) == (ending, worths)
    assert stage.get("option0-", 0) == ("50" if ending == "Deal" else "60")


def test_a_gist_tells_what_changed_since_that_sides_last_offer():
    events = after([propose(2, 1), propose(1, 1)], [propose(0, 0), propose(0, 0)]).events

    assert [each.gist for each in moments(GAME, events, NAMES) if each.name] == [
        "offers Salary: 60 · Start: June",
        "offers Salary: 50 · Start: May",
        "moves to Salary: 55",
        "makes the same offer",
    ]


def test_there_is_no_chart_unless_both_briefs_are_in_view():
    events = after([propose(1, 1)], [ACCEPT]).events

    assert GAME.chart(events, NAMES)
    assert not GAME.chart(visible(events, Reader.at(0)), NAMES)


@pytest.mark.parametrize(
    ("moves", "walk_away", "told"),
    [
        # Scores of -10 and 20, where the lowest salary in June gives 10 and 30.
        (([propose(2, 0)], [ACCEPT]), [10, 5], "20 points for Side A and 10 points for Side B."),
        (([WALK], []), [30, 5], "10 points for Side B, at no cost to the other side."),
        (([propose(1, 1)], [ACCEPT]), [10, 5], "Nothing was left"),
        (([WALK], []), [30, 15], "Nothing was left"),
    ],
)
def test_the_chart_says_what_a_deal_or_an_impasse_left_on_the_table(moves, walk_away, told):
    page = drawn("case/chart.html", after(*moves, walk_away=walk_away).events)

    assert told in page.p.text
    assert bool(page.select(".better")) == ("Nothing" not in told)


@pytest.mark.parametrize("template", ["matches/_scene.html", "case/papers.html", "case/chart.html"])
def test_what_an_organiser_wrote_stays_text(template):
    words = "'\"><u id=x>"
    issue = SALARY | {"name": words, "options": [f"{words}{n}" for n in range(3)]}
    roles = [{"name": words, "brief": words}] * 2
    end = after([propose(2)], [WALK], issues=[issue], roles=roles, title=words, story=words)

    page = drawn(template, end.events)

    assert words in page.text and not page.select("#x")
