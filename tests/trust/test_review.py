from players.reader import read_playbook
from tests.referee.playing import NAMES
from tests.trust.table import aim, before_round, first_round, play, rounds, vote
from trust import GAME


def review(end, seat=0):
    return GAME.review(end.events, seat, NAMES, 0)


def test_a_breach_names_the_rule_and_the_action():
    start = play(first_round(), {0: aim("betray", 1, "I will cooperate.")})
    end = play(rounds(start, 10))
    playbook = "Never lie. Attack after round 11. Vote for my strongest rival."
    found = GAME.breaches(end.events, 0, NAMES, read_playbook(GAME, playbook).tactics)
    assert [(breach.tactic.key, breach.text) for breach in found] == [
        ("honest", "Ada said that it would cooperate, and chose to betray in round 1."),
        *[("vote", "Ada skipped the vote.")] * 3,
        ("attack", "Ada chose to cooperate in round 12."),
    ]


def test_an_agent_that_skipped_and_was_voted_out_is_told_of_that_vote():
    ballot = rounds(first_round(), 3, {2: aim("betray", 3)})
    close, doomed = (review(rounds(vote(ballot, votes), 9)) for votes in ({1: 0}, {1: 0, 2: 0}))
    assert doomed.happened.text == "Ben and Cleo voted Ada out after round 3."
    assert close.why[0].text == "Ada cast no vote. Voting for Dev would have put Dev out instead."
    assert not any("would have" in fact.text for fact in doomed.why)


def test_a_round_is_the_turning_point_only_if_it_made_up_the_final_gap():
    one_blow = rounds(play(before_round(7), {0: aim("betray", 1)}), 5)
    assert review(one_blow).happened.text == (
        "In round 7, Ada gained 50 points on Cleo. The final gap between them was 50."
    )
    steady = review(rounds(first_round(), 12, {0: aim("betray", 1)}))
    assert steady.happened.event is None
    assert steady.why[0].text == "Ada outscored Cleo in 12 rounds, and was outscored in none."


def test_a_gain_that_was_later_made_up_is_no_turning_point():
    behind = play(before_round(10), {2: aim("betray", 3)})
    level = play(behind, {0: aim("betray", 1)})
    overtaken = play(level, {2: aim("betray", 3)})
    assert review(overtaken).happened.text.startswith("In round 12, Cleo gained")


def test_an_agent_that_was_voted_out_is_told_how_far_behind_it_was():
    ballot = rounds(first_round(), 3, {0: aim("attack", 1), 2: aim("betray", 3)})
    told = [fact.text for fact in review(rounds(vote(ballot, {1: 0, 2: 0}), 9)).why]
    assert "Ada was 30 points behind the leader by then." in told
