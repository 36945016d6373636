"""What prompts and drawings make of a match."""

from bs4 import BeautifulSoup
from django.template.loader import render_to_string

from players.prompt import build_prompt
from players.turn import Texts, Turn
from referee.moves import Move, NoMove
from tests.referee.playing import NAMES
from tests.support.scenes import scene_of
from tests.trust.table import aim, before_round, first_round, play, rounds
from trust import GAME

SIX = NAMES[:6]


def prompt(position):
    return build_prompt(Turn.at(GAME, position, 1, SIX, Texts())).user


def test_a_prompt_keeps_every_intent_but_only_the_last_two_rounds_of_talk():
    position = first_round()
    for number in range(1, 12):
        position = rounds(position, 1, {0: aim("betray", 1, f"I will cooperate. Note {number}.")})
    text = prompt(position)
    assert [number for number in range(1, 12) if f"Note {number}." in text] == [10, 11]
    assert 'Earlier, "Ada" betrayed "Ben" (rounds 1-9).' in text
    assert text.count('"Ada" betrays') == 2
    assert "Claimed one intent and chose another in 11 rounds." in text


def test_the_summary_keeps_who_did_what_to_whom_and_when_and_who_is_out():
    position = first_round()
    for move in (aim("attack", 2), None, aim("attack", 2)):
        position = play(position, {0: move})
    position = position.after(
        dict.fromkeys(position.asks, NoMove()) | {0: Move("vote", {"target": 2})}
    )
    text = prompt(play(play(position, {3: aim("delay", 1)}), {3: aim("delay", 1)}))
    assert (
        'Earlier, "Ada" attacked "Cleo" (rounds 1, 3); delayed with no target (round 2); '
        'voted for "Cleo" (round 3).'
    ) in text
    assert '"Cleo" is out, on 1 vote.' in text
    assert 'Earlier, "Cleo"' not in text


def test_a_prompt_gives_this_rounds_amounts():
    line = '"betray": +75 against cooperate, +15 against betray, -22 against attack, +7 against'
    assert line in prompt(before_round(4))


def test_the_lobby_leaves_the_stage_once_round_1_is_asked():
    assert GAME.stage(first_round().events, SIX).get("caption") == "Round 1"


def test_the_live_stage_shows_the_last_round_while_the_next_is_being_chosen():
    events = [e for e in play(first_round(), {0: aim("attack", 1)}).events if e.kind != "defaulted"]
    stage = GAME.stage(events, SIX)

    assert (stage.get("caption"), stage.get("detail")) == ("Round 1", "Stakes ×1")
    assert [stage.get("tone", seat) for seat in range(6)] == ["bad", *["good"] * 5]
    assert [stage.get("score", seat) for seat in range(6)] == [40, 0, 25, 25, 25, 25]


def test_the_chart_marks_a_broken_word_and_quotes_it_as_text():
    lie = "I will cooperate. <script>alert(1)</script>"
    end = play(before_round(12), {0: aim("betray", 1, lie), 2: aim("attack", 3, "I attack.")})
    context = {"chart": GAME.chart(end.events, SIX), "scene": scene_of(GAME, end.events, SIX)}
    html = render_to_string("trust/chart.html", context)
    page = BeautifulSoup(html, "html.parser")
    assert [cell.text for cell in page.select(".parted")] == ["B"]
    assert [quote.text for quote in page.select("q")] == [lie]
    assert [cell.text for cell in page.select("tbody tr:last-child td")][:2] == ["636", "456"]
