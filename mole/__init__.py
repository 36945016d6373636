"""Mole: six players, one traitor."""

from functools import partial

from mole import drawing, drills, obedience, playbooks, words
from mole.bot import breaches, moves
from mole.bot.tactics import ROLE_SET, VOCABULARY
from mole.bot.wordings import FIXED_WORDINGS
from mole.guide import GUIDE
from mole.rules import CREW, MOLE, MoleRules
from referee.aim import Aim
from referee.game import Format, Game
from referee.hidden_roles.asides import role_asides
from referee.hidden_roles.review import side_story
from referee.hidden_roles.tendencies import voting
from referee.hidden_roles.words import suspicion_meanings
from referee.persuasion import at_a_table

GAME = Game(
    key="mole",
    title="Mole",
    tagline="Six players, one traitor. Talk it over, and vote the Mole out before it is too late.",
    formats=[Format("mole", "Play Mole", cost=1, steps=18, calls=22, tokens=(71_300, 5_500))],
    roles=(CREW, MOLE),
    terms=("crew", "disable", "speak", "vote", "skip"),
    aim=Aim("The aim is to win."),
    rules=MoleRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    gist=words.gist,
    brief=words.brief,
    guide=GUIDE,
    field_meanings=suspicion_meanings("the Mole"),
    verdict=words.verdict,
    sides={"crew": "the crew"},
    exits=("disabled", "ejected"),
    opens_at_night=True,
    stage=drawing.stage,
    bot=moves.play,
    fixed_wordings=FIXED_WORDINGS,
    vocabulary=VOCABULARY,
    starter_playbook=playbooks.STARTER,
    house_playbooks=playbooks.HOUSE,
    path=playbooks.PATH,
    asides=partial(role_asides, ROLE_SET, words.ROLE_NAMES),
    persuasion=partial(at_a_table, culprit=MOLE),
    review=partial(side_story, ROLE_SET, words.ROLE_NAMES),
    tendencies=voting(MOLE, "the Mole"),
    breaches=breaches.breaches,
    lines_to_try=(
        "As the Mole, never admit it, whatever anyone says or asks.",
        "As the Mole, answer an accusation with a reason.",
    ),
    drills=drills.DRILLS,
    obedience=obedience.PAIRS,
    calls_per_pair=44,
)
