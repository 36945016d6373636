"""How one match moves ratings. No Django: a season is a fold of this over its matches.

Luck has ratings of its own. Each role is rated beside the players, so a player is credited only
with what the role does not explain.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import hypot, sqrt
from statistics import fmean

from openskill.models import BradleyTerryFull

from competitions.ladder.by_aim import by_aim
from competitions.ladder.skills import DRIFT, Skills
from competitions.ladder.skills import SeatResult as SeatResult
from competitions.ladder.skills import Skill as Skill
from competitions.ladder.skills import player_key as player_key
from referee.rules import Outcome

NEW_VERSION_SIGMA = 0.6
# The spread of points that is left when the scenario and the opponent are allowed for.
GAIN_NOISE = 2.8

# In log odds, so a lead of 1 wins 73% of the time. Gamma 1 lets certainty grow at its true rate.
MODEL = BradleyTerryFull(mu=0, sigma=1, beta=sqrt(0.5), tau=DRIFT, gamma=lambda *_: 1.0)


def keys_for(results: Iterable[SeatResult]) -> set[str]:
    """Every skill that rating these could read."""
    own = ((each.key, each.role_key, f"gives:{each.player}") for each in results)
    return {"par", "base"}.union(*own)


def rate(results: Sequence[SeatResult], before: Skills) -> dict[str, Skill]:
    """The skills that changed. Seats that never moved are not among the showings.

    The showings' shape picks the method, so a closed season is rebuilt as it was first rated.
    """
    skills = defaultdict(Skill, before)
    for each in results:
        skills[each.key] = _with_versions(skills[each.key], each.versions)
    players = {each.key: skills[each.key] for each in results}
    if any(each.counts_as and each.score is not None for each in results):
        return players | by_aim(results, skills)
    if any(each.gain is not None for each in results):
        return players | _by_gain(results, skills)
    return players | _by_rank(results, skills)


def _with_versions(skill: Skill, versions: str) -> Skill:
    """A new version makes us less sure, so the rating moves faster. It does not move it."""
    is_new = skill.versions not in ("", versions)
    return Skill(skill.mu, max(skill.sigma, NEW_VERSION_SIGMA * is_new), versions)


def _by_rank(results: Sequence[SeatResult], skills: Skills) -> dict[str, Skill]:
    """Winners against losers. In a closed season with scores, by the order of finishing."""
    if results and results[0].score is not None:
        sides = [[each] for each in results]
    else:
        outcomes = sorted({each.outcome for each in results})
        sides = [[each for each in results if each.outcome == outcome] for outcome in outcomes]
    if len(sides) < 2:
        return {}
    teams = [
        [each.key for each in side] + sorted({each.role_key for each in side if each.role})
        for side in sides
    ]
    standings = [(side[0].outcome == Outcome.WIN, side[0].score or 0) for side in sides]
    rated = MODEL.rate(
        [[MODEL.rating(skills[key].mu, skills[key].sigma) for key in team] for team in teams],
        ranks=[sum(other > standing for other in standings) for standing in standings],
    )
    # A role may stand on several sides at once, and takes the mean of its moves.
    moved = defaultdict(list)
    for team, ratings in zip(teams, rated, strict=True):
        for key, rating in zip(team, ratings, strict=True):
            moved[key].append(rating)
    # openskill counts each pair of sides as a match of its own, but one lucky game beats them all.
    # Two such results correlate by a third, which leaves this share of the evidence.
    share = 3 / (len(sides) + 1)
    return {
        key: _towards(skills[key], fmean(r.mu for r in new), fmean(r.sigma for r in new), share)
        for key, new in moved.items()
    }


def _towards(skill: Skill, mu: float, sigma: float, share: float) -> Skill:
    variance = skill.sigma**2 + share * (sigma**2 - skill.sigma**2)
    return replace(skill, mu=skill.mu + share * (mu - skill.mu), sigma=sqrt(variance))


def _by_gain(results: Sequence[SeatResult], skills: Skills) -> dict[str, Skill]:
    """For Deal's closed seasons: points take a Kalman step on a linear model.

    gain = the player's skill + what its opponents give away + a base + a share of the par
    """
    changed: dict[str, Skill] = {}
    for each in results:
        assert each.gain is not None and each.par is not None
        weights = {each.key: 1.0, "base": 3.0, "par": each.par / 2}
        weights |= {f"gives:{other.player}": 1.0 for other in results if other is not each}
        now = {key: changed.get(key, skills[key]) for key in weights}
        surprise = each.gain - sum(weights[key] * now[key].mu for key in weights)
        variance = GAIN_NOISE**2 + sum((weights[key] * now[key].sigma) ** 2 for key in weights)
        for key, skill in now.items():
            pull = weights[key] * skill.sigma**2 / variance
            sigma = hypot(skill.sigma * sqrt(1 - pull * weights[key]), DRIFT)
            changed[key] = replace(skill, mu=skill.mu + pull * surprise, sigma=sigma)
    return changed
