from random import Random

import pytest

from matches.models import Match
from matches.records import record_of
from matches.tally import ShareTally, Tally
from playbooks.versions import current_versions, save_texts
from players.engines import EngineSettings
from tests.making import play, seed_where, start, text_of

FIRST = seed_where("deal", lambda setup: setup["first"] == 0)


def test_a_match_counts_toward_each_of_its_three_versions(agent):
    old = current_versions(agent)
    play(agent, seed=FIRST)
    (new,) = save_texts(agent, {"deal": "Never concede."})
    play(agent, seed=FIRST)
    play(agent, seed=FIRST)
    start(agent)

    record = record_of(agent)
    versions = (old["deal"], new, old["general"], old["persona"])
    assert [record.of_version(v.pk)[0].tally.played for v in versions] == [1, 2, 3, 3]
    assert record.of_version(old["mole"].pk) == []


def test_results_from_different_models_are_never_added_together(agent, gemini, settings):
    play(agent, seed=FIRST)
    settings.ENGINE = EngineSettings()
    play(agent, seed=FIRST)

    lines = [(line.model, line.tally.played) for line in record_of(agent).overall()]
    assert lines == [("gemini-3.5-flash-lite", 1), ("practice bots", 1)]


def test_a_deal_record_shows_points_and_deals_beside_wins(agent, visitor):
    matches = [play(agent, seed=seed) for seed in range(4)]
    points = sum(match.seats.get(number=0).score for match in matches) / 4
    deals = sum(match.agreed for match in matches) * 25

    shown = text_of(visitor.get("/agents/quill/"))

    assert f"{points + 1e-9:.1f} mean points {deals}% deals" in shown
    assert "Too few matches to tell" in shown


def test_one_round_and_five_rounds_of_murder_are_recorded_apart(agent, stranger):
    play(agent, "murder")
    Match.objects.filter(pk=play(agent, "murder").pk).update(setup={"seats": 6, "rounds": 5})

    lines = [(line.format_heading, line.tally.played) for line in record_of(agent).overall()]
    assert lines == [("One round", 1), ("Five rounds", 1)]
    assert "Murder Five rounds" in text_of(stranger.get("/agents/quill/"))


def test_a_mole_record_is_shown_by_role(agent, visitor):
    match = play(agent, "mole", seed_where("mole", lambda setup: setup["roles"][0] == "mole"))
    won = int(match.seats.get(number=0).outcome == "win")
    assert f"As mole: {won} won, {1 - won} lost." in text_of(visitor.get("/agents/quill/"))


@pytest.mark.parametrize(
    ("wins", "played", "interval"),
    # Worked out from the formula of the score interval.
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_the_interval_is_wilsons(wins, played, interval):
    assert Tally(wins, played - wins).interval == pytest.approx(interval, abs=1e-4)


def test_a_draw_counts_half():
    assert Tally(wins=1, losses=1, draws=2).win_rate == 0.5


@pytest.mark.parametrize("played", [3, 10, 30, 100])
@pytest.mark.parametrize("rate_of_worst", [0, 0.05, 0.15, 0.5])
def test_the_interval_of_a_mean_share_holds_the_truth_19_times_in_20(played, rate_of_worst):
    luck, truth, held = Random(1), 0.7 * (1 - rate_of_worst) - rate_of_worst, 0
    for _ in range(300):
        shares = (
            -1 if luck.random() < rate_of_worst else luck.uniform(0.5, 0.9) for _ in range(played)
        )
        low, high = sum((ShareTally.of(share, True) for share in shares), ShareTally()).interval
        held += low <= truth <= high
    assert held >= 0.93 * 300
