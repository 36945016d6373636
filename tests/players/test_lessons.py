"""The starters, and the stages of each path. `python -m scripts.lessons` mends stale seeds."""

from itertools import chain

import pytest

from players.lessons import AGENTS_SEAT, RIVALS_SEAT, lesson_lineup, with_hint
from players.reader import read_playbook
from players.starters import PERSONA_TEMPLATES
from referee.bots.contradictions import overrulings
from referee.catalog import all_games, load_game
from referee.lessons import Lesson
from tests.support.lessons import (
    attempt,
    has_moved,
    is_lost_with_a_deal,
    is_won,
    roles_at,
    stages,
)

DEAL, MOLE = load_game("deal"), load_game("mole")
PERSONA = PERSONA_TEMPLATES["Loyalist"]
STAGES = [
    pytest.param(game, *stage, id=f"{game.key}-{stage[0].rival}")
    for game in (DEAL, MOLE)
    for stage in stages(game)
]
SWAP = Lesson("Pip", "", hint=("Never bluff.",), setups=((7, 8),), replaces=("Bluff.",))


def overruled_in(game, playbook):
    """Return where one line overrules another, having checked that each line is read."""
    sentences = [each for each in read_playbook(game, playbook).sentences if not each.is_heading]
    assert [each.text for each in sentences if not each.tactics] == []
    assert len(sentences) == playbook.count(".")
    tactics = [tactic for each in sentences for tactic in each.tactics]
    assert len({tactic.identity for tactic in tactics}) == len(tactics)
    return overrulings(game.vocabulary, tactics)


def attempts(game, lesson, playbook):
    return [attempt(game, lesson, seed, playbook, PERSONA) for seed in chain(*lesson.setups)]


@pytest.mark.parametrize("game", [g for g in all_games() if g.has_tactics], ids=lambda g: g.key)
def test_the_bots_follow_every_line_of_a_starter_and_none_overrules_another(game):
    assert overruled_in(game, game.starter_playbook) == []


@pytest.mark.parametrize(("game", "lesson", "before", "after"), STAGES)
def test_a_hint_leaves_every_line_followed(game, lesson, before, after):
    assert all(line in before for line in lesson.replaces)
    assert not any(each.is_always for each in overruled_in(game, after))


@pytest.mark.parametrize(("game", "lesson", "before", "after"), STAGES)
def test_the_hint_wins_every_setup_and_the_last_playbook_wins_none(game, lesson, before, after):
    assert len(lesson.setups) == 3
    assert all(is_won(game, each) for each in attempts(game, lesson, after))
    assert all(has_moved(e) and not is_won(game, e) for e in attempts(game, lesson, before))


@pytest.mark.parametrize("game", [DEAL, MOLE], ids=lambda game: game.key)
def test_the_starter_wins_no_setup_of_the_second_rival(game):
    assert not any(is_won(game, e) for e in attempts(game, game.path[1], game.starter_playbook))


def test_the_starter_loses_its_first_deals_with_a_deal():
    assert all(map(is_lost_with_a_deal, attempts(DEAL, DEAL.path[0], DEAL.starter_playbook)))


def test_moles_path_has_both_roles_and_each_lesson_keeps_to_its_own():
    assert {lesson.role for lesson in MOLE.path} == set(MOLE.roles)
    for lesson in MOLE.path:
        assert {roles_at(MOLE, s)[AGENTS_SEAT] for s in chain(*lesson.setups)} == {lesson.role}


def test_each_seed_of_a_setup_has_another_mole():
    for lesson in (each for each in MOLE.path if each.role == "crew"):
        for setup in (1, 2, 3):
            moles = set()
            for seed in lesson.setups[setup - 1]:
                _, house = lesson_lineup(MOLE, lesson, seed)
                assert house[RIVALS_SEAT] == lesson.rival
                moles.add(house[roles_at(MOLE, seed).index("mole")])
            assert len(moles) == 3


@pytest.mark.parametrize(
    ("playbook", "hinted"),
    [
        ("", "Never bluff."),
        ("Bluff.\nBe kind.", "Be kind.\nNever bluff."),
        ("Talk\r\n* Bluff.\r\n* Be kind.", "Talk\r\n* Be kind.\n\nNever bluff."),
        ("Be bold. Bluff.\nBluff. Often.", "Be bold. Bluff.\nBluff. Often.\nNever bluff."),
        ("Never bluff.\nBe kind.", "Be kind.\nNever bluff."),
    ],
)
def test_a_hint_goes_last_and_takes_out_only_whole_lines(playbook, hinted):
    assert with_hint(playbook, SWAP) == hinted


def test_a_hint_is_not_limited_by_the_heading_above_it():
    hinted = with_hint("If I move first:\n- Ask which item they want most.", SWAP)
    assert read_playbook(DEAL, hinted).tactics["no_bluff"].when == ()
