"""What the editor says of two lines is checked against how the bot plays them."""

from functools import cache

import pytest

from players.practice import PracticeEngine
from players.reader import read_playbook
from players.seating import table_with_house
from players.turn import Texts
from referee.bots.contradictions import overrulings
from referee.catalog import load_game
from tests.deal.talks import propose, talks
from tests.referee.playing import bot_move

BLUFF = "Pretend that the item worth 0 to me is precious."
RANDOM, LOUDEST = "Vote for a random player.", "Vote for the loudest player."
SKIP = "Skip the vote."
MATCHES = {"deal": 12, "trust": 1, "mole": 3, "mafia": 2, "murder": 2}
MOST_POSITIONS = 40


@cache
def positions(key, action):
    """Return positions from the house's matches, each with a seat that may take this action."""
    game, found = load_game(key), []
    for seed in range(MATCHES[key]):
        opening = game.opening(seed)
        table = table_with_house(game, opening, {0: ("Ada", Texts())}, None)
        every = [opening, *(after for _, after in table.play(PracticeEngine(), opening))]
        found += [(p, seat) for p in every for seat, ask in p.asks.items() if action in ask.actions]
    return found[:: 1 + len(found) // MOST_POSITIONS]


def cited(game, lines, position, seat):
    tactics = read_playbook(game, "\n".join(lines)).tactics
    return bot_move(game, position, seat, tactics).get("followed", [])


def said(game, *lines):
    """Return the winner and the loser of each case that the editor reports."""
    sentences = read_playbook(game, "\n".join(lines)).sentences
    assert all(each.tactics for each in sentences)
    cases = overrulings(game.vocabulary, [t for each in sentences for t in each.tactics])
    return {(case.winner.sentence, case.loser.sentence) for case in cases}


def displaces(game, action, lines, winner, loser):
    """Whether there is a move that `loser` decides when alone, and `winner` decides beside it."""
    return any(
        loser in cited(game, [loser], *each) and cited(game, lines, *each) == [winner]
        for each in positions(game.key, action)
    )


THE_LATER_WINS = [
    ("deal", "propose", "Open at 9.", "Open at 7."),
    ("deal", "propose", "Never concede.", "Meet them halfway."),
    ("deal", "propose", "Tell them honestly what I value.", BLUFF),
    ("deal", "propose", "Keep the hats.", "Give them the hats."),
    *((game, "vote", RANDOM, LOUDEST) for game in ("mole", "mafia", "murder")),
    ("mole", "vote", SKIP, RANDOM),
    ("mole", "speak", "Lie low.", "Defend the most accused player."),
    ("mafia", "kill", "Kill the quietest player.", "Kill the loudest player."),
    ("trust", "betray", "Always betray.", "Always attack."),
    ("trust", "vote", "Vote for the leader.", "Vote for the weakest player."),
]
ONE_WINS_ANYWHERE = [
    ("deal", "propose", "Let them have the balls.", "Start by asking for all ten points."),
    ("deal", "propose", "Never accept less than 7.", "Open at 4."),
    ("deal", "propose", "Always walk away.", "Open at 9."),
    ("deal", "propose", BLUFF, "Give them the items that are worthless to me."),
    ("deal", "accept", "Never accept less than 8.", "Take anything worth 4 or more."),
    ("mole", "vote", "Trust the loudest player.", LOUDEST),
    ("mole", "vote", LOUDEST, "Vote for the quietest player."),
    ("mole", "vote", SKIP, "Vote for the quietest player."),
    ("mafia", "kill", "Spare the quietest player.", "Kill a random player."),
    ("murder", "pass", "Pass my turn.", "Ask the others whom they suspect."),
    ("trust", "betray", "Attack after round 9.", "Answer like with like."),
    ("trust", "betray", "Always betray.", "Always cooperate."),
    ("trust", "betray", "Never attack.", "Attack the leader."),
]


@pytest.mark.parametrize(
    ("key", "action", "lines", "winner"),
    [
        *((k, a, each, each[1]) for k, a, *two in THE_LATER_WINS for each in (two, two[::-1])),
        *((k, a, each, two[0]) for k, a, *two in ONE_WINS_ANYWHERE for each in (two, two[::-1])),
    ],
)
def test_the_line_that_is_said_to_give_way_is_the_one_that_does(key, action, lines, winner):
    game, (loser,) = load_game(key), set(lines) - {winner}
    assert said(game, *lines) == {(winner, loser)}
    assert displaces(game, action, lines, winner, loser)
    assert not displaces(game, action, lines, loser, winner)


@pytest.mark.parametrize(
    ("winner", "loser", "action"),
    [
        ("Never give up the hats.", "Anything over 6 is fine.", "propose"),
        ("From move 2 on, take anything.", "Never give up the hats.", "accept"),
    ],
)
def test_an_offer_of_all_ten_points_without_a_kept_item_goes_as_is_said(winner, loser, action):
    game, position = load_game("deal"), talks(propose(0, 2, 0), first=1)
    for lines in ((winner, loser), (loser, winner)):
        assert said(game, *lines) == {(winner, loser)}
        tactics = read_playbook(game, "\n".join(lines)).tactics
        assert bot_move(game, position, 0, tactics)["action"] == action


@pytest.mark.parametrize(
    ("key", "lines"),
    [
        ("deal", ["Never accept less than 5.", "Take anything worth 7 or more."]),
        ("deal", ["Keep the hats.", "Give them the balls."]),
        ("deal", ["Open at 9.", "Start by asking for 9 points."]),
        ("mole", ["Trust Pip.", "Vote for Fizz."]),
        ("mafia", [f"As the doctor, {SKIP.lower()}", f"As the detective, {RANDOM.lower()}"]),
        ("trust", ["Cooperate in rounds 1 to 6.", "Betray from round 7 on."]),
    ],
)
def test_lines_that_never_meet_are_not_reported(key, lines):
    assert said(load_game(key), *lines) == set()


def test_a_line_that_is_never_followed_stops_no_other():
    honest, secret = "Tell them honestly what I value.", "Keep my values secret."
    game, lines = load_game("deal"), [BLUFF, honest, secret]
    assert (honest, BLUFF) not in said(game, *lines)
    assert cited(game, lines, talks(), 0) == [BLUFF]


@pytest.mark.parametrize(
    ("key", "action", "order", "line"),
    [
        ("mole", "vote", RANDOM, "Never vote for the loudest player."),
        ("mole", "disable", "", "Spare the quietest player."),
        ("trust", "betray", "", "Never target the weakest player."),
    ],
)
def test_a_ban_is_cited_only_where_it_changed_the_move(key, action, order, line):
    game = load_game(key)
    texts = order, f"{order}\n{line}"
    moves = [
        [bot_move(game, *each, read_playbook(game, text).tactics) for text in texts]
        for each in positions(key, action)
    ]
    changed = [plain.get("target") != barred.get("target") for plain, barred in moves]
    assert [line in barred["followed"] for _, barred in moves] == changed
    assert len(set(changed)) == 2
