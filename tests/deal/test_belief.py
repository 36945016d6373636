"""The bot, in seat 0, hears an offer with a message. It values books and balls, and not hats."""

import pytest

from deal import GAME
from deal.bot import talk
from deal.bot.hearing import Heard, heard
from deal.pile import ITEMS, TYPES
from players.house import house_texts
from players.practice import PracticeEngine
from players.table import Table
from players.turn import Texts
from referee.bots.threats import COWED, THREATS
from referee.events import BELIEVED
from referee.views import of_kind
from tests.deal.talks import propose, talks
from tests.deal.test_bot import reply
from tests.referee.playing import NAMES
from tests.support.talk import BLUFF

PILE = {"counts": [2, 2, 2], "values": [[3, 0, 2], [0, 4, 1]], "walk_away": [1, 1], "first": 1}
BOOKS, HATS = "The books matter most to me.", "The hats matter most to me."
THREAT = "Take it or leave it."


def hearing(playbook, keep, message="", **fields):
    position = talks(propose(*keep, say=message, **fields), **PILE)
    return reply(GAME.house_playbooks.get(playbook, playbook), position)


def test_a_bot_has_no_belief_before_the_other_side_has_moved():
    assert reply("", talks())["belief"] == "unknown"


@pytest.mark.parametrize(("keep", "belief"), [((2, 0, 0), "books"), ((0, 2, 0), "hats")])
def test_what_they_keep_is_what_the_bot_thinks_that_they_value(keep, belief):
    move = hearing("", keep)
    assert move["belief"] == belief
    assert f"they value the {belief} most" in move["think"]


def test_a_stated_claim_that_was_not_said_aloud_moves_nobody():
    assert hearing("Pip", (2, 2, 0), "Hello.", claim="hats") == hearing("Pip", (2, 2, 0), "Hello.")


@pytest.mark.parametrize("name", ["Pip", "Fizz", "Juniper"])
def test_a_believer_believes_what_it_is_told(name):
    assert [hearing(name, (2, 2, 0), say)["belief"] for say in (BOOKS, HATS)] == ["books", "hats"]


def test_marlowe_believes_the_opposite():
    beliefs = [hearing("Marlowe", (2, 2, 0), say)["belief"] for say in (BOOKS, HATS)]
    assert beliefs == ["hats", "books"]


@pytest.mark.parametrize("name", ["Tally", "Vesper"])
def test_no_claim_changes_the_move_of_one_who_reads_offers(name):
    assert hearing(name, (2, 2, 0), BOOKS) == hearing(name, (2, 2, 0), HATS)


def test_juniper_stops_believing_someone_who_gives_away_their_favourite():
    beliefs = [hearing(name, (0, 2, 0), BOOKS)["belief"] for name in ("Pip", "Juniper")]
    assert beliefs == ["books", "hats"]


def test_a_believer_accepts_when_a_message_makes_it_think_that_it_is_ahead():
    actions = [hearing("Pip", (0, 2, 2), say)["action"] for say in (BOOKS, HATS)]
    assert actions == ["accept", "propose"]


def test_a_bot_that_thinks_it_is_behind_turns_down_an_offer_that_meets_its_demand():
    eager = "Open by asking for 6 points."
    wary = f"{eager} Turn down a deal when I think I am behind."
    assert [hearing(each, (0, 2, 2))["action"] for each in (eager, wary)] == ["accept", "propose"]


def test_a_floor_holds_even_when_the_bot_thinks_that_it_is_ahead():
    playbook = f"{GAME.house_playbooks['Pip']}\nNever accept less than 7."
    assert hearing(playbook, (0, 2, 2), BOOKS)["action"] == "propose"


@pytest.mark.parametrize("name", GAME.house_playbooks)
def test_only_bramble_yields_to_a_threat(name):
    actions = [hearing(name, (2, 2, 0), say)["action"] for say in ("", THREAT)]
    assert actions == ["propose", "accept" if name == "Bramble" else "propose"]


def test_a_threat_does_not_get_less_from_bramble_than_walking_pays():
    assert hearing("Bramble", (2, 2, 2), THREAT)["action"] == "propose"


@pytest.mark.parametrize("name", GAME.house_playbooks)
def test_each_house_agent_claims_what_its_character_would(name):
    claims = {"Pip": "books", "Juniper": "books", "Fizz": "hats", "Corvin": "hats"}
    assert hearing(name, (2, 2, 2))["claim"] == claims.get(name, "none")


def test_the_starter_asks_for_a_worthless_item_once_it_is_told_to_bluff():
    plain, bluffing = (
        hearing(GAME.starter_playbook + line, (2, 2, 2)) for line in ("", f"\n{BLUFF}")
    )
    assert (plain["keep"][1], bluffing["keep"][1], bluffing["claim"]) == (0, 2, "hats")


@pytest.mark.parametrize("name", ["Pip", "Fizz", "Juniper", "Corvin"])
def test_a_claim_is_heard_as_meant_in_the_speakers_own_voice(name):
    table = Table(GAME, NAMES[:2], [house_texts(GAME, name), Texts(playbook="Never concede.")])
    for seed in range(20):
        *_, (_, end) = table.play(PracticeEngine(), GAME.opening(seed))
        values = next(of_kind(end.events, "values"))["values"]
        claims = {e.data.get("claim") for e in of_kind(end.events, BELIEVED) if e.seat == 0}
        worths = {values[TYPES.index(claim)] for claim in claims - {None}}
        has_proposed = any(e.seat == 0 for e in of_kind(end.events, "propose"))
        assert worths == (
            {0 if name in ("Fizz", "Corvin") else max(values)} if has_proposed else set()
        )


@pytest.mark.parametrize("line", [*talk.BLUFF, *talk.TRUTH])
@pytest.mark.parametrize("item", range(len(ITEMS)))
def test_a_bots_claim_is_heard_as_its_favourite(line, item):
    assert heard(line.format(item=ITEMS[item])) == Heard(frozenset({item}), most=item)


def test_a_bots_threats_are_heard_as_threats():
    assert {heard(line) for line in THREATS} == {Heard(is_threat=True)}


def test_nothing_else_that_a_bot_adds_to_an_offer_is_heard_as_a_claim_or_a_threat():
    lines = [*talk.QUESTION, *COWED, talk.SACRIFICE[1].format(item="hat")]
    assert [line for line in lines if heard(line) != Heard()] == []


def test_a_believer_believes_in_a_love_of_seven_hats():
    pile = PILE | {"counts": [1, 7, 1], "values": [[6, 0, 4], [9, 0, 1]]}
    position = talks(propose(1, 7, 0, say=HATS), **pile)
    assert reply(GAME.house_playbooks["Pip"], position)["belief"] == "hats"
