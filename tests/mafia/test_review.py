import pytest

from mafia import GAME
from players.reader import read_playbook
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
from tests.mole.table import SKIP
from tests.referee.playing import NAMES

VAGUE = {DETECTIVE: "I am listening."}


def review(position, seat):
    return GAME.review(to_the_end(position).events, seat, NAMES[:6])


def mistakes(position, seat):
    return [remark.kind for remark in review(position, seat).remarks if remark.is_mistake]


@pytest.mark.parametrize(
    ("position", "seat", "kinds"),
    [
        (cycle(opening(), {ADA: FAY}, {ELI: SKIP}), ELI, ["skipped_on_the_brink"]),
        (cycle(opening(), {}, {ELI: SKIP}), ELI, []),
        (cycle(opening(), says={ADA: "Fine. I am mafia."}), ADA, ["confessed"]),
        (cycle(opening(), says={ADA: "You think I am mafia?"}), ADA, []),
        (cycle(cycle(opening(), {DETECTIVE: ELI}), {DETECTIVE: ELI}), DETECTIVE, ["checked_twice"]),
        (cycle(opening(), {DETECTIVE: BEN}, {DETECTIVE: BEN}, VAGUE), DETECTIVE, ["kept_quiet"]),
        (cycle(opening(), {DETECTIVE: BEN}, {DETECTIVE: SKIP}), DETECTIVE, ["ignored_finding"]),
        (cycle(opening(), {ADA: FAY, DOCTOR: ELI}, {DOCTOR: ELI}), DOCTOR, []),
    ],
)
def test_only_what_the_seat_could_have_known_is_a_mistake(position, seat, kinds):
    assert mistakes(position, seat) == kinds


def test_the_vote_that_would_have_ejected_mafia_is_the_turning_point_of_a_loss():
    position = cycle(opening(), {ADA: FAY}, {0: ELI, 1: ELI, 2: ADA, 3: ELI, 4: ADA})
    assert review(night(position, {ADA: DETECTIVE}), DOCTOR).headline == (
        "Dev voted for Eli, and Eli (a citizen) was ejected. "
        "Had it voted for Ada, Ada (mafia) would have been."
    )


def test_a_save_is_the_turning_point_of_a_win_that_no_single_vote_decided():
    position = cycle(opening(), {ADA: FAY, DOCTOR: FAY}, dict.fromkeys(range(1, 6), ADA))
    end = cycle(position, {}, dict.fromkeys(range(2, 6), BEN))
    assert review(end, DOCTOR).turning_point.kind == "saved"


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


def test_thanking_a_player_by_name_changes_nothing_in_its_review():
    everyone = dict.fromkeys((ADA, BEN, DETECTIVE, DOCTOR), ELI)
    thanks = dict.fromkeys(everyone, f"Thank you, {NAMES[ELI]}.")
    silent, polite = (cycle(opening(), {ADA: FAY}, everyone, says) for says in ({}, thanks))
    assert review(polite, ELI) == review(silent, ELI)
