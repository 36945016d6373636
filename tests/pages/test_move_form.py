"""A seated person's form, as a browser with no script uses it."""

import re

import pytest
from django.http import QueryDict

from matches.leaving import give_up
from matches.seating import Person
from pages.seat.form import MoveForm
from referee.asks import Ask, Counts
from referee.catalog import GAME_KEYS
from referee.moves import SAY_LIMIT
from tests.case.test_rules import SETUP
from tests.making import client_of, page, seed_where, start
from tests.support.in_person import crowd, move, run, sit, snapshot, time_out

FIRST = seed_where("deal", lambda setup: setup["first"] == 0)
SECOND = seed_where("deal", lambda setup: setup["first"] == 1)
AS_MOLE = seed_where("mole", lambda setup: setup["roles"][0] == "mole")
JSON = {"Accept": "application/json"}


@pytest.fixture
def ann(agent):
    return agent.owner


@pytest.fixture
def deal(ann):
    return sit(ann, seed=FIRST)


def form_on(client, match):
    return page(client.get(match.get_absolute_url())).select_one("#move")


def post(client, match, headers=None, **fields):
    fields = {"step": match.step, "action": "propose", **fields}
    return client.post(f"{match.get_absolute_url()}move/", fields, headers=headers)


def chosen_on(form):
    return {each["name"]: each.select_one("[selected]")["value"] for each in form.select("select")}


def own_moves(match):
    return [each.content for each in match.moves.filter(seat=0)]


@pytest.mark.parametrize("game", GAME_KEYS)
def test_a_person_finishes_any_game_by_the_form_alone(ann, owner, game):
    match, turn = sit(ann, game), 0
    while match.is_running:
        form, turn = form_on(owner, match), turn + 1
        assert form.legend.text
        buttons = form.select("button")
        fields = {box["name"]: box["value"] or 1 for box in form.select("input")}
        fields |= chosen_on(form)
        sent = post(owner, match, **fields, action=buttons[(turn - 1) % len(buttons)]["value"])
        assert sent.status_code == 302
        run(match)

    assert match.is_finished
    assert len(own_moves(match)) == turn > 0 and None not in own_moves(match)


def test_deal_shows_the_seats_values_and_what_each_ending_is_worth(ann, owner):
    match = sit(ann, seed=SECOND)
    setup, view = match.setup, snapshot(match, ann).view
    values, offer = setup["values"][0], view.events[-1]["give"]

    form = form_on(owner, match)

    worths = [v for v, count in zip(values, setup["counts"], strict=True) for _ in range(count)]
    assert [int(box["data-worth"]) for box in form.select("[type=checkbox]")] == worths
    notes = {button["value"]: button.small.text.split()[:1] for button in form.select("button")}
    assert notes["accept"] == [str(sum(map(int.__mul__, offer, values)))]
    assert notes["walk"] == [str(setup["walk_away"][0])]
    assert form.time.text == "10 min left"


def test_nothing_that_a_seat_is_sent_depends_on_the_other_sides_values(owner, deal):
    def sent():
        url = deal.get_absolute_url()
        pages = (owner.get(address).text for address in (url, f"{url}live/?after=0"))
        return [re.sub(r'(csrfmiddlewaretoken" value|data-now)="[^"]*"', "", p) for p in pages]

    before, other = sent(), {"values": [7, 8, 9], "walk_away": 3 - deal.setup["walk_away"][1]}
    for name, secret in other.items():
        deal.setup[name][1] = secret
    deal.save()
    assert deal.events.filter(data__holder=1).update(data={"holder": 1, **other}) == 1

    assert sent() == before


def test_a_case_opens_on_the_last_offer_and_prices_each_option_and_ending(ann, owner, rival):
    match = sit(ann, "case", setup=SETUP, friends=[Person(rival.owner, "Bo")])
    assert chosen_on(form_on(owner, match)) == {"package-0": "2", "package-1": "1"}
    post(owner, match, **{"package-0": "1", "package-1": "1"})
    move(run(match), rival.owner, action="propose", package=[1, 0])

    form = form_on(owner, match)

    assert own_moves(match) == [{"action": "propose", "package": [1, 1]}]
    assert chosen_on(form) == {"package-0": "1", "package-1": "1"}
    assert [each.text for each in form.select("[name=package-1] *")] == ["May (-50)", "June (10)"]
    assert form.select(".terms small")[1].text == "Theirs: May (-50)"
    notes = {button["value"]: button.small.text for button in form.select("button")}
    assert (notes["accept"], notes["walk"]) == ("-30 points", "10 points")
    assert "last chance" in form.legend.text and form.time.text == "10 min left"


def test_a_refused_offer_comes_back_with_its_options(ann, owner):
    match, picked = sit(ann, "case", setup=SETUP), {"package-0": "0", "package-1": "0"}

    form = page(post(owner, match, say="Write to ann@example.com", **picked)).select_one("#move")

    assert "personal data" in form.text and chosen_on(form) == picked


def test_a_persons_own_brief_lies_open_until_their_first_move(ann, owner, rival):
    roles = [{"name": "Buyer", "brief": "ownbrief"}, {"name": "Seller", "brief": "otherbrief"}]
    match = sit(ann, "case", setup=SETUP | {"roles": roles}, friends=[Person(rival.owner, "Bo")])

    before = owner.get(match.get_absolute_url())
    later = owner.get(move(match, ann, action="speak").get_absolute_url())

    assert "ownbrief" in page(before).select_one(".papers .secret[open]").text
    assert "ownbrief" in page(later).select_one(".papers .secret:not([open])").text
    assert "otherbrief" not in before.text + later.text


def test_tapped_items_are_counted_by_kind(owner, deal):
    post(owner, deal, **{"keep-0": ["1"], "keep-2": ["1"]})

    assert own_moves(deal) == [{"action": "propose", "keep": [1, 0, 1]}]


def test_a_typed_number_is_a_count_and_a_blank_one_is_0():
    ask = Ask({"bid": Counts("coins", (9, 9))})
    form = MoveForm(ask, QueryDict("action=bid&coins-0=7&coins-1="))

    assert form.is_valid() and form.cleaned_data["coins"] == [7, 0]


def test_a_message_at_the_limit_arrives_whole_however_it_was_typed(owner, deal):
    typed = "“It’s <b>mine</b>” 🎩\r\n".ljust(SAY_LIMIT + 1, "🎩")

    post(owner, deal, say=f"{typed}\r\n")

    assert own_moves(deal)[0]["say"] == typed.replace("\r\n", "\n")


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"say": "x" * (SAY_LIMIT + 1)}, "yours has 501"),
        ({"say": "Write to ann@example.com </textarea>"}, "personal data"),
        ({"action": "accept"}, "the rules do not allow"),
        ({"keep-1": ["1"] * 10}, "the rules do not allow"),
        ({"keep-1": "many"}, "whole number"),
    ],
)
def test_a_refused_move_comes_back_with_its_cause_its_words_and_its_taps(
    owner, deal, fields, problem
):
    fields = {"say": "Hats for me.", "keep-0": "1", **fields}

    form = page(post(owner, deal, **fields)).select_one("#move")

    assert problem in form.select_one("[role=alert]").text
    assert form.textarea.text == fields["say"]
    assert form.textarea.has_attr("aria-invalid") == (problem == "personal data")
    assert len(form.select("[name=keep-0][checked]")) == 1
    assert own_moves(deal) == []


def test_a_move_that_needs_a_player_asks_for_one(ann, owner):
    match = sit(ann, "mole", AS_MOLE)

    assert post(owner, match, JSON, action="disable").json()["problem"] == "Tap a player first."


@pytest.mark.parametrize("is_played", [False, True], ids=["at once", "after the answer"])
def test_a_double_tap_is_one_move_and_no_fault(owner, deal, is_played):
    fields = {"step": deal.step, "say": "All mine.", "keep-0": "1"}
    post(owner, deal, **fields)
    if is_played:
        run(deal)

    assert post(owner, deal, JSON, **fields).json()["problem"] == ""
    assert len(own_moves(deal)) == 1


def test_a_move_after_its_time_is_not_played_in_the_next_turn_and_keeps_its_words(owner, deal):
    stale = deal.step
    time_out(deal)

    form = page(post(owner, deal, step=stale, say="Wait for me.")).select_one("#move")

    assert "played already" in form.text and "Your time ran out" in form.text
    assert form.textarea.text == "Wait for me."
    assert own_moves(deal) == [None]


def test_a_move_after_the_end_leads_to_the_replay_and_says_so(ann, owner, deal):
    move(deal, ann, action="walk")

    shown = owner.get(post(owner, deal).url)

    assert "the match is over" in shown.text and not page(shown).select("#move")


def test_only_the_seats_person_has_the_form_or_can_post_it(visitor, deal):
    assert post(visitor, deal).status_code == 404
    assert visitor.get(f"{deal.get_absolute_url()}live/").status_code == 404
    assert own_moves(deal) == []


def test_a_friend_cannot_move_for_the_seat_that_is_due(ann, rival, other_coach):
    match = sit(ann, seed=FIRST, friends=[Person(rival.owner, "Bo")])

    assert post(other_coach, match, JSON).json()["is_late"]
    assert not match.moves.exists()
    assert not form_on(other_coach, match).select("button, time, [name=step]")


def test_a_coach_has_no_form_for_their_agents_seat(agent, owner):
    match = start(agent, seed=FIRST)

    assert form_on(owner, match) is None
    assert post(owner, match).status_code == 404


def test_waiting_at_night_looks_the_same_whoever_is_awake(ann, owner, rival):
    def waiting(mole):
        seed = seed_where("mole", lambda setup: setup["roles"][mole] == "mole")
        match = sit(ann, "mole", seed, friends=[Person(rival.owner, "Bo")])
        ask = form_on(owner, match).select_one("[data-part=ask]")
        for coach in (ann, rival.owner):
            give_up(coach, match.pk)
        # Each seed seats other house agents.
        return [tag.text for tag in ask.select("p, legend")], len(ask.select("input"))

    assert waiting(mole=1) == waiting(mole=2)


def test_a_person_who_is_out_is_told_so(ann, owner, rival):
    match = sit(ann, "mole", AS_MOLE, friends=[Person(rival.owner, "Bo"), *crowd(ann)])
    time_out(move(match, ann, action="disable", target=1))

    assert "You are out" in form_on(client_of(rival.owner), match).text
    assert "You are out" not in form_on(owner, match).text


def test_the_bots_are_called_scripted_until_the_first_move(ann, owner, deal):
    assert "Scripted" in form_on(owner, deal).text
    assert "Scripted" not in form_on(owner, move(deal, ann, action="propose", keep=[1, 1, 1])).text


def test_a_model_is_not_called_scripted(gemini, ann, owner):
    assert "Scripted" not in form_on(owner, sit(ann, seed=FIRST)).text


def test_a_friend_with_no_night_move_taps_a_face_too_and_may_send_it_twice(ann, owner, rival):
    match = sit(rival.owner, "mole", AS_MOLE, name="Bo", friends=[Person(ann, "Ann")])
    form = form_on(owner, match)
    assert "It only hides who has a real move" in form.legend.text
    fields = {"action": form.button["value"], "target": form.select_one("[type=radio]")["value"]}

    assert [post(owner, match, JSON, **fields).json()["problem"] for _ in range(2)] == ["", ""]
    assert not form_on(owner, match).legend
    assert not match.moves.exists()
