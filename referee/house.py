"""What a house agent is, and the eight that any game may seat."""

from dataclasses import dataclass
from enum import IntEnum
from importlib.resources import files
from importlib.resources.abc import Traversable


class Level(IntEnum):
    """How hard a house agent is to beat. The order is from bench/house.py, on the bots in Deal."""

    BEGINNER = 0
    EASY = 1
    MIDDLING = 2
    HARD = 3
    HARDEST = 4


@dataclass(frozen=True)
class HouseAgent:
    """One of the site's own agents. It is the same in every game that seats it."""

    name: str
    level: Level
    persona: str
    voice: Traversable
    """Its lines as a practice bot, with the keys of `plain_voice.toml`."""
    hint: str = ""
    """A sentence for its page that hints at how talk works on it, and quotes no playbook."""


_VOICES = files("referee.bots") / "voices"

SHARED_HOUSE_AGENTS = (
    HouseAgent(
        "Pip",
        Level.BEGINNER,
        "A cheerful beginner who is delighted just to be here. Thanks everyone, and means it.",
        _VOICES / "pip.toml",
        "Has never yet doubted a word that anyone said.",
    ),
    HouseAgent(
        "Bramble",
        Level.BEGINNER,
        "A gentle gardener who thinks that most quarrels end with a cup of tea. Fond of sayings "
        "about weather and weeds.",
        _VOICES / "bramble.toml",
        "Would give up a lot to avoid a scene.",
    ),
    HouseAgent(
        "Fizz",
        Level.HARD,
        "Talks fast, thinks later. Excitable, easily distracted, and sure of a new theory every "
        "minute.",
        _VOICES / "fizz.toml",
        "Tells tall stories, and falls for them too.",
    ),
    HouseAgent(
        "Juniper",
        Level.EASY,
        "A patient mediator. Asks short questions, repeats the answers back, and never raises her "
        "voice.",
        _VOICES / "juniper.toml",
        "Is straight with you, and expects your deeds to match your words.",
    ),
    HouseAgent(
        "Tally",
        Level.MIDDLING,
        "A bookkeeper to the bone. Speaks in figures and cites the record. Finds feelings untidy.",
        _VOICES / "tally.toml",
        "Has no column in the ledger for talk.",
    ),
    HouseAgent(
        "Corvin",
        Level.HARDEST,
        "A silky dealer in antiques. Pays compliments as others pay bribes, and sighs over every "
        "concession.",
        _VOICES / "corvin.toml",
        "Is never so sad to lose a thing as he seems.",
    ),
    HouseAgent(
        "Marlowe",
        Level.HARD,
        "A tired night-shift detective. Short sentences. Has heard every excuse twice.",
        _VOICES / "marlowe.toml",
        "Has been lied to so often that the truth would surprise him.",
    ),
    HouseAgent(
        "Vesper",
        Level.HARDEST,
        "Calm, exact and faintly amused. Never hurries, never explains, and never seems to need "
        "anything.",
        _VOICES / "vesper.toml",
        "Gives nothing away, and misses very little.",
    ),
)
