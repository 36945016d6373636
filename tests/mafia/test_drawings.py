from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from mafia import GAME
from referee.views import Reader, visible
from tests.mafia.table import ADA, BEN, DETECTIVE, DOCTOR, ELI, FAY, night, opening, to_the_end
from tests.referee.playing import NAMES, after

SIX = NAMES[:6]


def chart_page(reader, names=SIX, field="suspicions"):
    position = night(opening(), {ADA: FAY})
    for degree in (0.25, None, 1):
        turn = {"action": "speak", field: {str(ADA): degree}}
        position = after(position, {DOCTOR: turn, ELI: turn})
    chart = GAME.chart(visible(to_the_end(position).events, reader), names)
    return BeautifulSoup(render_to_string("mafia/chart.html", {"chart": chart}), "html.parser")


def test_the_chart_has_a_bar_and_a_figure_for_each_suspicion_that_the_reader_may_see():
    page = chart_page(Reader.at(ELI))
    (bars,) = page.select(".bars")
    assert [bar.split("v-")[1].split("h")[0] for bar in bars["d"].split("M")[1:]] == ["6.0", "24.0"]
    figures = [item.text for item in page.select("li")]
    assert figures == ["Eli on Ada (mafia). Day 1: turn 1 25%, turn 3 100%."]
    assert "No chart for Ada, Ben, Cleo, Dev, Fay:" in page.text


def test_the_chart_draws_beliefs_for_a_reader_who_may_see_no_thought():
    page = chart_page(Reader(secrets=frozenset(range(6))), field="belief")
    assert [item.text for item in page.select("li")] == [
        "Dev on Ada (mafia). Day 1: turn 1 25%, turn 3 100%.",
        "Eli on Ada (mafia). Day 1: turn 1 25%, turn 3 100%.",
    ]


def test_a_reader_with_no_thoughts_is_told_why_there_is_no_chart():
    page = chart_page(Reader())
    assert not page.select("svg")
    assert "you may not read them" in page.text


def test_names_in_the_chart_stay_text():
    assert not chart_page(Reader.at(ELI), ["<i>Ada</i>", *SIX[1:]]).select("i")


def test_the_night_is_drawn_only_as_far_as_the_reader_knows_it():
    position = night(opening(), {ADA: FAY, BEN: FAY, DETECTIVE: ADA, DOCTOR: DOCTOR})

    def words(reader):
        stage = GAME.stage(visible(position.events, reader), SIX)
        parts = (stage.changes.get(f"{p}{seat}", {}) for p in ("note", "role") for seat in range(6))
        return {value for part in parts for value in part.values() if value}

    assert words(Reader()) == set()
    assert words(Reader.at(ADA)) == {"mafia", "attacks"}
    assert words(Reader.at(DOCTOR)) == {"doctor", "protects"}
