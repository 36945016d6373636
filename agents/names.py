"""What an agent may be called, and when two names are the same."""

import re
import unicodedata
from functools import cache
from itertools import groupby
from string import punctuation

from confusable_homoglyphs.confusables import is_confusable
from django.core.exceptions import ValidationError
from django.db.models import TextField, Value
from django.db.models.functions import Replace

from agents.models import Agent
from moderation.models import Flag
from players.house import PERSONAS
from referee.catalog import all_games

DELETED_NAME, DELETED_PERSON = "Deleted agent", "Deleted player"
SITE_WORDS = ("Sideline", "house", "referee", "everyone", "nobody", "you", "me")

JOINERS = "\u200c\u200d"  # Invisible, but Persian, Indic scripts and emoji need them.
BLANK_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
INVISIBLE_MARKS = re.compile(f"[{JOINERS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
SAME_SHAPE = str.maketrans("1|0’‘", "llo''")
CAPITAL_I = re.compile("[I\u0399\u0406\u04c0]")
# Marks pile up over the lines nearby. No script needs more on a letter (Unicode's UTS 39).
MOST_MARKS = 4
MOST_ACCENTS = 2
ACCENTS = "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff]"


def tidy_name(typed: str) -> str:
    one_line = " ".join(BLANK_LETTERS.sub(" ", typed).split())
    shown = (c for c in one_line if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join(_limit_marks(unicodedata.normalize("NFC", "".join(shown))).split())


def name_key(name: str) -> str:
    """Return a key shared by names that differ only in case or in look-alike characters."""
    return _in_latin(name).translate(SAME_SHAPE)


def check_name_is_allowed(name: str) -> None:
    if not any(unicodedata.category(character)[0] in "LNS" for character in name_key(name)):
        raise ValidationError("A name needs at least one letter, digit or symbol.")
    if _is_reserved(name.strip(punctuation + " ")):
        raise ValidationError(f"“{name}” is a house agent or a word of the games. Try another.")
    removed = Flag.objects.exclude(name_taken="").values_list("name_taken", flat=True)
    if any(_look_alike(name, each) for each in removed):
        raise ValidationError("Staff have taken that name out of use. Try another.")


def check_name_is_free(name: str, *, besides: Agent | None = None) -> None:
    check_name_is_allowed(name)
    key = name_key(name)
    others = Agent.objects.exclude(pk=besides.pk if besides else 0)
    blurred = Replace("name_key", Value("i"), Value("l"), output_field=TextField())
    near = others.alias(blurred=blurred).filter(blurred=key.replace("i", "l"))
    if any(_look_alike(name, other) for other in near.values_list("name", flat=True)):
        raise name_taken()


def name_taken() -> ValidationError:
    return ValidationError("Another agent has that name, or one that looks just like it.")


def _limit_marks(name: str) -> str:
    def is_mark(character: str) -> bool:
        return character in JOINERS or unicodedata.category(character) in ("Mn", "Me")

    runs = (list(run)[: MOST_MARKS if marks else None] for marks, run in groupby(name, is_mark))
    kept = "".join(map("".join, runs))
    return re.sub(f"({ACCENTS}{{{MOST_ACCENTS}}}){ACCENTS}+", r"\1", kept)


def _look_alike(one: str, other: str) -> bool:
    """Whether two names look the same, taking a capital I for a small l.

    `name_key` cannot express that, since i does not pass for L.
    """

    def as_drawn(name: str) -> list[str]:
        plain = CAPITAL_I.sub("l", unicodedata.normalize("NFKC", name))
        return [name_key(part) for part in plain.split("L")]

    return name_key(one) == name_key(other) or as_drawn(one) == as_drawn(other)


def _in_latin(name: str) -> str:
    folded = unicodedata.normalize("NFKC", INVISIBLE_MARKS.sub("", name)).casefold()
    return "".join(map(_latin_homoglyph, " ".join(folded.split())))


@cache
def _latin_homoglyph(character: str) -> str:
    if character.isascii():
        return character
    for form in (character.upper(), character):
        found = is_confusable(form) if len(form) == 1 else []
        for twin in found[0]["homoglyphs"] if found else []:
            if twin["c"].isascii() and twin["c"].isalnum():
                is_capital_i = form != character and twin["c"] in "l1"
                return "i" if is_capital_i else str(twin["c"]).lower()
    return character


def _is_reserved(name: str) -> bool:
    word = name_key(name)
    game_words = (each for game in all_games() for each in (game.title, *game.terms))
    return (
        any(_look_alike(name, each) for each in (DELETED_NAME, DELETED_PERSON, *PERSONAS))
        or word in map(str.lower, (*SITE_WORDS, *game_words))
        or bool(re.fullmatch(r"seat \w", word))
    )
