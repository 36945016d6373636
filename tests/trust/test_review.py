from players.reader import read_playbook
from tests.referee.playing import NAMES
from tests.trust.table import aim, before_round, first_round, play, rounds, vote
from trust import GAME


def review(end, seat=0):
    return GAME.review(end.events, seat, NAMES)


def mistakes(end):
    return [remark.kind for remark in review(end).remarks if remark.is_mistake]


def test_a_win_turns_on_the_round_that_took_the_lead_for_good():
    end = rounds(play(before_round(7), {0: aim("betray", 1)}), 5)
    headline = "In round 7 Ada betrayed Ben, and took a lead that it never lost, on 286 points."
    assert (review(end).headline, review(end).suggestion) == (headline, "")


def test_a_last_move_that_could_have_won_is_the_turning_point_and_no_mistake():
    end = rounds(first_round(), 12)
    assert review(end).turning_point.kind == "winning_move"
    assert mistakes(end) == []


def test_a_first_betrayal_is_bad_luck_and_a_third_is_a_mistake():
    def betrayed(times):
        return rounds(rounds(first_round(), times, {1: aim("betray", 0)}), 12 - times)

    assert (mistakes(betrayed(2)), mistakes(betrayed(3))) == ([], ["ignored_record"])


def test_delaying_in_the_last_round_is_a_mistake_only_without_the_lead():
    behind, ahead = (before_round(12, {seat: aim("betray", seat + 1)}) for seat in (2, 0))
    ends = [play(position, {0: aim("delay", 1)}) for position in (behind, ahead)]
    assert list(map(mistakes, ends)) == [["idle_finish"], []]


def test_skipping_is_a_mistake_only_where_a_vote_could_have_saved_the_seat():
    ballot = rounds(first_round(), 3, {2: aim("betray", 3)})
    close, doomed = (rounds(vote(ballot, votes), 9) for votes in ({1: 0}, {1: 0, 2: 0}))
    assert (mistakes(close), mistakes(doomed)) == (["skipped_in_danger"], [])
    assert review(close).turning_point.instead["target"] == 3
    assert review(doomed).headline == "Ada was voted out after round 3, by Ben and Cleo."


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
