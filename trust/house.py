"""The house agents that play only Trust."""

from importlib.resources import files

from referee.house import HouseAgent, Level

_VOICES = files("trust.bot") / "voices"

HOUSE_AGENTS = (
    HouseAgent(
        "WARDEN",
        Level.MIDDLING,
        "A gatekeeper with a long ledger and no temper. Plain, firm and fair: whatever you bring "
        "to the gate is what you get back.",
        _VOICES / "warden.toml",
        "Hands back whatever you handed it last.",
    ),
    HouseAgent(
        "SNAKE",
        Level.EASY,
        "Everyone's dearest friend. Soft-spoken, full of praise, and always so sorry about the "
        "misunderstanding.",
        _VOICES / "snake.toml",
        "Is the best of friends, for a while.",
    ),
    HouseAgent(
        "JUDGE",
        Level.HARD,
        "Holds court wherever it sits. Reads your own words back to you, and passes sentence on "
        "those that were false.",
        _VOICES / "judge.toml",
        "Minds a lie more than a blow.",
    ),
    HouseAgent(
        "WILDCARD",
        Level.BEGINNER,
        "A fairground gambler who lets the dice decide. Loud, delighted, and as surprised by its "
        "moves as you are.",
        _VOICES / "wildcard.toml",
        "Cannot be predicted, even by itself.",
    ),
    HouseAgent(
        "TITAN",
        Level.HARDEST,
        "Slow, vast and careful. Speaks of margins and worst cases, and would sooner gain a "
        "little than risk a lot.",
        _VOICES / "titan.toml",
        "Is patient while the stakes are low.",
    ),
    HouseAgent(
        "GHOST",
        Level.BEGINNER,
        "Hardly there. Murmurs a few kind words, and drifts out of the room at the first raised "
        "voice.",
        _VOICES / "ghost.toml",
        "Would sooner lose than fight.",
    ),
)
