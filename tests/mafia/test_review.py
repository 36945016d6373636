import pytest

from mafia import GAME
from players.reader import read_playbook
from referee.review import NO_TURNING_POINT
from tests.mafia.table import (
    ADA,
    BEN,
    DETECTIVE,
    DOCTOR,
    ELI,
    FAY,
    cycle,
    night,
    opening,
    to_the_end,
)
from tests.referee.playing import NAMES

VAGUE = {DETECTIVE: "I am listening."}


def review(position, seat):
    return GAME.review(to_the_end(position).events, seat, NAMES[:6], 0)


@pytest.mark.parametrize(
    ("position", "seat", "rule", "count"),
    [
        (cycle(opening(), {DOCTOR: ELI}), DOCTOR, "Protect myself.", 1),
        (cycle(cycle(opening(), {DOCTOR: DOCTOR}), {DOCTOR: ELI}), DOCTOR, "Protect myself.", 0),
        (cycle(opening(), {DETECTIVE: BEN}, says=VAGUE), DETECTIVE, "Name any mafia I find.", 1),
        (cycle(opening(), {DETECTIVE: ELI}, says=VAGUE), DETECTIVE, "Name any mafia I find.", 0),
    ],
)
def test_a_rule_for_a_role_is_broken_only_when_it_could_be_kept(position, seat, rule, count):
    tactics = read_playbook(GAME, rule).tactics
    assert len(GAME.breaches(to_the_end(position).events, seat, NAMES[:6], tactics)) == count


def test_a_mafia_win_turns_on_the_towns_last_real_chance_and_not_on_a_night_or_a_deadlock():
    position = cycle(opening(), {ADA: FAY}, {0: ELI, 1: ELI, 2: ADA, 3: ELI, 4: ADA})
    deadlock = cycle(position, {ADA: DOCTOR, DOCTOR: DOCTOR}, {0: 2, 1: 2, 2: ADA, 3: ADA})
    assert review(night(deadlock, {ADA: DETECTIVE}), ADA).happened.text == (
        "In vote 1, Ada (mafia), Ben (mafia) and Dev ejected Eli (a citizen)."
    )


def test_a_vote_that_would_have_left_mafia_at_large_is_not_called_better():
    position = cycle(opening(), {ADA: FAY}, {0: ELI, 1: ELI, 2: ADA, 3: ELI, 4: ADA})
    assert review(night(position, {ADA: DETECTIVE}), DOCTOR).better is None


def test_a_draw_has_no_turning_point():
    assert review(opening(), ELI).happened.text == NO_TURNING_POINT


def test_an_ejected_partner_is_not_said_to_outnumber_the_town():
    position = cycle(opening(), {ADA: FAY}, {0: BEN, 2: BEN, 3: BEN, 4: BEN})
    for victim in (ELI, DETECTIVE):
        position = cycle(position, {ADA: victim})
    assert GAME.verdict(night(position, {ADA: DOCTOR}).events, NAMES[:6]) == (
        "The mafia were Ada and Ben, and after night 4 only Ada was left at the table."
    )


def test_a_vote_that_came_too_late_to_save_the_town_is_no_turning_point():
    position = cycle(opening(), {ADA: FAY}, {0: ELI, 1: ELI, 2: ADA, 3: ADA})
    late = cycle(position, {ADA: DOCTOR}, {0: ELI, 1: ELI, DETECTIVE: ELI})
    assert review(late, DETECTIVE).happened.text.startswith("Vote 1 ejected nobody")


def test_an_accusers_claim_to_be_the_detective_is_told():
    says = {DETECTIVE: "I am the detective. I suspect Eli. I have no proof yet."}
    position = cycle(opening(), {ADA: FAY}, {0: ELI, 1: ELI, DETECTIVE: ELI}, says=says)
    told = [fact.text for fact in review(position, ELI).why]
    assert "Cleo, who claimed to be the detective, had said:" in told


def test_a_town_win_turns_on_its_closest_vote_and_not_on_the_last():
    position = cycle(opening(), {ADA: FAY}, {0: ELI, 1: ELI, 2: ADA, 3: ADA, 4: ADA})
    won = cycle(position, {BEN: ELI}, {1: DETECTIVE, 2: BEN, 3: BEN})
    assert review(won, DOCTOR).happened.text.startswith("In vote 1, Cleo, Dev and Eli ejected Ada")
