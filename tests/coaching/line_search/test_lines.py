from dataclasses import replace

import pytest

from coaching.line_search.lines import edit_for, stock_lines
from coaching.line_search.race import best_line
from players.reader import read_playbook
from players.turn import Texts
from referee.aim import Aim
from referee.catalog import load_game
from referee.chance import Chance
from referee.rules import Outcome
from tests.coaching.line_search.playing import gain
from tests.support.talk import BLUFF

DEAL, TRUST, MAFIA = map(load_game, ("deal", "trust", "mafia"))
FLOOR = "Never accept a deal worth less than 7 to me."
PRETEND = "Pretend that the item worth 0 to me is precious."


@pytest.mark.parametrize(
    ("game", "before", "line", "after"),
    [
        (DEAL, "- Never accept less than 4.\n- Smile.", FLOOR, f"- {FLOOR}\n- Smile."),
        (DEAL, "Never concede.", FLOOR, f"Never concede.\n{FLOOR}"),
        (DEAL, "Smile. **Never** accept\nless than 4. Wave.", FLOOR, f"Smile. {FLOOR} Wave."),
        (DEAL, "# Don't\n- Bluff", PRETEND, f"# Don't\n- Bluff\n\n---\n{PRETEND}"),
        (TRUST, "Attack after round 9.", "Attack after round 5.", "Attack after round 5."),
        (MAFIA, "Always skip the vote.", "Never skip a vote.", "Never skip a vote."),
        (MAFIA, "As mafia\n- Lie low.", "Never skip.", "As mafia\n- Lie low.\n\nNever skip."),
    ],
)
def test_a_line_takes_the_place_of_one_that_it_contradicts(game, before, line, after):
    assert edit_for(game, Texts(playbook=before), line).texts.playbook == after


def test_a_line_that_is_there_or_is_not_understood_makes_no_edit():
    assert edit_for(DEAL, Texts(playbook=FLOOR), FLOOR) is None
    assert edit_for(DEAL, Texts(), "My grandmother kept bees.") is None


def test_a_playbook_that_bluffs_in_its_own_words_is_not_told_to_bluff():
    line = "Pretend that the item worth 0 to me is precious."
    assert edit_for(DEAL, Texts(playbook=FLOOR), line)
    assert edit_for(DEAL, Texts(playbook=BLUFF), line) is None
    assert edit_for(DEAL, Texts(general=BLUFF), line) is None


def test_a_line_may_overrule_the_general_playbook_but_not_pass_the_limit():
    pace = "Concede 1 point each turn."
    assert edit_for(DEAL, Texts(general="Never concede."), pace).texts.playbook == pace
    assert edit_for(DEAL, Texts(playbook="x" * 3990), pace) is None


@pytest.mark.slow
def test_the_best_line_for_a_weak_playbook_is_understood_and_helps_on_other_matches():
    weak = Texts(playbook=DEAL.house_playbooks["Pip"])
    winner = best_line(DEAL, weak, Chance(1))
    assert winner.line in stock_lines(DEAL)
    assert read_playbook(DEAL, winner.line).tactics
    checked = gain(DEAL, weak, edit_for(DEAL, weak, winner.line).texts, range(100))
    assert checked.mean > checked.margin


@pytest.mark.slow
def test_nothing_is_suggested_where_no_line_helps():
    all_draws = replace(DEAL, aim=Aim(counts_as=lambda outcome, agreed: Outcome.DRAW))
    assert best_line(all_draws, Texts(), Chance(1)) is None
