import pickle
from dataclasses import replace
from random import Random

import pytest

from coaching.experiment.gain import Gain, aims
from coaching.line_search.bots import Bot, BotRunner
from coaching.line_search.changes import changes_to
from coaching.line_search.deck import Seed
from coaching.line_search.lines import edit_for
from coaching.line_search.race import LOOKS, key_of, search, verdict
from coaching.line_search.stock import favourites, in_order_of_promise, stock_lines
from players.turn import Texts
from referee.aim import Aim
from referee.catalog import GAME_KEYS, all_games, load_game
from referee.chance import Chance
from referee.rules import Outcome
from tests.coaching.line_search.playing import gain

DEAL, MAFIA, TRUST = map(load_game, ("deal", "mafia", "trust"))
PLAIN = Texts(playbook="Open by asking for 9 points.\nNever accept a deal worth less than 5 to me.")
REWORDED = Texts(
    persona="A pirate.",
    playbook="# Plan\n- Open by asking for about 9 points.\n- Smile.\n"
    "- Only accept offers worth at least 5 points.",
)


def test_playbooks_with_the_same_tactics_share_a_key_and_an_answer():
    assert key_of(DEAL, PLAIN) == key_of(DEAL, REWORDED)
    assert list(search(DEAL, PLAIN, Chance(1))) == list(search(DEAL, REWORDED, Chance(1)))


@pytest.mark.parametrize(
    "other",
    [
        replace(PLAIN, playbook=PLAIN.playbook.replace("5", "4")),
        replace(PLAIN, general="Never walk away."),
        replace(PLAIN, playbook=f"{PLAIN.playbook}\n\n{'x' * 3890}"),
    ],
    ids=["another number", "another tactic", "no room"],
)
def test_a_playbook_that_plays_or_takes_a_line_otherwise_has_another_key(other):
    assert key_of(DEAL, other) != key_of(DEAL, PLAIN)


def test_a_line_is_not_tried_if_a_sentence_that_no_edit_can_delete_would_overrule_it():
    peace, line = "Never betray or attack.", "Attack after round 9."
    assert edit_for(TRUST, Texts(playbook=peace), line).texts.playbook == line
    assert not list(changes_to(TRUST, Texts(general=peace), [line]))


@pytest.mark.parametrize("game", all_games(), ids=GAME_KEYS)
def test_a_line_is_raced_as_the_edited_playbook_would_play(game):
    texts = Texts(playbook=game.starter_playbook)
    own = Bot.of(game, texts)
    for number, change in enumerate(changes_to(game, texts, stock_lines(game))):
        edited = edit_for(game, texts, change.line).texts
        seed = Seed(BotRunner(game), game.opening(number))
        bot = Bot(change.tactics, own.voice) if any(map(change.may_matter, seed.roles)) else own
        assert [seed.aim(bot)] == aims(game, edited, [number]), change.line


def test_a_line_for_one_role_is_played_only_in_that_role():
    (change,) = changes_to(MAFIA, Texts(), ["As mafia, claim to be the detective."])
    flags = MAFIA.vocabulary.role_flags
    assert [role for role in MAFIA.roles if change.may_matter(flags(role))] == ["mafia"]


@pytest.mark.parametrize("game", all_games(), ids=GAME_KEYS)
def test_every_favourite_is_a_stock_line(game):
    assert set(favourites(game)) <= stock_lines(game).keys()


def test_a_line_that_bears_on_the_match_is_tried_sooner():
    usual = in_order_of_promise(DEAL, ())
    favourite, last = usual[6], usual[-1]
    order = in_order_of_promise(DEAL, (favourite, last, "My grandmother kept bees."))
    assert sorted(order) == sorted(usual)
    assert order.index(favourite) < 6
    assert order.index(last) == len(favourites(DEAL))


def test_the_line_for_a_weak_playbook_helps_on_other_matches():
    weak = Texts(playbook=DEAL.house_playbooks["Pip"])
    *_, last = search(DEAL, weak, Chance(1))
    checked = gain(DEAL, weak, edit_for(DEAL, weak, last.winner.line).texts, range(100))
    assert checked.mean > checked.margin
    assert pickle.loads(pickle.dumps(last)) == last


@pytest.mark.slow
def test_nothing_is_suggested_where_no_line_helps_and_progress_only_grows():
    all_draws = replace(DEAL, aim=Aim(counts_as=lambda outcome, agreed: Outcome.DRAW))
    steps = list(search(all_draws, Texts(), Chance(1)))
    assert not any(step.winner for step in steps)
    done = [step.done for step in steps]
    assert done == sorted(set(done))
    assert (done[0], done[-1]) == (0, 1)


def test_a_line_that_only_changes_the_luck_is_seldom_confirmed():
    luck = Random(1)

    def is_confirmed():
        before, after = (luck.choices((0, 1), k=LOOKS[-1]) for _ in range(2))
        verdicts = (verdict(Gain.between(before[:n], after[:n])) for n in LOOKS)
        return next(each for each in verdicts if each is not None)

    assert 0.02 < sum(is_confirmed() for _ in range(3000)) / 3000 < 0.05
