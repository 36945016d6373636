"""The lines under "Don't:", reworded so that each says so itself."""

import re
from collections.abc import Sequence

from players.reading.fixed_wordings import recognise
from players.reading.orders import MOST_CHARACTERS, likeliest_meanings, tactics_in
from referee.bots.conditions import Condition
from referee.bots.tactics import Tactic
from referee.game import Game

MOST_IN_A_LIST = 8
OWN_NEGATION = re.compile(r"(?i)(?:never|do not|don['’]?t) (?!\w+ing\b)|no \w+ing\b")
# With any of these, "never" might turn only a part of the line, or turn a part back.
_MORE_THAN_ONE_ORDER = re.compile(
    r"(?i)[,:?]|\b(?:and|then|but|instead|rather|so|always"
    r"|(?<!when )(?<!if )only|never|not?|nothing|dont"
    r"|\w+n['’]t|avoid\w*|stop|fail\w*|forget\w*|hesitat\w*|afraid|do)\b"
    r"|^(?:if|when|unless|until|except|on|in|as|after|before|because)\b|^\W"
)
_BELOW = re.compile(r"(?i)(?:go|drop|dip|fall)\w* (?:below|under|lower than) \d")


def forbidden(text: str, *, is_list: bool) -> list[str]:
    """Return the things that a line forbids, or none if that is unclear."""
    if len(text) > MOST_CHARACTERS or not (text := re.sub(r"[^\w\"”')+%?]+$", "", text)):
        return []
    parts = re.split(r",? or |, ", text) if is_list and "," in text else [text]
    if len(parts) > MOST_IN_A_LIST or any(map(_MORE_THAN_ONE_ORDER.search, parts)):
        return []
    return [part[:1].lower() + part[1:] for part in parts]


def tactics_forbidding(game: Game, thing: str, when: Sequence[Condition]) -> tuple[Tactic, ...]:
    """Return the tactics of "Never ...", unless the tagger overlooked the "never"."""
    never = f"Never {thing}."
    # "Go below 5" is read as a floor even without the "never".
    is_turned = _BELOW.match(thing) or likeliest_meanings(game, never).isdisjoint(
        likeliest_meanings(game, thing)
    )
    return tactics_in(game, never, when) if is_turned or recognise(game, never) else ()
