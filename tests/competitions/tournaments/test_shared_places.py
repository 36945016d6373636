"""Shared places and a game with no winner, wherever standings are shown."""

import json
import re

import pytest
from django.core.management import CommandError

from accounts.models import NO_EMAIL_DOMAIN
from clubs.membership import join
from commands.case_files import case_file
from competitions.tournaments import tasks
from competitions.tournaments.models import Tournament
from competitions.tournaments.places import give_place
from matches.ending import void
from matches.models import Match, Seat
from privacy.deletion import delete_account
from referee.bargaining.scenario import Scenario
from tests.competitions.tournaments.making import (
    entrant,
    go_on,
    play_out,
    play_round,
    running,
    with_entrants,
)
from tests.competitions.tournaments.test_command import run
from tests.competitions.tournaments.test_pages import FORM, rows_of
from tests.competitions.tournaments.test_standings import JOB
from tests.making import client_of, page, text_of

OF_WINNING = re.compile(r"\b(wins?|won|draws?|drew|loss|losses|lost)\b", re.IGNORECASE)


def test_a_shared_first_place_is_shared_everywhere_and_crowns_nobody(agent, owner):
    tournament, (ash, *_) = with_entrants(agent.owner, 4, system="swiss", rounds=1)
    play_out(tournament)
    home = tournament.get_absolute_url()
    main, podium = page(client_of(ash.owner).get(home)), page(owner.get(f"{home}screen/"))
    for shown in (main, podium):
        assert [each.text for each in shown.select(".step")] == ["=1st"] * 3
        assert "4 agents share 1st place" in shown.text and not shown.select(".crown")
    assert "wins" not in podium.h1.text and "Ash came joint 1st of 4" in main.text
    for address, cells in {
        "": ".places td:first-child",
        "screen/?turn=1": ".place",
        "crosstable/": "tbody th + td",
    }.items():
        assert [each.text[:2] for each in page(owner.get(home + address)).select(cells)] == [
            "=1"
        ] * 4
    rows = rows_of(owner.get(f"{home}standings.csv"))
    assert {(row["place"], row["shared"]) for row in rows} == {("1", "True")}


def test_a_shipped_case_is_played_from_the_form_and_shows_shares_and_no_wins(owner):
    owner.post("/tournaments/new/", FORM | {"game_key": "job-offer", "rounds": 1})
    tournament = Tournament.objects.get()
    home = tournament.get_absolute_url()
    assert page(owner.get(f"{home}edit/")).select_one("option[selected]")["value"] == "job-offer"
    ash, _ = (entrant(name, tournament) for name in ("Ash", "Birch"))
    play_out(tournament)
    assert [match.setup for match in Match.objects.all()] == [JOB] * 2
    own = next(row for row in rows_of(owner.get(f"{home}standings.csv")) if row["name"] == "Ash")
    shares = [seat.share for seat in ash.seats.all()]
    assert float(own["mean_share"]) == pytest.approx(sum(shares) / 2, abs=0.001)
    assert not OF_WINNING.search(" ".join(own)) and "points" not in own
    for address in ("", "crosstable/", "screen/?turn=1"):
        shown = page(owner.get(home + address)).main.get_text(" ")
        assert "Mean share" in shown and not OF_WINNING.search(shown)


def test_a_shipped_case_keeps_its_briefs_when_the_organiser_leaves(owner):
    owner.post("/tournaments/new/", FORM | {"game_key": "job-offer"})
    delete_account(Tournament.objects.get().organiser)
    assert Tournament.objects.get().setup == JOB


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        (
            {"game_key": "mole", "ranking": "joint_gain"},
            "Mole can be ranked only by the game’s aim.",
        ),
        ({"game_key": "job-offer", "ranking": "points"}, "only by the game’s aim or joint gain"),
        ({"game_key": "case", "finalists": 2}, "can have no knockout"),
    ],
)
def test_the_form_refuses_what_the_game_lacks(owner, fields, says):
    assert says in text_of(owner.post("/tournaments/new/", FORM | fields))
    assert not Tournament.objects.exists()


def test_a_void_match_is_not_replayed_by_an_agent_that_came_after_its_setup_was_seen(agent):
    tournament, (ash, _) = with_entrants(agent.owner, 2, in_club=True, system="swiss", rounds=2)
    go_on(tournament)
    ash.owner.email = f"ash@{NO_EMAIL_DOMAIN}"
    ash.owner.save()
    fresh = entrant("Cedar")
    join(tournament.club, "Ash again", fresh.owner)
    void(running()[0], "The model went down.")
    assert give_place(tournament.pk, ash.tournament_entries.get().pk, fresh.pk)
    play_round(tournament)
    tasks.sweep()
    play_out(tournament)
    assert set(Seat.objects.filter(agent=fresh).values_list("match__in_tournament__round")) == {
        (2,)
    }


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "entrants").mkdir()
    for name in ("Ana", "Bo"):
        (folder / name).write_text("Concede slowly.")
    return folder


@pytest.mark.parametrize("game", [[], ["case"]])
def test_the_terminal_plays_a_case_file_with_or_without_the_games_name(folder, tmp_path, game):
    setup = JOB | {"title": "Our own", "move_limit": 6}
    (file := tmp_path / "our.json").write_bytes(case_file(Scenario.from_setup(setup)))
    printed = run(*game, folder, "--case", file, "--matches", saved := tmp_path / "saved.jsonl")
    assert [json.loads(line)["setup"] for line in saved.read_text().splitlines()] == [setup] * 2
    assert [line.split()[0] for line in printed.splitlines()[2:4]] == ["=1", "=1"]
    assert "Mean share" in printed and not OF_WINNING.search(printed)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (lambda f: [f], "Give a game .* or --case FILE"),
        (lambda f: ["deal", f, "--case", "x"], "leave the game out"),
        (lambda f: [f, "--case", f / "none"], "Cannot read"),
        (lambda f: ["mole", f, "--rank", "points"], "--rank must be aim"),
        (lambda f: ["mole", "--rank", "points", f], "--rank must be aim"),
        (lambda f: ["case", f, "--final", 2], "no final"),
    ],
)
def test_the_terminal_says_what_it_cannot_play(folder, arguments, says):
    with pytest.raises(CommandError, match=says):
        run(*arguments(folder))
