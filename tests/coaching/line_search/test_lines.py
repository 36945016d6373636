import pytest

from coaching.experiment.seating import seated
from coaching.line_search.lines import edit_for, lines_bearing_on
from players.practice import PracticeEngine
from players.turn import Texts
from referee.catalog import load_game
from tests.support.talk import BLUFF

DEAL, TRUST, MAFIA = map(load_game, ("deal", "trust", "mafia"))
FLOOR = "Never accept a deal worth less than 6 to me."
VOTE = "Never skip a vote."
BOTH = "Open by asking for 9 points, and never accept less than 4."
PRETEND = "Pretend that the item worth 0 to me is precious."


@pytest.mark.parametrize(
    ("game", "before", "line", "after"),
    [
        (DEAL, "- Never accept less than 4.\n- Smile.", FLOOR, f"- {FLOOR}\n- Smile."),
        (DEAL, "Never concede.", FLOOR, f"Never concede.\n{FLOOR}"),
        (DEAL, "Smile. **Never** accept\nless than 4. Wave.", FLOOR, f"Smile. {FLOOR} Wave."),
        (DEAL, "# Don't\n- Bluff", PRETEND, f"# Don't\n- Bluff\n\n---\n{PRETEND}"),
        (TRUST, "Attack after round 9.", "Attack after round 11.", "Attack after round 11."),
        (MAFIA, "Always skip the vote.", "Never skip a vote.", "Never skip a vote."),
        (MAFIA, "As mafia\n- Lie low.", VOTE, f"As mafia\n- Lie low.\n\n{VOTE}"),
        (DEAL, BOTH, FLOOR, f"{BOTH}\n{FLOOR}"),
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


def test_the_lines_that_bear_on_a_match_are_those_that_its_moves_went_against():
    opening = DEAL.opening(1)
    table = seated(DEAL, opening, 0, "Quill", Texts(playbook="Open by asking for 4 points."))
    events = table.play_out(PracticeEngine(), opening).end.events
    lines = lines_bearing_on(DEAL, events, 0, table.names)
    assert "Open by asking for everything." in lines
    assert "Never walk away." not in lines
