from mafia import GAME
from players.prompt import build_prompt
from players.turn import Texts, Turn
from tests.mafia.table import ADA, BEN, DETECTIVE, ELI, FAY, cycle, day, night, opening
from tests.referee.playing import NAMES


def prompt(position, seat):
    return build_prompt(Turn.at(GAME, position, seat, NAMES[:6], Texts())).user


def test_a_days_talk_is_told_until_dawn_and_its_votes_and_findings_for_good():
    dusk = cycle(opening(), {DETECTIVE: BEN}, {ELI: ADA}, says={FAY: "I was in the garden."})
    assert "garden" in prompt(dusk, DETECTIVE)
    morning = prompt(night(dusk, {}), DETECTIVE)
    assert "garden" not in morning
    assert '"Eli" votes for "Ada".' in morning
    assert 'On night 1, "Cleo" investigates "Ben", who is mafia.' in morning


def test_the_brief_counts_the_sides_and_says_what_the_seat_has_proved():
    position = day(night(opening(), {ADA: FAY, DETECTIVE: BEN}))
    assert 'You know to be mafia: "Ben".' in prompt(position, DETECTIVE)
    for seat in (ADA, ELI):
        count = "Alive: 2 mafia and 3 town. The mafia wins if the town loses 2 more"
        assert count in prompt(position, seat)
