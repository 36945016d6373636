import re
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from agents.faces import (
    COLOURS,
    DELETED_FACE,
    PAINTS,
    PEOPLE,
    PERSON_FACE,
    SHAPES,
    Face,
    distinct,
    generated_face,
    house_face,
)
from agents.models import Agent
from agents.roster import save_with_name
from agents.templatetags.avatars import avatar
from matches.models import Match
from matches.rights import forget_seat
from playbooks.rights import export
from players.house import HOUSE_AGENTS
from referee.catalog import all_games
from tests.making import form_data, page, play, start
from tests.support.environment import ROOT
from tests.support.in_person import sit

LARGEST_TABLE = max(game.seat_count() for game in all_games())


def settings_url(agent):
    return reverse("agent-settings", args=[agent.slug])


def pick(client, agent, **parts):
    client.post(settings_url(agent), form_data(client.get(settings_url(agent)), "name") | parts)
    agent.refresh_from_db()


def test_every_shape_and_mood_has_a_drawing_of_its_own():
    shapes = [*SHAPES, *PEOPLE, *(house_face(name).shape for name in HOUSE_AGENTS)]
    drawn = [avatar(Face("red", s), m) for s, m in product(shapes, ["", "won", "lost", "caught"])]
    assert len(set(drawn)) == len(drawn)


def test_a_full_table_of_twins_differs_in_colour_and_shape():
    faces = distinct([Face("lime", "cat", is_chosen=True)] * LARGEST_TABLE)
    assert len({face.colour for face in faces}) == len({f.shape for f in faces}) == LARGEST_TABLE


def test_a_chosen_face_is_kept_before_a_generated_one_and_that_before_a_house_agents():
    chosen, pip = Face("yellow", "cat", is_chosen=True), house_face("Pip")
    assert distinct([Face("yellow", "cat"), pip, chosen])[2] == chosen
    assert distinct([pip, Face("yellow", "cat")])[1] == Face("yellow", "cat")


def test_a_face_that_gives_way_takes_nobody_elses_colour():
    others = [generated_face(number) for number in range(LARGEST_TABLE - 1)]
    assert distinct([others[0], *others])[2:] == others[1:]


def test_two_people_differ_and_both_stay_people():
    one, other = distinct([PERSON_FACE] * 2)
    assert one.shape != other.shape
    assert {one.shape, other.shape} <= set(PEOPLE)


def test_the_picker_previews_the_colours_that_faces_are_drawn_in():
    css = (ROOT / "static/agents/faces.css").read_text()
    found = re.findall(r'"(\w+)"\]\) { --main: (#\w+); --pale: (#\w+);', css)
    assert found == [(colour, *PAINTS[colour]) for colour in COLOURS]


def test_a_new_name_keeps_the_face(agent):
    face = agent.face
    save_with_name(agent, "Another")
    assert agent.face == face


def test_a_picked_face_shows_in_earlier_matches_and_in_the_export(agent, owner, stranger):
    match = play(agent)
    pick(owner, agent, shape="octopus", colour="pink")

    for url in (agent.get_absolute_url(), match.get_absolute_url(), reverse("matches")):
        assert avatar(Face("pink", "octopus")) in stranger.get(url).text
    assert export(agent.owner)["agents"][0]["face"] == {"shape": "octopus", "colour": "pink"}


def test_a_stale_tab_does_not_undo_a_picked_face(agent, owner):
    stale = form_data(owner.get(settings_url(agent)), "name")
    pick(owner, agent, shape="octopus", colour="violet")
    owner.post(settings_url(agent), stale | {"name": "Another"})

    agent.refresh_from_db()
    assert (agent.name, agent.face.shape, agent.face.colour) == ("Another", "octopus", "violet")


def test_a_house_agents_shape_cannot_be_picked(agent, owner):
    answer = owner.post(settings_url(agent), {"name": agent.name, "shape": "vesper"})
    assert page(answer).select(".face-picker .field-error")
    assert not Agent.objects.get(pk=agent.pk).shape


def test_only_its_coach_picks_a_face(agent, visitor):
    visitor.post(settings_url(agent), {"name": agent.name, "shape": "cat"})
    assert not Agent.objects.get(pk=agent.pk).shape


@pytest.mark.parametrize("parts", [{"shape": "owl", "colour": "sky"}, {"colour": "sky"}, {}])
def test_a_newcomer_may_pick_all_of_a_face_or_part_or_none(agent, owner, parts):
    agent.delete()
    url = reverse("onboarding")
    owner.post(url, form_data(owner.get(url), "name") | {"name": "Newt", **parts})
    stored = Agent.objects.values("shape", "colour").get(name="Newt")
    assert stored == {"shape": "", "colour": ""} | parts


def test_a_deleted_agent_leaves_no_face_behind(agent):
    match = play(agent)
    seat = agent.seats.get()
    forget_seat(seat, [])
    agent.closed_at = timezone.now()
    assert Match.objects.get(pk=match.pk).faces[seat.number] == agent.face == DELETED_FACE


def test_a_list_of_matches_makes_no_query_for_a_rows_faces(agent, rival, stranger):
    def queries():
        with CaptureQueriesContext(connection) as made:
            stranger.get(reverse("matches"))
        return len(made)

    start(agent)
    for_one = queries()
    start(rival, "mole")
    assert queries() == for_one


def test_a_person_has_a_persons_face_beside_their_own_agent(agent):
    match = sit(agent.owner, agent=agent)
    faces = {seat.name: seat.face for seat in match.seats.all()}
    assert (faces["Ann"].shape, faces["Quill"]) == (PERSON_FACE.shape, agent.face)
