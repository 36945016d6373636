"""The paths that have lessons, played through the site's own buttons."""

from urllib.parse import urldefrag

import pytest

from accounts.models import Plan
from competitions.ladder.badges import badges_of
from competitions.ladder.settling import settle
from matches.models import Match
from matches.path import progress_of
from playbooks.versions import current_versions, save_texts
from referee.catalog import load_game
from tests.making import TWO_GAMES, fast_forward, page, text_of
from tests.pressing import button_on, label_of, press

DEAL, MOLE = map(load_game, TWO_GAMES)


def played():
    return fast_forward(Match.objects.latest("pk"))


def attempt(owner, game=DEAL, **fields):
    owner.post(f"/agents/quill/play/{game.key}/", {"kind": "path", **fields})
    return played()


def decided(match, outcome, agreed=True):
    Match.objects.filter(pk=match.pk).update(agreed=agreed)
    match.seats.filter(agent__owner__isnull=False).update(outcome=outcome, moved=True)
    return match


def skip_to(agent, game, index):
    for lesson in game.path[:index]:
        agent.earlier_wins.create(game_key=game.key, rival=lesson.rival)


def step_on(response):
    (step,) = page(response).select(".next .primary")
    return step


def take_the_next_step(owner, match):
    shown = owner.get(match.get_absolute_url())
    step = step_on(shown)
    if step.name == "a":
        press(owner, owner.get(urldefrag(step["href"]).url), "Save and play again")
    else:
        press(owner, shown, label_of(step))
    assert Match.objects.latest("pk") != match, label_of(step)
    return played()


def marks(response):
    return [mark.select_one(".unseen").text for mark in page(response).select(".next .marks li")]


@pytest.mark.slow
@pytest.mark.parametrize("game", [DEAL, MOLE], ids=TWO_GAMES)
def test_a_coach_who_follows_each_step_and_hint_finishes_the_path(agent, owner, game):
    match = attempt(owner, game)
    while progress_of(agent)[game.key].rival:
        match = take_the_next_step(owner, match)

    assert current_versions(agent)[game.key].number == 1 + len(game.path)
    tries = agent.seats.values_list("match__rival", "match__stage_setup", "playbook")
    assert len(set(tries)) == len(tries)
    settle(match.pk)
    assert f"{game.title} champion" in [b.title for b, is_held in badges_of(agent.owner) if is_held]
    assert f"{game.path[-1].rival} is beaten." in text_of(owner.get("/dashboard/"))


@pytest.mark.parametrize("game", [DEAL, MOLE], ids=TWO_GAMES)
def test_a_coach_who_only_presses_start_buttons_beats_no_rival(agent, owner, game):
    Plan.objects.update(matches_a_day=100)
    for _ in range(5):
        attempt(owner, game)
    assert [match.stage_setup for match in Match.objects.order_by("pk")] == [1, 2, 3]

    for kind in ("play", "ranked", "practice"):
        for _ in range(2):
            match = decided(attempt(owner, game, kind=kind), "win")
            match.seats.exclude(agent=agent).update(outcome="loss")

    assert not progress_of(agent)[game.key].beaten


def test_posted_fields_choose_neither_the_rival_nor_the_setup(owner):
    first = attempt(owner)
    assert attempt(owner, fresh="1") == first

    second, third = attempt(owner, opponent="Vesper"), attempt(owner, setup=first.pk)

    assert [(m.rival, m.stage_setup) for m in (second, third)] == [("Pip", 2), ("Pip", 3)]
    assert len({first.seed, second.seed, third.seed}) == 3
    assert not page(owner.get(third.get_absolute_url())).select(".compared")


def test_one_setup_won_twice_is_one_win(agent, owner):
    first = decided(attempt(owner), "win")
    Match.objects.filter(pk=decided(attempt(owner), "win").pk).update(stage_setup=first.stage_setup)
    assert progress_of(agent)["deal"].rival == "Pip"


def test_a_later_lesson_offers_its_hint_only_after_two_failures(agent, owner):
    skip_to(agent, DEAL, 1)
    editor, line = "/agents/quill/coach/deal/?hint=1", DEAL.path[1].hint[0]
    decided(attempt(owner), "loss")
    assert label_of(step_on(owner.get("/dashboard/"))) == "Play setup 2"
    assert line not in text_of(owner.get(editor))

    decided(attempt(owner), "draw")

    dashboard = owner.get("/dashboard/")
    assert marks(dashboard) == ["Not won", "Not won", "Not played"]
    assert label_of(step_on(dashboard)) == "Take the hint"
    assert line in page(owner.get(editor)).find("textarea", {"name": "playbook"}).text


def test_a_hint_can_be_rejected(owner):
    attempt(owner)
    editor = owner.get("/agents/quill/coach/deal/?hint=1")
    assert DEAL.path[0].hint[0] in page(editor).select_one("[data-suggestion] ins").text

    shown = page(press(owner, editor, "Reject the edit"))

    assert shown.find("textarea", {"name": "playbook"}).text.strip() == DEAL.starter_playbook


@pytest.mark.parametrize("game", [DEAL, MOLE], ids=TWO_GAMES)
def test_a_coach_who_missed_the_earlier_hints_is_led_past_the_last_rival(agent, owner, game):
    skip_to(agent, game, len(game.path) - 1)
    match = attempt(owner, game)
    while progress_of(agent)[game.key].rival:
        match = take_the_next_step(owner, match)
    assert match.rival == game.path[-1].rival


def test_with_every_result_known_the_step_is_to_change_the_playbook(agent, owner):
    save_texts(agent, {"deal": "\n".join(DEAL.path[0].hint)})
    for _ in range(3):
        last = decided(attempt(owner), "loss")

    step = step_on(owner.get("/dashboard/"))
    refused = press(owner, owner.get(urldefrag(step["href"]).url), "Save and play again")

    assert label_of(step) == "Change your playbook"
    assert "Change a line first" in text_of(refused)
    assert Match.objects.latest("pk") == last


def test_a_win_with_no_deal_says_once_why_it_does_not_count(owner):
    match = decided(attempt(owner), "win", agreed=False)
    shown = owner.get(match.get_absolute_url())
    assert marks(shown)[0] == "Not won"
    assert page(shown).find(id="result").text.count("counts as a draw") == 1


def test_a_replay_does_not_name_the_mole_of_the_next_attempt(agent, owner):
    moles = []
    for number in range(4):
        save_texts(agent, {"persona": f"Speaks in {number} words."})
        match = decided(attempt(owner, MOLE), "loss")
        assert match.stage_setup == 1
        moles.append(match.seats.get(role="mole").name)
    assert len(set(moles[:3])) == 3
    assert moles[3] != moles[2]


def test_a_request_for_a_new_setup_stores_no_posted_text(owner, gemini):
    owner.post("/agents/quill/play/deal/", {"kind": "path", "fresh": "\0"})

    assert not Match.objects.exists()


def test_a_new_mole_setup_keeps_the_role_and_is_never_dealt_twice(agent, owner, gemini):
    index = [lesson.role for lesson in MOLE.path].index("mole")
    skip_to(agent, MOLE, index)
    first = decided(attempt(owner, MOLE, fresh="1"), "loss")
    save_texts(agent, {"mole": "Stay quiet."})
    owner.post("/agents/quill/play/mole/", {"kind": "path"})

    second = Match.objects.running().get()
    assert [match.setup["roles"][0] for match in (first, second)] == ["mole", "mole"]
    assert (second.stage_setup, second.rival) == (1, MOLE.path[index].rival)
    assert int(second.seed) not in (int(first.seed), *MOLE.path[index].setups[0])


def test_on_a_model_the_hint_is_advice_and_a_new_setup_counts(agent, owner, gemini):
    first = decided(attempt(owner), "loss")
    dashboard = owner.get("/dashboard/")
    assert "The hint is advice" in text_of(dashboard)
    assert button_on(dashboard, "Play setup 2")

    press(owner, dashboard, "Play a new setup")
    fresh = decided(played(), "loss")
    press(owner, owner.get("/agents/quill/coach/deal/"), "Save and play again", playbook="Ask 8.")
    again = decided(played(), "win")
    decided(attempt(owner, fresh="1"), "win")

    assert first.seed != fresh.seed == again.seed
    assert int(fresh.seed) > 2**64
    assert progress_of(agent)["deal"].beaten == {"Pip"}
