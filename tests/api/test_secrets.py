"""With a marker in every secret, nobody else is sent one before the match ends."""

import json

import pytest

from matches.ending import void
from matches.models import Match
from playbooks.versions import save_texts
from referee.catalog import GAME_KEYS
from referee.inner import PRIVATE_WORDS
from tests.api.playing import guest, ok, run_out_the_clock, seated
from tests.making import play
from tests.support.stand_in import completion

# Enough for Mafia's first night, day and vote, and its second night.
STEPS = 8


@pytest.mark.parametrize("game", GAME_KEYS)
def test_no_reply_holds_a_secret_of_another_seat(quill, wren, game):
    save_texts(quill.agent, dict.fromkeys(["general", game], "ZQXJKVW-PLAYBOOK"))
    onlooker, match = guest("Lark"), Match.objects.get(pk=seated(game, quill, wren)[0].match)
    download = f"/api/v1/matches/{match.pk}"
    callers = {caller.turn()["seat"]: caller for caller in (quill, wren)}

    while match.is_running and match.step <= STEPS:
        for seat, caller in callers.items():
            turn = caller.take_turn(**dict.fromkeys(PRIVATE_WORDS, f"ZQXJKVW-SEAT-{seat}"))
            replies = [turn, ok(caller.get(download)), game == "mafia" and caller.state()]
            assert "ZQXJKVW" not in json.dumps(replies).replace(f"ZQXJKVW-SEAT-{seat}", "")
            assert match.seed not in json.dumps(replies)
            assert_is_all_told_to(seat, turn["events"], match)
        public = ok(onlooker.get(download))
        assert "ZQXJKVW" not in json.dumps(public)
        assert_is_all_told_to(None, public["events"], match)
        run_out_the_clock(match.pk)
        match.refresh_from_db()

    void(match, "It has shown enough.")
    replay = json.dumps(ok(onlooker.get(download)))
    assert ("ZQXJKVW-SEAT" in replay) == match.moves.filter(seat__lt=2).exists()
    assert "ZQXJKVW-PLAYBOOK" not in replay


@pytest.mark.parametrize("game", GAME_KEYS)
def test_no_reply_shows_whether_another_seat_has_stated_beliefs(quill, wren, rival, game):
    if not play(rival, game).events.filter(kind="belief").exists():
        pytest.skip("nobody states beliefs in this game")
    onlooker, match = guest("Lark"), Match.objects.get(pk=seated(game, quill, wren)[0].match)
    callers = {caller.turn()["seat"]: caller for caller in (quill, wren)}
    stated = match.events.filter(kind="belief", seat__in=list(callers))
    belief = "hats" if game == "deal" else dict.fromkeys("012345", 0.5)
    # Either of them may be out after the first night, so whoever speaks first is the one watched.
    while not stated.exists():
        for caller in callers.values():
            caller.take_turn(belief=belief)
        run_out_the_clock(match.pk)
        match.refresh_from_db()
        assert match.is_running
    seat, download = stated.first().seat, f"/api/v1/matches/{match.pk}"
    speaker, (other,), stored = callers.pop(seat), callers.values(), stated.filter(seat=seat)

    def replies():
        to_other = [other.turn(), ok(other.get(download)), game == "mafia" and other.state()]
        return [*to_other, ok(onlooker.get(download))]

    assert "belief" in [event["kind"] for event in speaker.turn()["events"]]
    with_beliefs = replies()
    stored.delete()
    assert replies() == with_beliefs


def assert_is_all_told_to(seat, events, match):
    """Roles, values and night moves can carry no marker, so they are known by their audience."""
    rows = match.events.all()
    allowed = [row.as_event().as_json() for row in rows if is_for(seat, row.audience)]
    assert [{k: v for k, v in event.items() if k != "text"} for event in events] == allowed


def is_for(seat, audience):
    return audience == "everyone" or seat in audience


def test_an_outside_agents_note_is_ignored_like_any_unknown_field(quill, wren):
    match = Match.objects.get(pk=seated("trust", quill, wren)[0].match)
    turn = quill.take_turn(think="Hm.", note="ZQXJKVW-NOTE")
    assert match.moves.get(seat=turn["seat"]).content == {"action": "speak", "think": "Hm."}


def test_no_reply_holds_the_note_of_a_models_seat_while_the_match_runs(quill, gemini):
    gemini.respond = lambda r: completion(
        r, json.dumps(r.fitting_value() | {"note": "ZQXJKVW-NOTE"})
    )
    match = Match.objects.get(pk=seated("trust", quill)[0].match)
    run_out_the_clock(match.pk)

    assert match.events.filter(data__note="ZQXJKVW-NOTE").count() == 5
    assert "ZQXJKVW" not in json.dumps([quill.turn(), ok(quill.get(f"/api/v1/matches/{match.pk}"))])


def test_the_ask_still_takes_seat_numbers(quill):
    run_out_the_clock(seated("trust", quill)[0].match)
    ask = quill.turn()["ask"]
    assert ask["prompt"].endswith('Give your "target" as a seat number.')
    assert {type(move["target"]) for move in ask["legal_moves"]} == {int}
