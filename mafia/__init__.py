"""Mafia: six players, night roles."""

from functools import partial

from mafia import chart, drawing, drills, obedience, playbooks, words
from mafia.bot import breaches, moves
from mafia.bot.tactics import ROLE_SET, VOCABULARY
from mafia.bot.wordings import FIXED_WORDINGS
from mafia.guide import GUIDE
from mafia.rules import MAFIA, ROLES, MafiaRules, side_of
from referee.game import Format, Game
from referee.hidden_roles.asides import role_asides
from referee.hidden_roles.review import side_story
from referee.hidden_roles.tendencies import voting
from referee.hidden_roles.words import suspicion_meanings
from referee.persuasion import at_a_table

GAME = Game(
    key="mafia",
    title="Mafia",
    tagline="Two killers, a detective and a doctor. Find the mafia while the town can.",
    formats=[Format("mafia", "Play Mafia", cost=2, steps=16, calls=58, tokens=(171_700, 12_700))],
    roles=ROLES,
    terms=(*ROLES, "town", "kill", "investigate", "protect", "speak", "vote", "skip"),
    rules=MafiaRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    gist=words.gist,
    brief=words.brief,
    guide=GUIDE,
    field_meanings=suspicion_meanings("mafia"),
    verdict=words.verdict,
    sides={role: f"the {side_of(role)}" for role in ROLES},
    exits=("killed", "ejected"),
    opens_at_night=True,
    recall=words.recall,
    stage=drawing.stage,
    chart=chart.chart,
    bot=moves.play,
    fixed_wordings=FIXED_WORDINGS,
    vocabulary=VOCABULARY,
    starter_playbook=playbooks.STARTER,
    house_playbooks=playbooks.HOUSE,
    asides=partial(role_asides, ROLE_SET, words.ROLE_NAMES),
    persuasion=partial(at_a_table, culprit=MAFIA),
    review=partial(side_story, ROLE_SET, words.ROLE_NAMES),
    tendencies=voting(MAFIA, "mafia"),
    breaches=breaches.breaches,
    lines_to_try=(
        "As mafia, keep my role secret.",
        "As the detective, announce any mafia I find.",
        "As the detective, vote for any mafia I have found.",
    ),
    drills=drills.DRILLS,
    obedience=obedience.PAIRS,
    calls_per_pair=113,
)
