"""Case: two players negotiate a scenario that an organiser wrote."""

from dataclasses import replace

from case import words
from case.bargaining import BARGAINING
from case.knowledge import briefing
from case.rules import CaseRules
from case.shipped import SHIPPED
from referee.aim import Aim
from referee.game import Format, Game

ANY_CASE = Format("case", "Play a Case", cost=1, steps=10, calls=10, tokens=(24_000, 2_600))
SHIPPED_CASES = [
    replace(
        ANY_CASE,
        key=key,
        invitation=f"Play {setup['title'].lower()}",
        setup=setup,
        name=setup["title"].lower(),
        heading=setup["title"],
    )
    for key, setup in SHIPPED.items()
]

GAME = Game(
    key="case",
    title="Case",
    tagline="Two players negotiate a sale, a job or a contract. Each has a secret brief.",
    formats=[ANY_CASE, *SHIPPED_CASES],
    terms=("propose", "speak", "accept", "walk"),
    aim=Aim(words.AIM),
    has_winner=False,
    bargaining=BARGAINING,
    rules=CaseRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    brief=words.brief,
    briefing=briefing,
    field_meanings=words.FIELD_MEANINGS,
    model_brief=words.model_brief,
    menus=words.menus,
    worth=words.worth_of,
    verdict=words.verdict,
    target_seconds=40,
)
