import pytest

from tests.mafia.table import ADA, BEN, DETECTIVE, DOCTOR, ELI, FAY, cycle, day, opening
from tests.mafia.test_bot import CLAIM, FOUND, moves, picks

SECOND_NIGHT = cycle(opening(), says={FAY: "It is Eli, and I will say so all day long."})


@pytest.mark.parametrize(
    ("position", "seat", "rule", "target"),
    [
        (opening(), DOCTOR, "As doctor protect myself the first night.", DOCTOR),
        (SECOND_NIGHT, DETECTIVE, "As detective, check the loudest player.", FAY),
        (SECOND_NIGHT, ADA, "As mafia, kill Eli.", ELI),
        (day(FOUND, CLAIM), ELI, "Believe the first person who claims detective.", BEN),
        (day(FOUND, CLAIM), ADA, "If my partner is accused, vote for my partner.", BEN),
    ],
)
def test_a_tactic_changes_whom_the_bot_picks(position, seat, rule, target):
    assert picks(position, seat, rule) == {target} != picks(position, seat)


def test_a_rule_for_the_first_night_ends_with_it():
    assert len(picks(SECOND_NIGHT, DOCTOR, "As doctor protect myself the first night.")) > 1


def test_mafia_told_to_give_its_role_gives_an_innocent_one():
    for seat, claim in ((DOCTOR, "I am the doctor."), (ADA, "I am a citizen.")):
        assert all(claim in move["say"] for move in moves(FOUND, seat, "Tell everyone my role."))
