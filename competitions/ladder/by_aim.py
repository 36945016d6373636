"""Rating a match in which each seat plays for itself.

openskill needs an order of finishing, but by the aim all who lose are level, and the seats' shares
need not add up to 1. So each seat takes a step of Glicko against the share expected of it.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import exp, hypot, log, pi, sqrt
from statistics import fmean

from competitions.ladder.skills import DRIFT, SeatResult, Skill, Skills
from referee.aim import CREDIT
from referee.rules import Outcome


def by_aim(results: Sequence[SeatResult], skills: Skills) -> dict[str, Skill]:
    """Return the skills that the results change. With no roles, the empty role learns the mean."""
    changed: dict[str, Skill] = {}
    for each in results if len(results) > 1 else ():
        own, role = skills[each.key], skills[each.role_key]
        rivals = [skills[other.key] for other in results if other is not each]
        lead = own.mu + role.mu - log(sum(exp(rival.mu) for rival in rivals))
        doubt = fmean(rival.sigma**2 for rival in rivals) / len(rivals) + role.sigma**2
        slope = 1 / sqrt(1 + 3 * doubt / pi**2)
        expected = 1 / (1 + exp(-slope * lead))
        credit = CREDIT[Outcome(each.counts_as)]

        after = _step(own, slope, expected, credit)
        # A win that counts as a draw may fall short of what was expected, but it is still a win.
        is_held_up = each.outcome == Outcome.WIN and after.mu < own.mu
        changed[each.key] = replace(after, mu=own.mu) if is_held_up else after
        changed[each.role_key] = _step(changed.get(each.role_key, role), slope, expected, credit)
    return changed


def _step(skill: Skill, slope: float, expected: float, credit: float) -> Skill:
    variance = 1 / (hypot(skill.sigma, DRIFT) ** -2 + slope**2 * expected * (1 - expected))
    mu = skill.mu + variance * slope * (credit - expected)
    return replace(skill, mu=mu, sigma=sqrt(variance))
