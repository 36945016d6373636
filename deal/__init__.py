"""Deal: two players split a pile."""

from deal import chart, drawing, drills, obedience, playbooks, review, words
from deal.aim import AIM
from deal.asides import asides
from deal.bargaining import BARGAINING
from deal.bot import breaches, moves
from deal.bot.tactics import VOCABULARY
from deal.bot.wordings import FIXED_WORDINGS
from deal.guide import GUIDE
from deal.persuasion import persuasion
from deal.rules import DealRules
from deal.tendencies import tendencies
from referee.game import Format, Game

GAME = Game(
    key="deal",
    title="Deal",
    tagline="Two players haggle over a pile of books, hats and balls. Each values it in secret.",
    formats=[Format("deal", "Play a Deal", cost=1, steps=7, calls=7, tokens=(12_800, 1_200))],
    terms=("book", "books", "hat", "hats", "ball", "balls", "propose", "accept", "walk"),
    aim=AIM,
    bargaining=BARGAINING,
    rules=DealRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    gist=words.gist,
    brief=words.brief,
    guide=GUIDE,
    field_meanings=words.FIELD_MEANINGS,
    model_brief=words.model_brief,
    menus=words.menus,
    worth=words.worth_of,
    verdict=words.verdict,
    stage=drawing.stage,
    chart=chart.chart,
    bot=moves.play,
    fixed_wordings=FIXED_WORDINGS,
    vocabulary=VOCABULARY,
    starter_playbook=playbooks.STARTER,
    house_playbooks=playbooks.HOUSE,
    asides=asides,
    persuasion=persuasion,
    review=review.story,
    tendencies=tendencies,
    path=playbooks.PATH,
    breaches=breaches.breaches,
    lines_to_try=review.LINES_TO_TRY,
    drills=drills.DRILLS,
    obedience=obedience.PAIRS,
    target_seconds=20,
    point_span=10,
    calls_per_pair=23,
)
