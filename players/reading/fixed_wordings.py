"""The fixed wordings, which keep their meaning however the reader is trained."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from referee.bots.conditions import Condition, combined
from referee.bots.tactics import Tactic
from referee.bots.vocabulary import NAMED
from referee.game import Game

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SPELLED_OUT = {word: str(number) for number, word in enumerate(NUMBERS)} | {
    "dont": "do not",
    "im": "i am",
    "youre": "you are",
    "thats": "that is",
}
# Dropping the punctuation from these would leave a different number: -3, .5, 6².
NOT_A_COUNT = re.compile(r"[-−–.,]\d|(?!100\s*(?:%|per ?cent))\d{3}|[²³¹]")
LABEL = re.compile(r"^(?:opening|middle|closing|important|remember|rule(?: \d+)?|please|always) ")


def recognise(game: Game, sentence: str) -> Tactic | None:
    if NOT_A_COUNT.search(sentence):
        return None
    plain = _plain(sentence)
    for wording in game.fixed_wordings:
        if found := re.fullmatch(wording.pattern, plain) or re.fullmatch(
            wording.pattern, LABEL.sub("", plain)
        ):
            if name := found.groupdict().get(NAMED):
                meaning = wording.meaning.format(text=name)
                return Tactic(wording.key, 0, meaning, sentence, NAMED, name)
            number = wording.number + sum(int(group) for group in found.groups() if group)
            return Tactic(wording.key, number, wording.meaning.format(n=number), sentence)
    return None


def limited(game: Game, tactic: Tactic, heading: Sequence[Condition]) -> tuple[Tactic, ...]:
    """Return a fixed wording's tactic under a heading's conditions, or none if they exclude it."""
    vocabulary = game.vocabulary
    restated = vocabulary.restate(tactic)
    when = combined([*restated.when, *heading])
    if when is None or when == restated.when:
        return () if when is None else (tactic,)
    restated = vocabulary.restate(replace(restated, when=when))
    return (replace(restated, meaning=vocabulary.meaning_of(restated)),)


def _plain(sentence: str) -> str:
    text = re.sub("['’\u00ad\u200b]", "", unicodedata.normalize("NFKC", sentence).casefold())
    text = re.sub(r"(?<=\d)\s*(?:%|per ?cent)", " percent ", text)
    return " ".join(SPELLED_OUT.get(word, word) for word in re.findall(r"[^\W_]+", text))
