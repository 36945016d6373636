"""The way of talking that a persona gives a practice bot."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files

from players.house import HOUSE_AGENTS, PERSONAS
from players.reading.tagger import PERSONA, shipped_tagger
from players.starters import PERSONA_TEMPLATES
from referee.bots.speech import PLAIN, Voice

WRITTEN_FOR = {persona: name for name, persona in (PERSONA_TEMPLATES | PERSONAS).items()}


@lru_cache(maxsize=1024)
def nearest_voice(persona: str) -> str:
    """Return the template or house agent that talks most like a persona, or "" for a blank one."""
    if not persona.strip():
        return ""
    if persona in WRITTEN_FOR:
        return WRITTEN_FOR[persona]
    names = {f"{PERSONA}:{name.lower()}": name for name in WRITTEN_FOR.values()}
    tagger = shipped_tagger()
    # A house agent may be newer than the reader's model.
    learned = [label for label in names if label in tagger.labels]
    return names[tagger.likeliest(PERSONA, persona, learned)]


def voice_of(persona: str) -> Voice:
    return _load(name) if (name := nearest_voice(persona)) else PLAIN


@cache
def _load(name: str) -> Voice:
    agent = HOUSE_AGENTS.get(name)
    file = agent.voice if agent else files("players") / "voices" / f"{name.lower()}.toml"
    return Voice(tomllib.loads(file.read_text("utf-8")))
