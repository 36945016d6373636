import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from murder import GAME
from referee.views import Reader, visible
from tests.murder.table import at, discuss, eject, opening
from tests.referee.playing import names_at, playthrough


def on_stage(position, part, reader):
    stage = GAME.stage(visible(position.events, reader), names_at(position))
    return [stage.get(part, seat) for seat in stage.seats]


def test_a_new_round_clears_the_roles_and_shows_the_totals():
    position = eject(discuss(opening("MDCC", "CMDC"), {1: [at("investigate", 0)]}), 0)
    assert on_stage(position, "score", Reader()) == [0, 68, 58, 58]
    assert on_stage(position, "out", Reader()) == on_stage(position, "role", Reader()) == [""] * 4
    assert on_stage(position, "role", Reader.at(2)) == ["", "", "detective", ""]


@pytest.mark.parametrize("seed", range(3))
def test_the_score_tables_add_up_to_the_result(seed):
    (*_, end), _ = playthrough(GAME, seed)
    names = names_at(end)
    html = render_to_string("murder/chart.html", {"chart": GAME.chart(end.events, names)})
    page, itemised = BeautifulSoup(html, "html.parser"), {name: [] for name in names}
    for row in page.select(".awards tbody tr"):
        points = sum(int(award.text) for award in row.select(".award span"))
        assert points == int(row.b.text)
        itemised[row.th.contents[0]].append(points)
    standings = {
        row.th.text: [int(cell.text) for cell in row.select("td")]
        for row in page.select(".standings tbody tr")
    }
    assert standings == {name: [*each, sum(each)] for name, each in itemised.items()}
    assert tuple(standings[name][-1] for name in names) == end.result.scores
