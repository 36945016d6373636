"""The sentences of a playbook that the practice engine follows."""

import pytest

from players.practice import PracticeEngine
from players.reader import read_playbook
from players.turn import Texts
from referee.catalog import all_games
from tests.players.seats import DEAL, deal_after, propose, turn_at
from tests.players.unread import unread
from tests.support.environment import ROOT

CLEAN = "Open by asking for 9 points.\nDon't accept a deal worth less than 6 to me."
FORMS = [
    pytest.param(game, form, id=form.example)
    for game in all_games()
    for form in game.fixed_wordings
    if not form.is_variant
]


def numbers(playbook):
    return {key: tactic.number for key, tactic in read_playbook(DEAL, playbook).tactics.items()}


@pytest.mark.parametrize(
    "pasted",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", " "),
        CLEAN.replace("\n", "\v"),
        CLEAN.replace("'", "’"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("6", "six").replace("9", "Nine"),
        CLEAN.replace("accept", "ac\u00adcept"),
        CLEAN.upper(),
        f"\ufeff{CLEAN}",
        "“{}” “{}”".format(*CLEAN.splitlines()),
        *(
            f"{first}{CLEAN}".replace("\n", f"\r\n{second}")
            for first, second in [
                ("•\t", "•\t"),
                ("\uf0b7 ", "o\t"),
                ("- ", "* "),
                ("1. ", "2. "),
                ("1)\u00a0", "(2) "),
                ("9.", "10."),
                ("a. ", "b) "),
                ("ii. ", "iii. "),
            ]
        ),
    ],
)
def test_text_from_a_word_processor_reads_as_the_clean_text(pasted):
    assert numbers(pasted) == {"opening": 9, "floor": 6}
    assert unread(DEAL, pasted) == []


@pytest.mark.parametrize(
    "number",
    ["6.5", "6,5", ".5", "-3", "−3", "60%", "5-6", "6²", "6½", pytest.param("9" * 5000, id="huge")],
)
def test_a_number_that_is_no_plain_count_is_left_to_a_model(number):
    sentence = f"Never accept a deal worth less than {number} to me."
    reading = read_playbook(DEAL, sentence)
    assert (reading.tactics, unread(DEAL, sentence)) == ({}, [sentence])


@pytest.mark.parametrize(
    "sentence",
    [
        "If they are rude, never accept less than 6.",
        "Never accept less than 6, unless it is move 8.",
        "Never accept less than 6; unless it is move 8.",
        "Never accept less than 6.  Except on move 8.",
        "Do not open by asking for 9 points.",
    ],
)
def test_a_rule_is_never_followed_without_its_condition_or_negation(sentence):
    assert all(tactic.when for tactic in read_playbook(DEAL, sentence).tactics.values())


def test_a_reading_quotes_the_coach_without_list_markers():
    reading = read_playbook(DEAL, "1. Never accept less than six!\n2. Be kind.")
    assert reading.tactics["floor"].sentence == "Never accept less than six!"
    assert [each.text for each in reading.sentences if not each.tactics] == ["Be kind."]


@pytest.mark.parametrize(("general", "playbook", "action"), [(2, 7, "propose"), (7, 2, "accept")])
def test_the_game_playbook_overrules_the_general_one(general, playbook, action):
    texts = Texts(
        general=f"Never accept less than {general}",
        playbook=f"Never accept less than {playbook}",
    )
    offered_six = deal_after(propose(1, 0, 3), propose(0, 2, 2))
    assert PracticeEngine().decide(turn_at(DEAL, offered_six, texts)).answer.action == action


@pytest.mark.parametrize(("game", "form"), FORMS)
def test_the_manual_lists_each_form_with_an_example_that_it_reads(game, form):
    (tactic,) = read_playbook(game, form.example).tactics.values()
    assert tactic.key == form.key
    pages = (ROOT / "docs/coaches" / page for page in (f"games/{game.key}.md", "tactics.md"))
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    # A wording that does just what it says is listed without its meaning.
    assert f"| {form.example} | {tactic.meaning} |" in manual or f"\n- {form.example}\n" in manual
