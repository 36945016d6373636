"""How one match moves ratings. No Django: a season is a fold of this over its matches.

Luck has ratings of its own. Each role is rated beside the players, so a player is credited only
with what the role does not explain.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import sqrt
from statistics import fmean

from openskill.models import BradleyTerryFull

from competitions.ladder.by_aim import by_aim
from competitions.ladder.skills import DRIFT, SeatResult, Skill, Skills
from referee.rules import Outcome

NEW_VERSION_SIGMA = 0.6

# In log odds, so a lead of 1 wins 73% of the time. Gamma 1 lets certainty grow at its true rate.
MODEL = BradleyTerryFull(mu=0, sigma=1, beta=sqrt(0.5), tau=DRIFT, gamma=lambda *_: 1.0)


def keys_for(results: Iterable[SeatResult]) -> set[str]:
    """Return the key of every skill that `rate` could read for these results."""
    return {key for each in results for key in (each.key, each.role_key)}


def rate(results: Sequence[SeatResult], before: Skills) -> dict[str, Skill]:
    """Return the skills that one match changes. Leave out seats that never moved."""
    skills = defaultdict(Skill, before)
    for each in results:
        skills[each.key] = _with_versions(skills[each.key], each.versions)
    players = {each.key: skills[each.key] for each in results}
    has_scores = any(each.score is not None for each in results)
    return players | (by_aim if has_scores else _by_side)(results, skills)


def _with_versions(skill: Skill, versions: str) -> Skill:
    """Return the skill, less certain if the versions are new, so that it moves faster."""
    is_new = skill.versions not in ("", versions)
    return Skill(skill.mu, max(skill.sigma, NEW_VERSION_SIGMA * is_new), versions)


def _by_side(results: Sequence[SeatResult], skills: Skills) -> dict[str, Skill]:
    """Rate the winners as one team against the losers as another, each with its roles."""
    outcomes = sorted({each.outcome for each in results})
    sides = [[each for each in results if each.outcome == outcome] for outcome in outcomes]
    if len(sides) < 2:
        return {}
    teams = [
        [each.key for each in side] + sorted({each.role_key for each in side if each.role})
        for side in sides
    ]
    rated = MODEL.rate(
        [[MODEL.rating(skills[key].mu, skills[key].sigma) for key in team] for team in teams],
        ranks=[int(outcome != Outcome.WIN) for outcome in outcomes],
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
