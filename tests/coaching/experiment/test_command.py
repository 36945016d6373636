import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from referee.catalog import GAME_KEYS, load_game
from tests.making import TWO_GAMES
from tests.support.house import STONEWALL
from tests.support.stand_in import completion, failure

FIRM = load_game("deal").house_playbooks["Vesper"]
SOFT = "Open by asking for 3 points. Accept any offer worth 1 or more."


@pytest.fixture
def trial(tmp_path):
    def run(game, a, b, *options):
        (tmp_path / "a.txt").write_text(a)
        if b is not None:
            (tmp_path / "b.txt").write_text(b)
        printed = StringIO()
        files = tmp_path / "a.txt", tmp_path / "b.txt"
        call_command("trial", game, *files, "--seed", "1", *options, stdout=printed)
        return json.loads(printed.getvalue()) if "--json" in options else printed.getvalue()

    return run


def walks(request):
    return completion(request, '{"action": "walk"}')


def test_the_better_playbook_wins_from_either_place_and_the_trial_stops_early(trial):
    first, second = trial("deal", FIRM, SOFT, "--json"), trial("deal", SOFT, FIRM, "--json")
    assert (first["verdict"], second["verdict"]) == ("a", "b")
    assert first["pairs"] == second["pairs"] < 100
    assert first["gaps"]["wins"]["low"] >= 0


@pytest.mark.parametrize("game", GAME_KEYS)
def test_identical_playbooks_are_unclear_after_all_their_pairs(trial, game):
    pairs = 8 if game in TWO_GAMES else 1
    report = trial(game, FIRM, FIRM, "--pairs", str(pairs), "--json")
    assert (report["verdict"], report["pairs"]) == ("unclear", pairs)
    assert report["gaps"][report["measure"]]["estimate"] == 0


def test_without_json_it_names_the_engine_the_verdict_and_both_gaps(trial):
    engine, verdict, wins, points, seed = trial("deal", SOFT, FIRM).splitlines()
    assert engine.startswith("Deal on practice bots.")
    assert verdict.startswith("B is better on wins, after")
    assert (wins[:8], points[:6], seed) == ("Win rate", "Points", "Seed: 1")


def test_by_the_aim_a_win_with_no_deal_is_worth_half(trial):
    report = trial("deal", STONEWALL.playbook, SOFT, "--measure", "aim", "--pairs", "10", "--json")
    assert report["measure"] == "aim"
    assert report["gaps"]["aim"]["estimate"] < report["gaps"]["wins"]["estimate"]


def test_a_trial_may_go_by_points(trial):
    report = trial("deal", FIRM, SOFT, "--measure", "points", "--pairs", "3", "--json")
    assert (report["measure"], report["verdict"]) == ("points", "unclear")


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (("mole", "", "", "--measure", "points"), "Mole has no points"),
        (("deal", "", "", "--pairs", "0"), "--pairs must be 1 or more"),
        (("deal", "", "", "--against", "Pipp"), "no house agent called 'Pipp'.*Marlowe, Pip"),
        (("deal", "", None), "Cannot read .*b.txt"),
        (("deal", "", "x" * 4001), "limit is 4,000"),
    ],
)
def test_bad_input_is_explained_before_any_call(trial, engine, server, arguments, sentence):
    with pytest.raises(CommandError, match=sentence):
        trial(*arguments)
    assert not server.requests


def test_the_chosen_house_agent_is_the_only_opponent_from_both_sides(trial, engine, server):
    server.respond = walks
    report = trial("deal", FIRM, SOFT, "--against", "marlowe", "--pairs", "4", "--json")
    prompts = "".join(request.user for request in server.requests)
    assert {name for name in load_game("deal").house_playbooks if name in prompts} == {"Marlowe"}
    assert all(order in prompts for order in ('players\n"Marlowe", "', '", "Marlowe"\n'))
    assert report["against"] == "Marlowe"


def test_a_refusal_ends_the_trial_at_its_first_step(trial, engine, server):
    server.respond = lambda request: failure(401)
    with pytest.raises(CommandError, match="LOCAL_MODEL_KEY"):
        trial("deal", FIRM, SOFT)
    assert len(server.requests) == 3


def test_one_void_pair_is_dropped_whole_and_the_trial_goes_on(trial, engine, server):
    # A pair in which everyone walks takes three calls, so this is in the second.
    server.respond = lambda r: failure(400) if server.requests[3:4] == [r] else walks(r)
    report = trial("deal", FIRM, SOFT, "--pairs", "3", "--json")
    assert (report["pairs"], report["void"], report["calls"]) == (3, 1, 12)


def test_five_void_pairs_in_a_row_end_the_trial(trial, engine, server):
    server.respond = lambda r: failure(400) if r in server.requests[3:] else walks(r)
    with pytest.raises(CommandError):
        trial("deal", FIRM, SOFT)
    assert len(server.requests) == 3 + 5 * 3


def test_a_trial_of_a_game_with_no_winner_goes_by_shares(trial):
    playbooks = ("case", load_game("case").starter_playbook, "Accept any offer.")
    report, words = trial(*playbooks, "--json"), trial(*playbooks)

    assert (report["verdict"], report["measure"], report["gaps"]["wins"]) == ("a", "aim", None)
    assert f"Mean share, A less B: {2 * report['gaps']['aim']['estimate']:+.0%}" in words
    assert "win" not in words.partition("\n")[2].lower()
    with pytest.raises(CommandError, match="no winner"):
        trial(*playbooks, "--measure", "wins")
