"""What an agent may be called, and when two names are the same."""

import re
import unicodedata
from functools import cache
from string import punctuation

from confusable_homoglyphs.confusables import is_confusable
from django.core.exceptions import ValidationError

from agents.models import Agent
from players.house import PERSONAS
from referee.catalog import all_games

DELETED_NAME = "Deleted agent"
SITE_WORDS = ("Sideline", "house", "referee", "everyone", "nobody", "you", "me")

JOINERS = "\u200c\u200d"  # Invisible, but Persian, Indic scripts and emoji need them.
BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
INVISIBLE_MARKS = re.compile(f"[{JOINERS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Upper-case I is drawn like l, and names are compared without case.
SAME_SHAPE = str.maketrans("i1|0’‘", "lllo''")


def tidy_name(typed: str) -> str:
    one_line = " ".join(BLANK_LETTERS.sub(" ", typed).split())
    shown = (c for c in one_line if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(unicodedata.normalize("NFC", "".join(shown)).split())


def name_key(name: str) -> str:
    return _in_latin(name).translate(SAME_SHAPE)


def check_name_is_free(name: str, *, besides: Agent | None = None) -> None:
    key = name_key(name)
    if not any(unicodedata.category(character)[0] in "LNS" for character in key):
        raise ValidationError("A name needs at least one letter, digit or symbol.")
    if _is_reserved(name.strip(punctuation + " ")):
        raise ValidationError(f"“{name}” is a house agent or a word of the games. Try another.")
    if Agent.objects.filter(name_key=key).exclude(pk=besides.pk if besides else 0).exists():
        raise name_taken()


def name_taken() -> ValidationError:
    return ValidationError("Another agent has that name, or one that looks just like it.")


def _in_latin(name: str) -> str:
    folded = unicodedata.normalize("NFKC", INVISIBLE_MARKS.sub("", name)).casefold()
    return "".join(map(_latin_twin, " ".join(folded.split())))


@cache
def _latin_twin(character: str) -> str:
    if character.isascii():
        return character
    for form in (character.upper(), character):
        found = is_confusable(form) if len(form) == 1 else []
        for twin in found[0]["homoglyphs"] if found else []:
            if twin["c"].isascii() and twin["c"].isalnum():
                return str(twin["c"]).lower()
    return character


def _is_reserved(name: str) -> bool:
    # Words are compared less strictly than names: "Bail" is not "ball".
    word = _in_latin(name).translate(str.maketrans("10", "lo"))
    game_words = (each for game in all_games() for each in (game.title, *game.terms))
    return (
        name_key(name) in map(name_key, (DELETED_NAME, *PERSONAS))
        or word in map(str.lower, (*SITE_WORDS, *game_words))
        or bool(re.fullmatch(r"seat \w", word))
    )
