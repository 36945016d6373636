"""One pass over the lab in every game. The other lab tests use two games."""

import pytest

from matches.models import Match
from matches.storage import fold
from playbooks.versions import current_versions
from referee.catalog import GAME_KEYS, load_game
from tests.coaching.lab.working import (
    UNREADABLE,
    marks,
    own_steps,
    played,
    run_check,
    run_drills,
    saved,
    start_trial,
    what_now,
    work,
)
from tests.making import page, play, text_of
from tests.referee.games import for_games_with


@pytest.fixture(params=GAME_KEYS)
def game(request):
    return load_game(request.param)


def test_a_trial_plays_a_pair_and_shows_it(agent, owner, game):
    starter = current_versions(agent)[game.key]

    job = work(start_trial(owner, saved(agent, "Do as you like.", game.key), starter))

    assert [bool(pair.score) for pair in job.pairs.all()] == [True]
    assert "Can’t tell yet" in text_of(owner.get(job.get_absolute_url()))


@for_games_with("drills")
def test_one_click_runs_every_drill_of_the_game_and_draws_the_agent_in_each(owner, game):
    job = work(run_drills(owner, game.key))

    found, shown = marks(owner, job), owner.get(job.get_absolute_url())
    assert set(found) == {drill.played_by("Quill").title for drill in game.drills}
    assert set(found.values()) <= {"Passes", "Fails"}
    assert len(page(shown).select(".position svg[role]")) == len(game.drills)
    assert "Version 1 passed" in text_of(shown)
    assert game.drills[0].names[game.drills[0].seat] not in shown.text


@for_games_with("has_tactics")
def test_a_quick_check_of_a_line_that_the_bots_cannot_read_changes_nothing(agent, owner, game):
    played(agent, game.key)
    draft = f"{game.starter_playbook}\n{UNREADABLE}"

    job = work(run_check(owner, game.key, playbook=draft))

    shown = text_of(owner.get(job.get_absolute_url()))
    assert "nothing changed." in shown
    assert "the bots find the same tactics in both" in shown
    assert f"Added: {UNREADABLE}" in shown


def test_an_unchanged_playbook_plays_on_to_the_same_end(agent, owner, game):
    old = played(agent, game.key)

    job = work(what_now(owner, old, play_on=""))

    new = Match.objects.get(pk=job.result["match"])
    assert (new.kind, new.is_finished, new.private_to) == ("lab", True, agent.owner)
    assert fold(new)[0].events == fold(old)[0].events
    assert owner.get(new.get_absolute_url()).status_code == 200


def test_no_game_keeps_another_coachs_thoughts_when_it_plays_on(agent, owner, rival, game):
    for seed in range(10):
        match = play(agent, game.key, seed)
        step = max(own_steps(match), default=0)
        if theirs := match.moves.exclude(seat=0).filter(step__lte=step).first():
            break
    else:
        pytest.skip("no other seat moves before the coach's last move")
    theirs.content["think"] = "A private notion."
    theirs.save()
    match.seats.filter(number=theirs.seat).update(agent=rival, name="Rook")

    job = work(what_now(owner, match, step, play_on=""))

    download = owner.get(f"/matches/{job.result['match']}.json").text
    assert "Quill" in download
    assert "Rook" not in download
    assert "notion" not in download
