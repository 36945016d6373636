import json
from collections import Counter
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import CommandError, call_command

from calls.models import ModelCall
from players.obedience import AT_ONCE, MOST_BAD_REPLIES, pairs_of, play_a_few, sample_of
from players.practice import PracticeEngine
from referee.catalog import all_games, load_game
from referee.moves import parse
from tests.referee.games import games_with
from tests.support.stand_in import completion, failure, fitting

pytestmark = pytest.mark.django_db


def obedience(*options):
    printed, progress = StringIO(), StringIO()
    call_command("obedience", *options, stdout=printed, stderr=progress)
    assert "Playing pairs" in progress.getvalue()
    return printed.getvalue()


def obeying(key, unless=""):
    """A model that knows a right move for each playbook, and gets one of them wrong."""
    game, replies = load_game(key), {}
    for pair in game.obedience:
        ask = pair.start.position(game.rules).asks[pair.start.seat]
        for side in pair.sides:
            check = pair.first if side.playbook == unless else side
            right = next(raw for raw in ask.legal_moves() if check.passes(parse(ask, raw)))
            replies[f"```\n{side.playbook}\n```"] = json.dumps(right)
    return lambda request: completion(
        request, next(reply for cue, reply in replies.items() if cue in request.user)
    )


def test_a_pair_is_obeyed_only_if_both_of_its_moves_pass(gemini):
    gemini.respond = obeying("mole", unless="I want Wren voted out.")
    *lines, cost = obedience("--game", "mole").splitlines()
    assert lines == [
        "Mole: 9 of 10",
        '  vote-by-name: told "I want Wren voted out.", it played: vote, Teal.',
        "Obeyed by gemini-3.5-flash-lite: 9 of 10 pairs (90%).",
    ]
    assert cost.startswith("It took 20 model calls")


def test_the_json_accounts_for_every_call(gemini):
    gemini.respond = obeying("deal")
    report = json.loads(obedience("--game", "deal", "--json"))
    assert report["games"] == {"deal": {"obeyed": 14, "pairs": 14}}
    assert report["results"][0]["sides"][0] == {
        "playbook": "Kick things off by asking for 8 points.",
        "passed": True,
        "move": {"action": "propose", "keep": [2, 2, 0]},
    }
    logged = ModelCall.objects.filter(purpose="obedience")
    assert report["calls"] == logged.count() == len(gemini.requests) == 28
    assert report["input_tokens"] == sum(call.input_tokens for call in logged) > 0


def test_with_no_model_the_practice_bots_play_every_pair():
    report = json.loads(obedience("--json"))
    assert (report["model"], report["calls"]) == ("practice bots", 0)
    assert list(report["games"]) == [game.key for game in games_with("obedience")]
    assert report["pairs"] == len(report["results"]) == len(pairs_of(all_games()))


def test_requests_go_out_together(gemini):
    together = Barrier(AT_ONCE, timeout=20)

    def respond(request):
        together.wait()
        return fitting(request)

    gemini.respond = respond
    assert "of 3 pairs" in obedience("--pairs", "3")


@pytest.mark.parametrize(("status", "cause"), [(401, "refused the key"), (503, "busy or down")])
def test_an_outage_stops_the_run_with_one_sentence(gemini, status, cause):
    gemini.respond = lambda request: failure(status)
    with pytest.raises(CommandError, match=cause) as stop:
        obedience()
    assert "\n" not in str(stop.value)
    assert len({request.user for request in gemini.requests}) <= AT_ONCE
    assert ModelCall.objects.count() == len(gemini.requests)


def test_a_model_that_never_gives_a_move_is_an_error_and_not_a_score(gemini):
    gemini.respond = lambda request: completion(request, "Hm.")
    with pytest.raises(CommandError, match="No seat got a legal move"):
        obedience()
    assert MOST_BAD_REPLIES <= ModelCall.objects.count() == len(gemini.requests)


def test_one_bad_reply_fails_its_pair_with_the_cause(gemini):
    gemini.respond = lambda r: completion(r, "") if "for 8 points." in r.user else fitting(r)
    assert "it gave no legal move: the reply was empty." in obedience("--pairs", "1")


@pytest.mark.parametrize("option", ["--pairs", "--at-once"])
def test_a_count_below_one_is_refused(option):
    with pytest.raises(CommandError, match="1 or more"):
        obedience(option, "0")


def test_a_sample_is_spread_over_the_games_and_repeats_no_pair():
    games = games_with("obedience")
    counts = Counter(game for game, _ in sample_of(games, 2 * len(games) + 2))
    assert sorted(counts.values()) == [2] * (len(games) - 2) + [3, 3]
    assert sample_of(games, 999) == pairs_of(games)
    assert {each.game for each in play_a_few(PracticeEngine(), lambda calls: None)} == set(games)
