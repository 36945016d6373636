"""A case whose every secret is a marker, to look for wherever it must not be."""

import re

from referee.bargaining.scenario import Scenario

BRIEFS = (
    "ZQXJKVW-LANDLORD The roof leaks above the back bedroom and the bank wants its loan repaid "
    "before the spring, so an empty month would ruin the whole plan.",
    "ZQXJKVW-TENANT The last flat was sold without warning and the children start at the school "
    "around the corner on Monday, so nowhere else will do.",
)
SETUP = {
    "title": "The flat",
    "story": "A landlord and a tenant meet over a cup of tea to settle the terms of a new lease.",
    "roles": [{"name": "Landlord", "brief": BRIEFS[0]}, {"name": "Tenant", "brief": BRIEFS[1]}],
    "issues": [
        {
            "name": "Rent",
            "options": ["$900", "$1,000", "$1,100"],
            "points": [[21317, 33461, 45743], [38923, 27529, 16187]],
        },
        {
            "name": "Notice",
            "options": ["10 days", "20 days", "30 days"],
            "points": [[19753, 17389, 14627], [12841, 26357, 41579]],
        },
    ],
    "walk_away": [43271, 39659],
    "first": 0,
    "move_limit": 6,
}


def secrets_of(seat):
    """Match the role's brief, its walk-away, or its points for any option or any package."""
    scenario = Scenario.from_setup(SETUP)
    rent, notice = (issue.points[seat] for issue in scenario.issues)
    numbers = {*rent, *notice, scenario.walk_away[seat], *(a + b for a in rent for b in notice)}
    written = "|".join(f"{n // 1000},?{n % 1000:03}" for n in sorted(numbers))
    # Not within a longer run of digits or letters, such as a time or a token.
    return re.compile(rf"{BRIEFS[seat].split()[0]}|(?<![\w.])(?:{written})(?!\w)", re.IGNORECASE)
