"""One pass over the lab in every game. The other lab tests use two games."""

from importlib import import_module

import pytest
from bs4 import BeautifulSoup

from agents.roster import save_face
from agents.templatetags.avatars import avatar
from matches.storage import fold
from playbooks.suggested_edits import with_line
from playbooks.versions import current_versions
from referee.catalog import GAME_KEYS, load_game
from tests.coaching.lab.working import (
    UNREADABLE,
    lab_matches,
    played,
    rows_of,
    run_check,
    saved,
    start_rematches,
    start_trial,
    work,
)
from tests.making import page, text_of
from tests.referee.games import for_games_with


@pytest.fixture(params=GAME_KEYS)
def game(request):
    return load_game(request.param)


def test_a_trial_plays_a_pair_and_shows_it(agent, owner, game):
    starter = current_versions(agent)[game.key]

    job = work(start_trial(saved(agent, "Do as you like.", game.key), starter))

    assert [bool(pair.score) for pair in job.pairs.all()] == [True]
    assert "Can’t tell yet" in text_of(owner.get(job.get_absolute_url()))


@for_games_with("has_tactics")
def test_an_agent_with_no_match_is_tested_on_examples_and_drawn_in_each(agent, owner, game):
    better = import_module(f"{game.key}.drills").BETTER_LINE
    save_face(agent, {"colour": "pink", "shape": "octopus"})
    picked = BeautifulSoup(avatar(agent.face), "html.parser").select_one("g path")["d"]

    job = work(run_check(owner, game.key, playbook=with_line(game.starter_playbook, better)))

    rows = rows_of(owner, job)
    assert ["Wrong", "Right"] in [[c.text for c in row.select("h3 .chip")] for row in rows]
    for row in rows:
        assert "Example" in row.summary.text and picked in str(row.select_one(".position .scene"))
    assert game.drills[0].names[game.drills[0].seat] not in str(rows)


@for_games_with("has_tactics")
def test_a_line_that_the_bots_do_not_follow_is_named_and_offers_no_trial(agent, owner, game):
    played(agent, game.key)

    job = work(run_check(owner, game.key, playbook=f"{game.starter_playbook}\n{UNREADABLE}"))

    shown = owner.get(job.get_absolute_url())
    assert "no move changed." in text_of(shown)
    assert f"The bots do not follow 1 line that you added: “{UNREADABLE}”" in text_of(shown)
    assert job.status == "done" and not page(shown).select("#go-on")


def test_a_persona_changes_only_a_bots_words_and_offers_no_trial(agent, owner):
    played(agent, "deal")

    job = work(run_check(owner, "deal", persona="A gruff pirate who hates losing."))

    shown = owner.get(job.get_absolute_url())
    assert {each["difference"] for each in job.result["moves"] if each["difference"]} == {"words"}
    assert "changes how a bot talks, and not how it plays" in text_of(shown)
    assert not page(shown).select("#go-on")


def test_the_old_texts_play_a_match_again_to_the_same_end(agent, owner, game):
    first = played(agent, game.key)

    job = work(start_rematches(agent, game.key, playbook="Do as you like."))

    old, new = lab_matches(job)
    assert (new.kind, new.is_finished, new.private_to) == ("lab", True, agent.owner)
    assert fold(old)[0].events == fold(first)[0].events
    assert (new.seed, new.setup) == (first.seed, first.setup)
    links = page(owner.get(job.get_absolute_url())).select("#matches .sides a")
    assert [link["href"] for link in links] == [each.get_absolute_url() for each in (old, new)]
    assert owner.get(new.get_absolute_url()).status_code == 200


def test_a_trial_of_a_game_with_no_winner_speaks_of_shares(agent, owner):
    starter = current_versions(agent)["case"]

    job = work(start_trial(saved(agent, "Accept any offer.", "case"), starter), deliveries=3)

    found = page(owner.get(job.get_absolute_url())).select_one("#trial").text
    assert "percentage points lower than with version 1" in found
    assert "wins" not in found
