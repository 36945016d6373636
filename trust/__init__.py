"""Trust: six players cooperate and betray."""

from referee.game import Format, Game
from trust import chart, drawing, drills, obedience, playbooks, review, words
from trust.asides import asides
from trust.bot import breaches, moves
from trust.bot.tactics import VOCABULARY
from trust.bot.wordings import FIXED_WORDINGS
from trust.guide import GUIDE
from trust.house import HOUSE_AGENTS
from trust.persuasion import persuasion
from trust.rules import TrustRules
from trust.scoring import INTENTS
from trust.tendencies import tendencies

GAME = Game(
    key="trust",
    title="Trust",
    tagline="Six players, twelve rounds, rising stakes. Cooperate for as long as it pays.",
    formats=[Format("trust", "Play Trust", cost=3, steps=16, calls=75, tokens=(255_100, 15_900))],
    terms=(*INTENTS, "speak", "vote", "skip"),
    rules=TrustRules(),
    rules_text=words.RULES_TEXT,
    seated=lambda setup, house: {**setup, "house": list(house)},
    describe=words.describe,
    gist=words.gist,
    brief=words.brief,
    guide=GUIDE,
    field_meanings=words.FIELD_MEANINGS,
    verdict=words.verdict,
    exits=("out",),
    recall=words.recall,
    stage=drawing.stage,
    chart=chart.chart,
    bot=moves.play,
    fixed_wordings=FIXED_WORDINGS,
    vocabulary=VOCABULARY,
    starter_playbook=playbooks.STARTER,
    house_agents=HOUSE_AGENTS,
    house_playbooks=playbooks.HOUSE,
    asides=asides,
    persuasion=persuasion,
    review=review.story,
    tendencies=tendencies,
    breaches=breaches.breaches,
    lines_to_try=review.LINES_TO_TRY,
    drills=drills.DRILLS,
    obedience=obedience.PAIRS,
    step_seconds=25,  # What existing clients of this game expect.
    point_span=2100,
    calls_per_pair=151,
)
