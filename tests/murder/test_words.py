from murder import GAME
from players.prompt import build_prompt
from players.turn import Texts, Turn
from tests.murder.table import PASS, at, cycle, discuss, eject, opening
from tests.referee.playing import after, names_at


def prompt(position, seat):
    position = discuss(position, until=seat)
    return build_prompt(Turn.at(GAME, position, seat, names_at(position), Texts())).user


def test_a_finished_round_keeps_its_votes_and_points_but_not_its_talk_or_secrets():
    first = discuss(opening("MDCC", "CCMD"), {1: [at("investigate", 0, say="Old news.")]})
    text = prompt(eject(first, 0), 1)
    assert all(kept in text for kept in ("votes for", "goes to the citizens", '"Ben" 68'))
    assert not any(gone in text for gone in ("Old news", "investigates", "is a detective"))


def test_an_old_discussion_keeps_who_accused_whom_and_the_finding_but_not_the_words():
    position = cycle(opening("MDCC"), {1: [at("investigate", 0), at("accuse", 0, say="You!")]})
    assert "You!" in prompt(position, 1)
    text = prompt(cycle(position), 1)
    assert "You!" not in text
    assert all(kept in text for kept in ('accuses "Ada"', "who is a murderer"))


def test_the_brief_prices_a_pass_only_when_it_would_cost_points():
    position = discuss(cycle(opening("MDCC"), {2: [PASS, PASS]}), until=2)
    assert "A pass now" not in prompt(position, 2)
    assert "A pass now costs you 13 points" in prompt(after(position, {2: PASS}), 2)


def test_the_verdict_names_the_winner_and_the_margin():
    end = eject(discuss(opening("MDCC"), {1: [at("investigate", 0)]}), 0)
    assert GAME.verdict(end.events, names_at(end)) == (
        "The citizens took the round, and Ben finished 10 points ahead of Cleo and Dev."
    )
