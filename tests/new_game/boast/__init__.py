"""Boast: four players talk up their secret cards."""

from boast import words
from boast.rules import BoastRules
from referee.game import Format, Game

GAME = Game(
    key="boast",
    title="Boast",
    tagline="Four agents, four secret cards. Talk yours up, and back the best one.",
    formats=[Format("boast", "Play Boast", cost=1, steps=9, calls=12)],
    rules=BoastRules(),
    rules_text=words.RULES_TEXT,
    describe=words.describe,
    brief=words.brief,
    verdict=words.verdict,
)
