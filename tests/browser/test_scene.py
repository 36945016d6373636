"""The drawing of a match, as a browser lays it out and moves it."""

from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from agents.models import NAME_LIMIT
from players.practice import PracticeEngine
from players.table import Table
from players.turn import Texts
from referee.catalog import GAME_KEYS, load_game
from referee.round_table import plain_table
from tests.deal.talks import ACCEPT, propose, talks
from tests.support.scenes import scene_of

LONGEST_NAMES = ["W" * (NAME_LIMIT - 1) + letter for letter in "ABCDEFGH"]
DEAL, MURDER = load_game("deal"), load_game("murder")
LONG_ISSUE = {
    "name": "W" * 100,
    "options": [f"{n} {'W' * 90}" for n in range(50)],
    "points": [[-2000 * n for n in range(50)], [2000 * (n - 50) for n in range(50)]],
}
LARGEST_CASE = {
    "issues": [LONG_ISSUE] * 8,
    "roles": [{"name": "W" * 100}] * 2,
    "walk_away": [-800_000, -800_000],
}
PUT_ON_THE_PAGE = """async (html) => {
    document.querySelector("main").innerHTML = html;
    Object.assign(window, await import("/static/matches/scene.js"));
    window.scene = document.querySelector(".scene");
}"""
# A face is a disc. A mark is anything else that can be seen, but the table, rings and arrows.
FAULTS = """() => {
    const faults = new Set(), room = scene.firstElementChild.getBoundingClientRect();
    const marks = `.sc-text, .sc-name, .sc-bluff, .sc-card, .sc-belief, small, .sc-moving .ink`;
    for (let line = 0; line <= scene.dataset.last; line++) {
        showScene(scene, line);
        const faces = [...scene.querySelectorAll(".sc-face")].map(f => f.getBoundingClientRect());
        if (faces.length < 2 || faces.some(face => !face.width)) faults.add("no faces");
        for (const mark of scene.querySelectorAll(marks)) {
            if (!mark.checkVisibility({opacityProperty: true})) continue;
            const {left, right, top, bottom} = mark.getBoundingClientRect();
            const name = mark.getAttribute("class") ?? mark.tagName;
            if (left < room.left || right > room.right || top < room.top || bottom > room.bottom)
                faults.add(`${name} is cut off`);
            for (const face of faces) {
                const radius = face.width / 2, x = face.left + radius, y = face.top + radius;
                const away = [Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)];
                if (Math.hypot(...away) < radius) faults.add(`${name} covers a face`);
            }
        }
    }
    return [...faults];
}"""
FIRST_BOOK = "scene.querySelector('[data-part=book0]').getBoundingClientRect().x"
TRANSITIONS = "document.getAnimations().length"
FINISH = "document.getAnimations().forEach(each => each.finish())"


def html_of(game, events, names):
    return render_to_string("matches/_scene.html", {"scene": scene_of(game, events, names)})


def played_by_bots(game, **setup):
    game_format = game.formats[0]
    if setup:
        game_format = replace(game_format, setup=(game_format.setup or {}) | setup)
    opening = game.opening(1, game_format)
    names = LONGEST_NAMES[: len(opening.seats)]
    *_, (_, end) = Table(game, names, [Texts()] * len(names)).play(PracticeEngine(), opening)
    return html_of(game, end.events, names)


@pytest.fixture
def phone(tab, site):
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.goto(f"{site.url}/faq/")
    return tab


def test_nothing_covers_a_face_at_any_table_with_the_longest_names(phone):
    phone.emulate_media(reduced_motion="reduce")
    scenes = {key: played_by_bots(load_game(key)) for key in GAME_KEYS if key != "murder"}
    scenes |= {f"{n} seats": played_by_bots(MURDER, seats=n) for n in MURDER.table_sizes}
    scenes["the largest case"] = played_by_bots(load_game("case"), **LARGEST_CASE)
    scenes["no drawing of its own"] = played_by_bots(replace(MURDER, stage=plain_table), seats=8)

    faults = {}
    for key, html in scenes.items():
        phone.evaluate(PUT_ON_THE_PAGE, html)
        faults[key] = phone.evaluate(FAULTS)
        assert phone.locator(".scene").bounding_box()["height"] <= (175 if key == "deal" else 240)
    assert faults == {key: [] for key in scenes}


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_items_slide_both_ways_and_on_a_live_update_unless_motion_is_reduced(phone, motion):
    phone.emulate_media(reduced_motion=motion)
    offers, names = [propose(1, 0, 0), propose(1, 0, 0)], LONGEST_NAMES[:2]
    one, two = (talks(*offers[:count]).events for count in (1, 2))
    phone.evaluate(PUT_ON_THE_PAGE, html_of(DEAL, one, names))
    at_the_left = phone.evaluate(FIRST_BOOK)

    def moved_by(script, *arguments):
        # Counted in the same task, before any transition can end.
        moving = phone.evaluate(f"html => {{ {script}; return {TRANSITIONS} }}", *arguments)
        assert bool(moving) == (motion == "no-preference")
        phone.evaluate(FINISH)
        return phone.evaluate(FIRST_BOOK)

    swap = "swapScene(scene, document.createRange().createContextualFragment(html))"
    at_the_right = moved_by(swap, html_of(DEAL, two, names))
    assert at_the_right > at_the_left + 100
    phone.evaluate(f"showScene(scene, {len(two) - 1})")
    assert moved_by(f"showScene(scene, {len(one) - 1})") == at_the_left


def test_a_live_update_of_several_lines_plays_each_and_stops_on_the_last(phone):
    names, offer = LONGEST_NAMES[:2], propose(1, 0, 0)
    phone.evaluate(PUT_ON_THE_PAGE, html_of(DEAL, talks().events, names))
    phone.clock.install(time=0)
    phone.clock.pause_at(3600)
    swap = "html => swapScene(scene, document.createRange().createContextualFragment(html))"
    phone.evaluate(swap, html_of(DEAL, talks(offer, ACCEPT).events, names))
    caption, ending = phone.locator(".sc-caption"), phone.locator(".sc-ending")
    assert caption.get_attribute("data-is") == f"{names[0]} offers"
    assert ending.get_attribute("data-is") == ""

    phone.clock.run_for(60_000)
    assert ending.get_attribute("data-is") == "Deal"
