"""Case on the site, where it has shares in place of a winner."""

import re

import pytest

from agents.roster import save_with_name
from competitions.ladder.settling import settle
from matches.in_person import take_seat
from matches.models import Match
from matches.records import record_of
from matches.seating import Person
from referee.catalog import load_game
from referee.phrases import percent
from tests.making import fast_forward, form_data, page, play, text_of
from tests.pressing import press
from tests.support import confidential
from tests.support.in_person import move, play_out, run
from tests.support.matches import start_or_rejoin

CASE = load_game("case")
SHIPPED = CASE.formats[1:]
CONTEST = re.compile(r"\b(?:won|wins?|winner|lost|loss|draws?|drew|drawn)\b", re.IGNORECASE)


def latest_seat(**whose):
    return Match.objects.latest("pk").seats.get(**whose)


def a_deal(agent):
    matches = (play(agent, "case", seed) for seed in range(10))
    return next(match for match in matches if match.agreed)


def test_each_shipped_case_has_a_play_button_that_draws_the_role_by_lot(agent, owner):
    agent.owner.plan.matches_a_day = 100
    agent.owner.plan.save()
    dashboard, seats = owner.get("/dashboard/"), set()
    for game_format in SHIPPED * 7:
        press(owner, dashboard, game_format.invitation)
        seat = latest_seat(agent=agent)
        assert seat.match.setup == game_format.setup
        seats.add(seat.number)
        fast_forward(seat.match)
        if seats == {0, 1} and game_format == SHIPPED[-1]:
            break
    assert seats == {0, 1}


def test_no_two_shipped_cases_have_a_role_of_one_name():
    roles = [role for each in SHIPPED for role in each.roles]
    assert len(set(roles)) == len(roles) == 6


def test_practice_seats_the_agent_in_the_chosen_case_and_role(agent, owner):
    form = owner.get("/agents/quill/practice/case/")
    assert "The job offer: Employer" in text_of(form)

    press(owner, form, "Practise", role="Employer", opponent="Pip")

    match = latest_seat(agent=agent).match
    assert match.title == "The job offer: Pip v Quill"


def test_play_again_keeps_the_case_and_the_role(agent, owner):
    press(owner, owner.get("/dashboard/"), "Play a Case")
    first = latest_seat(agent=agent)
    label = f"Play {first.match.game_format.name} as {first.role_name} again"

    for _ in range(3):
        match = fast_forward(Match.objects.latest("pk"))
        press(owner, owner.get(match.get_absolute_url()), label)
        again = latest_seat(agent=agent)
        assert again.match != match
        assert (again.match.setup, again.number) == (first.match.setup, first.number)


def test_a_person_picks_a_case_and_role_and_keeps_them_to_play_again(agent, owner):
    form = owner.get("/seat/case/?role=Buyer&against=house")
    press(owner, form, "Take your seat", name="Ann", against="house")
    match = play_out(run(Match.objects.get()), agent.owner)

    press(owner, owner.get(match.get_absolute_url()), "Play again")

    assert [each.title[:12] for each in Match.objects.all()] == ["The used car"] * 2
    assert [seat.role_name for seat in agent.owner.seats.all()] == ["Buyer"] * 2


def test_a_person_who_picks_no_role_gets_either(agent):
    for seed in range(6):
        match = run(take_seat(Person(agent.owner, "Ann"), CASE, seed=seed).match)
        move(match, agent.owner, action="walk")
    assert {seat.number for seat in agent.owner.seats.all()} == {0, 1}


def test_no_page_calls_a_case_a_win_a_loss_or_a_draw(agent, owner, stranger):
    match = a_deal(agent)
    own, other = (percent(seat.share) for seat in match.seats.all())
    play_out(run(take_seat(Person(agent.owner, "Ann"), CASE).match), agent.owner)
    url, rival = match.get_absolute_url(), match.seats.get(number=1).name

    shown = [
        (owner, url, "#result", f"A deal, with a share of {own} for Quill"),
        (stranger, url, "#result", f"{own} for Quill and {other} for {rival}"),
        (stranger, "/matches/", "main ol", f"{own} for Quill and {other} for {rival}"),
        (stranger, "/agents/quill/", "#versions-case", "mean share"),
        (owner, "/agents/quill/history/case/", "main .totals", "mean share"),
        (owner, "/dashboard/", "main ol.rows", f"Share {own}"),
        (owner, "/seat/case/", "main section", "mean share"),
    ]
    for client, path, part, words in shown:
        text = " ".join(page(client.get(path)).select_one(part).text.split())
        assert words in text
        assert not CONTEST.search(text), path


def test_a_confidential_result_says_only_whether_there_was_a_deal(agent):
    match = a_deal(agent)
    match.is_confidential = True
    assert match.result_line == "A deal"


def test_a_record_keeps_each_case_apart_and_an_organisers_from_them(agent):
    edited = SHIPPED[0].setup | {"walk_away": [1, 1]}
    setups = [*(each.setup for each in SHIPPED), edited, confidential.SETUP]
    played = [fast_forward(start_or_rejoin(agent, CASE, 1, CASE.format_for(s))) for s in setups]
    shares = [match.seats.get(number=0).share for match in played]

    lines = {line.format_heading: line for line in record_of(agent).overall()}

    assert {heading: line.tally.mean for heading, line in lines.items()} == pytest.approx(
        {each.heading: share for each, share in zip(SHIPPED, shares, strict=False)}
        | {"A club’s case": (shares[3] + shares[4]) / 2}
    )
    assert [role for role, _ in lines["The used car"].by_role] == ["Seller"]
    assert [match.subject for match in played[2:]] == ["The supplier's contract", "Case", "Case"]


@pytest.mark.parametrize("kind", ["ranked", "path", "challenge"])
def test_a_case_cannot_be_played_as_a_contest(agent, owner, kind):
    refused = owner.post("/agents/quill/play/case/", {"kind": kind}, follow=True)
    assert "Case has no winner" in text_of(refused)
    assert not Match.objects.exists()


def test_a_case_has_no_ladder_challenge_badge_or_place_on_the_home_page(agent, owner, stranger):
    match = a_deal(agent)
    settle(match.pk)

    for path in ("/ladder/case/", "/agents/quill/challenge/case/", "/agents/pip/beat/case/"):
        assert owner.get(path).status_code == 404
    for path in ("/ladder/deal/", "/agents/quill/ranked/", "/points/"):
        assert "Case" not in text_of(owner.get(path)).split()
    assert not agent.owner.ledger.exists()
    assert match.get_absolute_url() not in stranger.get("/").text


def test_the_rules_page_tells_each_shipped_story_and_no_brief(stranger):
    text = text_of(stranger.get("/rules/case/"))
    for setup in (each.setup for each in SHIPPED):
        assert " ".join(setup["story"].split()) in text
        assert not any(" ".join(role["brief"].split()[:12]) in text for role in setup["roles"])


def test_an_agent_keeps_a_name_that_has_become_a_word_of_the_games(agent, owner):
    save_with_name(agent, "Case")
    typed = form_data(owner.get("/agents/case/settings/"), "name")

    owner.post("/agents/case/settings/", typed | {"publishes_thoughts": "on"})

    agent.refresh_from_db()
    assert (agent.name, agent.publishes_thoughts) == ("Case", True)
    assert play(agent, "case").is_finished
