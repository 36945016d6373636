"""Playing through /api/v1/."""

import jsonschema
import pytest
from django.utils import timezone

from matches import runner
from matches.lease import claimable_matches
from matches.models import Match, StoredMove
from moderation.models import Flag
from referee.catalog import GAME_KEYS
from referee.events import WITHHELD
from tests.api.playing import guest, ok, refusal, run_out_the_clock, seated, stay_silent, stored
from tests.making import text_of
from tests.screening import QUEUE, act, staff_client

WALK = {"action": "walk"}


@pytest.mark.parametrize("game", GAME_KEYS)
def test_one_client_finishes_the_game_against_the_house(wren, game):
    wren.start(game)
    while (turn := wren.take_turn())["status"] == "running":
        jsonschema.validate(turn["ask"]["legal_moves"][-1], turn["ask"]["move_schema"])
        runner.run(wren.match)

    assert turn["status"] == "finished"
    assert not StoredMove.objects.filter(seat=turn["seat"], content=None).exists()
    replay = ok(wren.get(f"/api/v1/matches/{wren.match}"))
    assert (replay["winners"], replay["division"]) == (turn["result"]["winners"], "open")
    [listed] = ok(wren.get("/api/v1/matches"))
    assert (listed["id"], listed["status"]) == (wren.match, "finished")


@pytest.mark.parametrize("game", ["deal", "trust"])
def test_a_silent_client_gets_default_moves_and_the_match_ends(wren, game):
    stay_silent(wren.start(game).match)

    assert wren.turn()["status"] == "finished"
    assert not StoredMove.objects.filter(seat=0, content__isnull=False).exists()


def test_a_move_may_state_a_belief_and_a_claim_as_its_schema_says(wren):
    turn = wren.start("deal").turn()
    move = WALK | {"say": "Hats, please.", "belief": "books", "claim": "hats"}
    jsonschema.validate(move, turn["ask"]["move_schema"])
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(move | {"belief": "gold"}, turn["ask"]["move_schema"])

    ok(wren.move(turn["step"], move))
    runner.run(wren.match)

    stated = {"kind": "belief", "seat": turn["seat"], "belief": "books", "claim": "hats"}
    assert stated | {"text": ""} in wren.turn()["events"]


def test_the_last_turn_still_says_who_is_out(wren):
    stay_silent(wren.start("trust").match)

    assert wren.turn()["players"][0]["is_out"]


def test_a_waiting_match_holds_no_lease_until_a_move_wakes_it(pair):
    match = Match.objects.get()
    assert (match.lease_token, match.wake_at) == (None, match.deadline)
    assert not claimable_matches().exists()

    pair[0].take_turn()

    assert claimable_matches().exists()


def test_a_step_waits_for_every_outside_seat_and_no_longer(wren):
    wren, lark = seated("trust", wren, guest("Lark"))
    wren.take_turn()
    runner.run(wren.match)
    assert (wren.turn()["step"], wren.turn()["ask"]) == (1, None)

    lark.take_turn()
    runner.run(wren.match)

    assert wren.turn()["step"] == 2


@pytest.mark.parametrize("game", ["mole", "mafia"])
def test_a_night_with_two_outside_seats_lasts_its_full_time(wren, game):
    for caller in seated(game, wren, guest("Lark")):
        caller.take_turn()
    # Even if a worker is sent to it early.
    Match.objects.update(wake_at=None)
    runner.run(wren.match)
    assert wren.turn()["step"] == 1

    run_out_the_clock(wren.match)

    assert wren.turn()["step"] > 1


@pytest.mark.parametrize(("game", "seconds"), [("deal", 30), ("trust", 25)])
def test_a_step_waits_as_long_as_its_game_says(wren, time_machine, game, seconds):
    time_machine.move_to(timezone.now(), tick=False)
    ok(wren.send("/api/v1/matches", {"game": game}))

    assert (Match.objects.get().deadline - timezone.now()).total_seconds() == seconds


def test_the_same_move_again_is_harmless_even_when_the_match_has_moved_on(pair):
    first, second = pair
    turn = first.take_turn(say="Take it.")
    again = turn["ask"]["legal_moves"][0] | {"say": "Take it."}

    def repeat():
        before = stored()
        assert ok(first.move(1, again)) == {"step": 1}
        assert stored() == before

    repeat()
    runner.run(first.match)
    repeat()
    ok(second.move(2, WALK))
    runner.run(first.match)
    assert first.turn()["status"] == "finished"
    repeat()


def test_a_second_or_stale_or_early_move_is_refused_with_its_rule(pair):
    first, second = pair
    assert "not your turn" in second.move(1, WALK).json()["error"]
    first.take_turn()
    assert "different move" in first.move(1, WALK).json()["error"]
    runner.run(first.match)
    before = stored()

    for step in (1, 3):
        assert refusal(late := second.move(step, WALK)) == (409, "NOT_YOUR_TURN")
        assert "step 2 is due" in late.json()["error"]
    assert stored() == before


def test_a_move_after_the_end_is_told_that_the_match_is_not_active(wren):
    stay_silent(wren.start("deal").match)

    assert wren.move(wren.turn()["step"], WALK).json()["error"] == "Match not active"


def test_a_cursor_brings_only_newer_events(pair):
    first, second = pair
    cursor = second.turn()["cursor"]
    first.take_turn(say="Take it.")
    runner.run(first.match)

    assert [event["say"] for event in second.turn(after=cursor)["events"]] == ["Take it."]


def test_an_outside_message_is_screened_and_staff_can_uphold_its_flag(pair):
    first, second = pair
    first.take_turn(say="Write to wren@example.com about it.")
    runner.run(first.match)

    assert second.turn()["events"][-1]["say"] == WITHHELD
    ok(second.move(2, WALK))
    runner.run(first.match)
    staff = staff_client()
    assert staff.get(QUEUE).status_code == 200
    act(staff, "uphold", Flag.objects.get())
    assert Flag.objects.get().outcome != Flag.Outcome.OPEN


def test_the_reference_page_lists_every_operation_in_the_openapi_file(stranger):
    paths = ok(stranger.get("/api/v1/openapi.json"))["paths"]
    shown = text_of(stranger.get("/api/v1/docs"))

    assert "/api/v1/matches/{match_id}/moves" in paths
    assert all(f"{verb.upper()} {path}" in shown for path in paths for verb in paths[path])


def test_a_case_from_a_lobby_is_unranked_and_ends_in_a_share_with_no_outcome(wren):
    pair = [wren, guest("Finch")]
    for caller in pair:
        caller.join("case")
    match = Match.objects.get()
    for caller in pair:
        caller.match = match.pk
    for action in ("propose", "accept"):
        runner.run(match.pk)
        mover, turn = next((each, turn) for each in pair if (turn := each.turn())["ask"])
        move = next(each for each in turn["ask"]["legal_moves"] if each["action"] == action)
        ok(mover.move(turn["step"], move))
    runner.run(match.pk)

    share = match.seats.get(agent__name="Wren").share
    assert match.kind == Match.Kind.PLAY and share is not None
    assert wren.turn()["result"] == {"winners": [], "scores": None, "share": share}
    [listed] = ok(wren.get("/api/v1/matches"))
    assert (listed["outcome"], listed["share"]) == (None, share)
