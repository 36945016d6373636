"""A button does what it says, or is disabled and says why."""

from datetime import timedelta
from urllib.parse import urldefrag

import pytest
import time_machine
from django.utils import timezone

from accounts.allowance import matches_left
from accounts.models import Coach, Plan
from api.guests import claim, register
from coaching.models import Job
from matches.match_request import setup_request
from matches.models import OUTSIDE, Match, Seat
from playbooks.versions import save_texts
from tests.competitions.ladder.making import agents_in, enter, start_ranked
from tests.making import fast_forward, make_agent, page, play, start, text_of
from tests.pressing import button_on, form_of, label_of, press, reason_for

LONG = {"format": "murder-long"}


def newest():
    return Match.objects.latest("pk")


def asked(client, path, data=None):
    client.post(path, data)
    return fast_forward(newest())


def replay_of(client, match):
    return client.get(match.get_absolute_url())


def editor_beside(client, match):
    link = page(replay_of(client, match)).find("a", string="Coach your agent")
    return client.get(urldefrag(link["href"]).url)


def play_again(client, match, label):
    press(client, replay_of(client, match), label)
    assert newest() != match
    return newest()


def save_and_play_again(client, match, label):
    press(client, editor_beside(client, match), f"Save and {label[0].lower()}{label[1:]}")
    assert newest() != match
    return newest()


@pytest.fixture(params=[play_again, save_and_play_again])
def again(request):
    return request.param


@pytest.fixture
def challenge(other_coach):
    return page(other_coach.get("/agents/rook/challenge/deal/")).select_one("#link").text


def test_again_after_a_ranked_match_is_ranked(owner, again):
    old = asked(owner, "/agents/quill/play/deal/", {"kind": "ranked"})
    assert again(owner, old, "Play ranked again").kind == "ranked"


def test_again_after_five_rounds_is_five_rounds(owner, again):
    old = asked(owner, "/agents/quill/play/murder/", LONG)
    new = again(owner, old, "Play five rounds again")
    assert (new.kind, new.setup["rounds"]) == ("play", 5)


def test_again_after_practice_keeps_the_opponent_and_the_role(owner, again):
    old = asked(
        owner, "/agents/quill/play/mole/", {"kind": "practice", "opponent": "Pip", "role": "mole"}
    )
    new = fast_forward(again(owner, old, "Practise against Pip as mole again"))
    own, chosen, *_ = new.seats.all()
    assert (new.kind, own.role, chosen.name) == ("practice", "mole", "Pip")
    assert new.seed != old.seed


def test_again_after_a_setup_played_again_is_that_setup(agent, owner, again):
    first = play(agent)
    second = asked(owner, "/agents/quill/play/deal/", setup_request(first).as_fields())
    third = again(owner, second, "Practise this setup again")
    assert (third.kind, third.seed) == ("practice", first.seed)


def test_again_after_a_challenge_meets_the_same_friend(agent, rival, owner, challenge, again):
    old = asked(owner, challenge, {"agent": "quill"})
    new = again(owner, old, "Play Rook again")
    assert (new.kind, agents_in(new)) == ("challenge", {agent, rival})


def test_a_challenge_is_offered_again_only_to_who_holds_a_live_link(owner, other_coach, challenge):
    old = asked(owner, challenge, {"agent": "quill"})
    opened_in_time = replay_of(owner, old)
    assert fast_forward(play_again(other_coach, old, "Play a Deal")).kind == "play"

    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        assert "That challenge is over" in text_of(press(owner, opened_in_time, "Play Rook again"))
        assert play_again(owner, old, "Play a Deal").kind == "play"


def test_the_editor_with_no_replay_beside_it_repeats_the_last_request(owner):
    editor = "/agents/quill/coach/deal/"
    assert label_of(button_on(owner.get(editor), "Save and")) == "Save and play a Deal"
    asked(owner, "/agents/quill/play/deal/", {"kind": "practice", "opponent": "Pip"})

    press(owner, owner.get(editor), "Save and practise against Pip again", playbook="Ask for 8.")

    own, chosen = newest().seats.all()
    assert (newest().kind, own.playbook.body, chosen.name) == ("practice", "Ask for 8.", "Pip")


def test_a_coach_who_was_drawn_into_a_ranked_match_can_play_ranked_again(agent, rival, other_coach):
    enter(rival, takes_all_comers=True)
    old = fast_forward(start_ranked(agent))
    new = play_again(other_coach, old, "Play ranked again")
    assert (new.kind, new.seats.first().agent) == ("ranked", rival)


def test_a_match_from_before_requests_were_stored_is_read_from_its_seats(agent, owner):
    Plan.objects.update(matches_a_day=20)
    plain = play(agent)
    matches = {
        "Play again": plain,
        "Practise this setup again": asked(
            owner, "/agents/quill/play/deal/", setup_request(plain).as_fields()
        ),
        "Play five rounds ranked again": asked(
            owner, "/agents/quill/play/murder/", LONG | {"kind": "ranked"}
        ),
        "Practise against Pip again": asked(
            owner, "/agents/quill/play/deal/", {"kind": "practice", "opponent": "Pip"}
        ),
    }
    Seat.objects.update(request=None)

    for label, match in matches.items():
        assert button_on(replay_of(owner, match), label).find_parent(id="actions")


def test_a_chosen_role_is_a_secret_while_the_match_runs(owner, visitor):
    owner.post("/agents/quill/play/mafia/", {"kind": "practice", "role": "detective"})
    for ending in ("/", ".json"):
        assert "role=detective" not in visitor.get(f"/matches/{newest().pk}{ending}").text
    assert "detective again" not in text_of(replay_of(visitor, newest()))


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"kind": "lab"}, "no such kind"),
        ({"format": "murder-long"}, "Mole has no such format"),
        ({"kind": "ranked", "role": "mole"}, "Only a practice match"),
        ({"opponent": "Pip"}, "Only a practice match"),
        ({"kind": "practice", "setup": "9" * 30}, "cannot be played again"),
        ({"kind": "challenge", "challenge": "\0"}, "That challenge is over"),
    ],
)
def test_a_request_that_cannot_be_met_starts_nothing_and_says_why(owner, sent, cause):
    refused = owner.post("/agents/quill/play/mole/", sent | {"next": "//elsewhere"}, follow=True)
    assert cause in text_of(refused)
    assert refused.wsgi_request.path == "/dashboard/"
    assert not Match.objects.exists()


def test_a_setup_is_played_again_only_by_who_played_it_and_once_it_is_over(agent, rival, owner):
    enter(agent, takes_all_comers=True)
    for match in (play(rival), start_ranked(rival)):
        owner.post("/agents/quill/play/deal/", {"kind": "practice", "setup": match.pk})
    assert Match.objects.count() == 2


@pytest.mark.parametrize("label", ["Play a Deal", "Play ranked", "Take them on"])
def test_a_running_match_opens_in_place_of_a_new_one_and_says_why(agent, owner, label):
    running = start(agent, "mole")

    opened = press(owner, owner.get("/dashboard/"), label)

    assert opened.wsgi_request.path == running.get_absolute_url()
    assert "one match at a time" in text_of(opened)
    assert matches_left(agent.owner).left == 9


def test_a_challenge_that_met_a_running_match_is_still_on_offer(agent, rival, owner, challenge):
    running = start(agent, "mole")
    opened = press(owner, owner.get(challenge), "Accept with Quill")
    assert "one match at a time" in text_of(opened)
    fast_forward(running)

    link = page(opened).find("a", string="Rook’s challenge")
    started = press(owner, owner.get(link["href"]), "Accept with Quill")

    assert agents_in(newest()) == {agent, rival}
    assert "one match at a time" not in text_of(started)


def test_with_no_matches_left_every_start_button_is_disabled_with_the_reason(
    agent, owner, challenge, gemini
):
    match = play(agent)
    Plan.objects.update(matches_a_day=1)
    for path, labels in {
        "/dashboard/": ["Play a Deal", "Play Mole", "Play ranked", "Take them on"],
        "/ladder/deal/": ["Play ranked"],
        "/agents/quill/practice/deal/": ["Practise"],
        "/agents/quill/coach/deal/": ["Save and play"],
        match.get_absolute_url(): ["Play again"],
        challenge: ["Accept with Quill"],
    }.items():
        shown = owner.get(path)
        for label in labels:
            assert "used today's 1 match" in reason_for(button_on(shown, label)), (path, label)


def test_only_the_games_that_cost_more_than_is_left_are_disabled(owner, agent):
    Plan.objects.update(matches_a_day=3)
    play(agent)
    dashboard = owner.get("/dashboard/")
    assert "your plan allows 3 a day" in reason_for(button_on(dashboard, "Play five rounds"))
    assert "3 matches, and you have 2 left" in reason_for(button_on(dashboard, "Play Trust"))
    assert not button_on(dashboard, "Play Mafia").has_attr("disabled")


def test_a_resting_agents_buttons_are_disabled(owner):
    make_agent("Sibling", "ann@example.com")
    Coach.objects.update(plan=Plan.objects.get(name="Free"))
    assert "resting" in reason_for(button_on(owner.get("/dashboard/?agent=sibling"), "Play a Deal"))


@pytest.mark.slow
def test_a_refused_button_comes_back_disabled_on_its_own_page(agent, owner, gemini):
    match = play(agent)
    save_texts(agent, {"deal": "Ask for 8."})
    offer = "/agents/quill/history/deal/2/test/"
    job = press(owner, owner.get(offer), "Start the test").wsgi_request.path
    Job.objects.update(status=Job.Status.CANCELLED)
    buttons = [
        (offer, "Start the test", "test call"),
        (job, "Try again", "test call"),
        ("/agents/quill/practice/deal/", "Practise", "used today's"),
        (match.get_absolute_url(), "Play again", "used today's"),
        ("/agents/quill/coach/deal/", "Save and play", "used today's"),
        ("/ladder/deal/", "Play ranked", "used today's"),
    ]
    opened_earlier = {path: owner.get(path) for path, _, _ in buttons}
    Plan.objects.update(matches_a_day=1, lab_calls_a_day=0)

    for path, label, cause in buttons:
        answer = press(owner, opened_earlier[path], label)
        assert answer.wsgi_request.path == path, label
        assert cause in page(answer).select(".notice[role=status]")[-1].text, label
        assert cause in reason_for(button_on(answer, label)), label


@pytest.fixture
def outside_match(agent, rival, settings):
    """A finished match of an agent that registered itself, and that Quill's coach has claimed."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    wren = claim(agent.owner, register("Wren", "a long password")[1])
    match = play(rival)
    unpinned = dict.fromkeys(["persona", "general", "playbook"])
    match.seats.filter(number=0).update(agent=wren, name="Wren", engine=OUTSIDE, **unpinned)
    Match.objects.update(division=Match.Division.OPEN)
    return match


def test_an_outside_agents_match_page_offers_only_what_works(owner, outside_match, gemini):
    shown = page(replay_of(owner, outside_match))

    assert "Review of" in shown.text
    assert [
        label_of(each) for each in shown.select("main button:not([role=switch])") if form_of(each)
    ] == []
    links = {urldefrag(link["href"]).url for link in shown.select("main a[href^='/']")}
    assert {owner.get(link).status_code for link in links} == {200}
    step = outside_match.moves.filter(seat=0).earliest("step").step
    for action in ("review", f"moves/{step}/drill"):
        assert owner.post(f"/matches/{outside_match.pk}/{action}/").status_code == 404
    assert not Job.objects.exists()


def test_removing_a_kept_position_twice_is_no_error(agent, owner):
    seat = play(agent).seats.get(agent=agent)
    seat.kept_positions.create(step=seat.match.moves.filter(seat=0).first().step)
    lab = owner.get("/agents/quill/lab/deal/")
    assert [press(owner, lab, "Remove").status_code for _ in range(2)] == [200, 200]
    assert not seat.kept_positions.exists()
