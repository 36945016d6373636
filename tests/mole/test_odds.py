"""The crew's chances when every vote is for a uniformly random other living player."""

from fractions import Fraction
from itertools import product
from statistics import fmean, mean

from mole import GAME
from referee.chance import Chance
from referee.moves import Move

RULES = GAME.rules


def to_next_vote(state, chance):
    while (asks := RULES.asks(state)) and state.phase != "vote":
        state, _ = RULES.step(state, dict.fromkeys(asks), chance)
    return state


def votes_open_to_each(state):
    return {
        seat: [Move("vote", {"target": target}) for target in ask.actions["vote"].seats]
        for seat, ask in RULES.asks(state).items()
    }


def crew_wins(seed):
    chance = Chance(seed)
    state, _ = RULES.start(RULES.setup(chance), chance)
    while not (state := to_next_vote(state, chance)).result:
        options = votes_open_to_each(state)
        votes = {seat: chance.pick(options[seat], "test", state.cycle, seat) for seat in options}
        state, _ = RULES.step(state, votes, chance)
    return state.mole not in state.result.winners


def test_crew_wins_179_in_512_sampled_matches_within_three_standard_errors():
    matches, expected = 2000, 179 / 512
    error = (expected * (1 - expected) / matches) ** 0.5
    assert abs(fmean(map(crew_wins, range(matches))) - expected) < 3 * error


def test_crew_wins_exactly_179_in_512_over_every_possible_ballot():
    chance, known = Chance(7), {}

    def odds(state):
        if state.result:
            return Fraction(state.mole not in state.result.winners)
        if state not in known:
            if state.phase == "vote":
                options = votes_open_to_each(state)
                ballots = (dict(zip(options, v, strict=True)) for v in product(*options.values()))
                known[state] = mean(odds(RULES.step(state, b, chance)[0]) for b in ballots)
            else:
                known[state] = odds(to_next_vote(state, chance))
        return known[state]

    assert odds(RULES.start(RULES.setup(chance), chance)[0]) == Fraction(179, 512)
