"""Murder: four to eight players, and points over rounds."""

from functools import partial

from murder import chart, drawing, drills, obedience, playbooks, review, rounds, words
from murder.bot import breaches, moves
from murder.bot.tactics import ROLE_SET, VOCABULARY
from murder.bot.wordings import FIXED_WORDINGS
from murder.brief import brief
from murder.casting import MURDERER, ROLES, TABLE_SIZES
from murder.guide import GUIDE
from murder.rules import MurderRules
from referee.game import Format, Game
from referee.hidden_roles.asides import role_asides
from referee.hidden_roles.tendencies import voting
from referee.hidden_roles.words import suspicion_meanings
from referee.persuasion import at_a_table

GAME = Game(
    key="murder",
    title="Murder",
    tagline="A killer at the table, new roles each round, and points for reading the room.",
    formats=[
        Format(
            "murder",
            "Play Murder",
            cost=1,
            steps=23,
            calls=34,
            tokens=(177_700, 10_100),
            setup={"seats": 6, "rounds": 1},
            heading="One round",
        ),
        Format(
            "murder-long",
            "Play five rounds",
            cost=5,
            steps=112,
            calls=157,
            tokens=(1_104_500, 53_900),
            setup={"seats": 6, "rounds": 5},
            name="five rounds",
            heading="Five rounds",
        ),
    ],
    roles=ROLES,
    table_sizes=TABLE_SIZES,
    terms=(*ROLES, "speak", "accuse", "defend", "pass", "investigate", "protect", "vote", "skip"),
    rules=MurderRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    gist=words.gist,
    brief=brief,
    guide=GUIDE,
    field_meanings=suspicion_meanings("a murderer"),
    verdict=words.verdict,
    upshot=words.upshot,
    recall=rounds.recall,
    rounds_until_lock=rounds.until_lock,
    stage=drawing.stage,
    chart=chart.chart,
    bot=moves.play,
    fixed_wordings=FIXED_WORDINGS,
    vocabulary=VOCABULARY,
    starter_playbook=playbooks.STARTER,
    house_playbooks=playbooks.HOUSE,
    asides=partial(role_asides, ROLE_SET, review.ROLE_NAMES),
    persuasion=partial(at_a_table, culprit=MURDERER),
    review=review.story,
    tendencies=voting(MURDERER, "a murderer"),
    breaches=breaches.breaches,
    lines_to_try=review.LINES_TO_TRY,
    drills=drills.DRILLS,
    obedience=obedience.PAIRS,
    action_seconds={"vote": 45},  # What existing clients of this game expect.
    point_span=71,
    calls_per_pair=61,
)
