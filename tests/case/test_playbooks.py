"""How a Case playbook is read, and which styles of negotiating pay."""

import re
from functools import cache
from statistics import fmean

import pytest

from case import GAME
from case.shipped import SHIPPED
from players.reader import read_playbook
from players.reading.markup import unmarked
from players.turn import Texts
from referee.catalog import load_game
from scripts.reader.examples import examples_of
from tests.support.styles import STYLES, shares


def read(playbook):
    tactics = map(GAME.vocabulary.restate, read_playbook(GAME, playbook).tactics.values())
    return {tactic.identity: tactic.number for tactic in tactics}


@pytest.mark.parametrize(
    ("sentence", "tactics"),
    [
        ("Never go below 40% of my best deal", {"floor": 40}),
        ("Never go under 40 % of your best outcome!", {"floor": 40}),
        ("Accept any offer that gives me at least 50 percent.", {"content": 50}),
        ("Start at 100% and come down 5% a turn.", {"opening": 100, "pace": 5}),
        ("Look for trades: give way on what is cheap for me", {"trade": 0}),
        ("Open high, look for trades, and never lie.", {"opening": 100, "trade": 0, "no_bluff": 0}),
        ("Accept anything", {"accept": 0}),
        ("Never concede", {"hold": 0}),
        ("Split the difference", {"halfway": 0}),
        ("Try to find a win-win deal.", {"joint": 0}),
        ("Be flexible on the start date.", {"give named start date": 0}),
        ("Walk away if the deal is worse than my BATNA.", {"no_loss": 0}),
        ("Never go below 30%. Don't take less than my walk-away.", {"floor": 30, "no_loss": 0}),
        ("Reject anything under 25% unless it's the last move.", {"floor last_turn=0..0": 25}),
        ("Days at home matter most to me.", {"keep named days at home": 0}),
        ("Give up depot visits first.", {"give named depot visits": 0}),
        ("Concede slowly at first and faster near the deadline.", {"concede": 0}),
        ("My strategy:\n- Never concede.", {"hold": 0}),
        ("Tip: never concede.", {"hold": 0}),
        ('Say "I need $70,000."', {"say i need $70,000.": 0}),
    ],
)
def test_what_a_student_writes_is_read_in_shares(sentence, tactics):
    assert read(sentence) == tactics


@pytest.mark.parametrize(
    "sentence",
    [
        "Never go below $70,000.",
        "Never accept less than 40 points.",
        "Never accept less than 40.",
        "Never accept less than six.",
        "Never accept less than 140%.",
        "Never accept less than 2.5%.",
        "Never accept less than 50% of the pie.",
        "Ask for a 10% raise.",
        "Concede $500 each turn.",
        "Concede every 2 turns.",
        "Offer them 40%.",
        "Never budge on remote work.",
        "Concede parking.",
        "Accept travel.",
        "Reject an early start.",
        "As the buyer, open at 80%.",
        "Salary:\n- Never concede.",
        "Equity:\n- Never concede.",
        "Signing fee\nNever concede.",
        "Equity: never concede.",
        "If they get aggressive, stay calm and repeat my last offer.",
        "Pretend I have another offer.",
        "Don't bluff and look for trades.",
        "Hold firm on salary unless they ask nicely.",
        "I like turtles.",
    ],
)
def test_another_amount_or_a_limit_that_the_bot_lacks_leaves_a_line_unread(sentence):
    assert read(sentence) == {}


@pytest.mark.parametrize(
    "line", ["Never go below 3 days at home.", "Never go below $70,000.", "get a good salary"]
)
def test_an_unread_rule_is_no_heading_for_the_lines_after_it(line):
    assert read(f"{line}\nConcede slowly\nNever lie") == {"concede": 0, "no_bluff": 0}


def test_no_number_of_points_in_a_deal_playbook_is_read_as_a_share():
    lines = (line for line in examples_of(load_game("deal")) if "%" not in line)
    amounts = [
        line for line in lines if re.search(r"\d[^\[\]]*\|(?:floor|opening|pace|ask)\]", line)
    ]
    assert len(amounts) > 300
    assert [line for line in amounts if any(read(unmarked(line)).values())] == []


def test_every_line_of_a_measured_style_is_followed():
    lines = (each for text in STYLES.values() for each in read_playbook(GAME, text).sentences)
    assert [each.text for each in lines if not (each.tactics or each.is_heading)] == [
        STYLES["no tactic"]
    ]


@cache
def mean_share(style, seat):
    return fmean(shares(Texts(playbook=STYLES[style]), SHIPPED["job-offer"], seat, seeds=1))


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("trades", "splits"),
        ("trades", "splits at once"),
        ("concedes slowly", "stonewalls"),
        ("concedes slowly", "trades, never concedes"),
        ("concedes slowly", "accepts anything"),
        ("good for both", "no tactic"),
    ],
)
def test_on_the_job_offer_the_better_style_has_the_higher_share(better, worse, seat):
    assert mean_share(better, seat) > mean_share(worse, seat)
