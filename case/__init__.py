"""Case: two players negotiate a scenario that an organiser wrote."""

from case import chart, drawing, drills, playbooks, review, words
from case.bargaining import BARGAINING
from case.bot import breaches, moves
from case.bot.tactics import VOCABULARY
from case.bot.wordings import FIXED_WORDINGS
from case.formats import FORMATS, own_format
from case.guide import GUIDE
from case.knowledge import briefing
from case.rules import CaseRules
from case.tendencies import tendencies
from referee.aim import Aim
from referee.bargaining.offers import MOVES
from referee.game import Game

GAME = Game(
    key="case",
    title="Case",
    tagline="Two players negotiate a sale, a job or a contract. Each has a secret brief.",
    formats=FORMATS,
    own_format=own_format,
    terms=MOVES,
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
    bot=moves.play,
    fixed_wordings=FIXED_WORDINGS,
    vocabulary=VOCABULARY,
    starter_playbook=playbooks.STARTER,
    house_playbooks=playbooks.HOUSE,
    gist=drawing.gist,
    stage=drawing.stage,
    chart=chart.chart,
    guide=GUIDE,
    step_seconds=60,
    minutes_alone=20,
    minutes_with_friends=10,
    review=review.story,
    lines_to_try=review.LINES_TO_TRY,
    breaches=breaches.breaches,
    tendencies=tendencies,
    drills=drills.DRILLS,
    target_seconds=40,
)
