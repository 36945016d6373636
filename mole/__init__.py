"""Mole: six players, one traitor."""

from functools import partial

from mole import drawing, drills, obedience, playbooks, review, words
from mole.bot import breaches, moves
from mole.bot.tactics import ROLE_SET, VOCABULARY
from mole.bot.wordings import FIXED_WORDINGS
from mole.bot.worlds import SECRETS
from mole.rules import CREW, MOLE, MoleRules
from referee.aim import Aim
from referee.game import Format, Game
from referee.hidden_roles.bot.recount import recount
from referee.hidden_roles.talk_review import talk_review
from referee.hidden_roles.tendencies import voting
from referee.hidden_roles.words import suspicion_meanings
from referee.persuasion import at_a_table

GAME = Game(
    key="mole",
    title="Mole",
    tagline="Six agents, one traitor. Talk it over, and vote the Mole out before it is too late.",
    formats=[Format("mole", "Play Mole", cost=1, steps=18, calls=22, tokens=(71_300, 5_500))],
    roles=(CREW, MOLE),
    terms=("crew", "disable", "speak", "vote", "skip"),
    aim=Aim("The aim is to win."),
    rules=MoleRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    brief=words.brief,
    field_meanings=suspicion_meanings("the Mole"),
    verdict=words.verdict,
    sides={"crew": "the crew"},
    exits=("disabled", "ejected"),
    stage=drawing.stage,
    bot=moves.play,
    fixed_wordings=FIXED_WORDINGS,
    vocabulary=VOCABULARY,
    starter_playbook=playbooks.STARTER,
    house_playbooks=playbooks.HOUSE,
    path=playbooks.PATH,
    persuasion=partial(at_a_table, culprit=MOLE),
    talk_review=partial(talk_review, MOLE, "the Mole"),
    review=review.review,
    secrets=SECRETS,
    recount=partial(recount, ROLE_SET),
    tendencies=voting(MOLE, "the Mole"),
    breaches=breaches.breaches,
    lessons=review.LESSONS,
    drills=drills.DRILLS,
    obedience=obedience.PAIRS,
    calls_per_pair=44,
)
