"""What the drawing of a match shows, and to whom."""

import json

import pytest
from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from matches.access import MatchAccess, Visitor
from matches.lines import lines_of
from matches.scene import scene_context
from pages.match_context import lines_context
from referee.catalog import load_game
from referee.events import BELIEVED, EVERYONE, Event, only
from referee.stage import with_bluffs
from tests.deal.talks import ACCEPT, WALK, propose, talks
from tests.making import fast_forward, page, play, play_steps, seed_where, start
from tests.pages.test_belief_secrecy import BLUFF, FIRST, store_step
from tests.referee.playing import NAMES
from tests.support.in_person import play_out, sit
from tests.support.scenes import scene_of

DEAL, MOLE = load_game("deal"), load_game("mole")
PLAIN_LIE = "I am not the Mole. Pip is the Mole. Fizz is the Mole. Tally is the Mole."
SECRET_PARTS = ("bluff", "belief", "verdict", "doubt", "mood")


def parts_on(response):
    """The kinds of part that ever show."""
    changes = json.loads(page(response).select_one(".scene")["data-changes"])
    return {part.rstrip("0123456789") for part in changes}


def ending_of(match, lines=None):
    access = MatchAccess.or_404(match.pk, Visitor())
    events = [event for event in access.events_known_to([]) if event.kind != "result"]
    return scene_context(access, events, lines_of(access, events)[:lines], is_live=False)[
        "scene"
    ].last_values


def test_no_bluff_or_belief_is_drawn_while_a_deal_runs(agent, owner, visitor):
    match = store_step(start(agent, seed=FIRST), {0: BLUFF})
    url = f"{match.get_absolute_url()}?view=all"
    assert "worth" in parts_on(owner.get(url)) - parts_on(visitor.get(url))
    assert parts_on(owner.get(url)).isdisjoint(SECRET_PARTS)
    assert not page(visitor.get(url)).select(".sc-values")

    fast_forward(match)
    assert {"bluff", "belief"} <= parts_on(visitor.get(url))


def test_suspicion_is_drawn_only_once_the_match_is_over_and_with_secrets_on(agent, owner):
    match = play_steps(start(agent, "mole"), 6)
    url = match.get_absolute_url()
    assert parts_on(owner.get(url)).isdisjoint({"doubt", "suspect", "bluff"})

    fast_forward(match)
    assert "doubt" in parts_on(owner.get(url, {"view": "all"}))
    assert parts_on(owner.get(url, {"view": "public"})).isdisjoint({"doubt", "suspect", "bluff"})


def test_a_person_is_caught_in_a_lie_that_only_their_words_show(agent):
    seed = seed_where("mole", lambda setup: setup["roles"][0] == "mole")
    match = play_out(sit(agent.owner, "mole", seed), agent.owner, say=PLAIN_LIE)
    access = MatchAccess.or_404(match.pk, Visitor(agent.owner_id))
    context = lines_context(access, access.events, access.asides, is_live=False)

    lines, moods = context["lines"], context["scene"].changes["mood0"]
    assert any(line.is_bluff and line.is_own for line in lines)
    # Before any news of a vote can have done it.
    assert any(mood == "caught" and lines[at].anchor for at, mood in moods.items())


def test_faces_react_on_the_last_line_and_no_sooner(agent):
    match = play(agent)
    moods = {"win": "won", "loss": "lost"}
    expected = [moods[seat.outcome] for seat in match.seats.order_by("number")]
    assert [ending_of(match)[f"mood{seat}"] for seat in (0, 1)] == expected
    assert not {"mood0", "mood1", "worth0"} & set(ending_of(match, lines=-1))


@pytest.mark.parametrize(("belief", "mood"), [("hats", ""), ("books", "caught")])
def test_a_belief_moves_with_the_claim_and_a_bluffer_who_is_not_believed_is_caught(belief, mood):
    bluff = propose(1, 0, 0, say="I love hats.", claim="hats")
    events = talks(bluff, propose(0, 2, 0, belief=belief)).events
    said = next(index for index, event in enumerate(events) if event.say)
    changes = DEAL.stage(with_bluffs(events, [(1, 0)]), NAMES[:2]).changes
    assert (changes["bluff0"], changes["belief1"]) == ({said: "hats"}, {said: belief})
    assert changes.get("mood0", {}).get(said, "") == mood


@pytest.mark.parametrize(
    ("belief", "verdict"), [("hats", "wrong"), ("books", "right"), ("unknown", "")]
)
def test_a_belief_is_judged_by_the_values_of_the_other_side(belief, verdict):
    events = talks(propose(1, 0, 0, say="Mine."), propose(0, 2, 0, belief=belief)).events
    assert DEAL.stage(events, NAMES[:2]).get("verdict", 1) == verdict


def test_a_deal_counts_its_moves():
    events = talks(propose(1, 0, 0), propose(0, 2, 0)).events
    assert DEAL.stage(events, NAMES[:2]).get("move") == "Move 2 of 8"


def test_a_bluff_at_a_table_is_marked_until_the_next_move():
    talk = [Event("speak", EVERYONE, {}, seat, seat) for seat in (0, 1)]
    assert MOLE.stage(with_bluffs(talk, [(0, 0)]), NAMES[:6]).changes["bluff0"] == {0: "on", 1: ""}


@pytest.mark.parametrize(("last", "ending", "worth"), [(ACCEPT, "Deal", 6), (WALK, "No deal", 1)])
def test_a_deal_ends_on_what_each_side_scores(last, ending, worth):
    stage = DEAL.stage(talks(propose(1, 0, 1), last).events, NAMES[:2])
    assert (stage.get("ending"), stage.get("worth", 0)) == (ending, worth)


def test_suspicion_is_the_mean_of_the_players_who_are_in_and_do_not_know():
    def speech(seat, degree):
        belief = Event(BELIEVED, only(seat), {"belief": {"5": degree}}, seat, seat)
        return [belief, Event("speak", EVERYONE, {}, seat, seat)]

    role = Event("role", only(0), {"holder": 0, "role": "mole"})
    talk = [role, *speech(0, 1), *speech(1, 0.2), *speech(2, 0.6)]
    assert MOLE.stage(talk, NAMES[:6]).get("doubt", 5) == 40
    assert MOLE.stage(talk, NAMES[:6]).get("suspect") == f"Top suspect: {NAMES[5]}, 40%"
    crew = Event("role", only(5), {"holder": 5, "role": "crew"})
    assert MOLE.stage([crew, *talk], NAMES[:6]).get("suspect").startswith("Wrongly suspected")
    disabled = Event("disabled", EVERYONE, {"target": 2})
    assert MOLE.stage([*talk, disabled], NAMES[:6]).get("doubt", 5) == 20


@pytest.mark.parametrize(("role", "mood"), [("mole", "caught"), ("crew", "lost")])
def test_votes_are_counted_and_only_the_culprit_is_caught_by_them(role, mood):
    votes = [Event("vote", EVERYONE, {"target": 3}, seat) for seat in (0, 1)]
    ejected = Event("ejected", EVERYONE, {"target": 3, "role": role})
    stage = MOLE.stage([*votes, ejected], NAMES[:6])
    assert [stage.get(part, 3) for part in ("votes", "role", "mood")] == [2, role, mood]


def test_only_the_latest_move_is_labelled_and_the_end_clears_the_table():
    votes = [Event("vote", EVERYONE, {"target": 3}, seat) for seat in (0, 1)]
    stage = MOLE.stage(votes, NAMES[:6])
    assert [stage.get("note", seat) for seat in (0, 1)] == ["", "votes"]
    result = Event("result", EVERYONE, {"how": "caught", "mole": 3})
    stage = MOLE.stage([*votes, result], NAMES[:6])
    assert {stage.get(p, seat) for p in ("note", "tone", "votes") for seat in stage.seats} == {""}


def test_a_name_stays_text_in_a_scene():
    name = "O'Ada\"><i id=x>&amp;"
    scene = scene_of(DEAL, talks(propose(1, 0, 0)).events, [name, "Ben"])
    drawn = BeautifulSoup(render_to_string("matches/_scene.html", {"scene": scene}), "lxml")
    assert not drawn.select("#x")
    assert json.loads(drawn.select_one(".scene")["data-changes"])["caption"][-1] == f"{name} offers"
