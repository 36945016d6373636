"""Finds the sentences of a playbook that a script can follow."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from referee.game import Game
from referee.habits import Habit, Habits

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SPELLED_OUT = {word: str(number) for number, word in enumerate(NUMBERS)} | {
    "dont": "do not",
    "im": "i am",
    "youre": "you are",
    "thats": "that is",
}
# An exception stays with the rule before it, so that the rule is not followed without it.
SENTENCE_BREAK = re.compile(
    r"(?:(?<=[.!?;])|(?<=[.!?][\"'”’]))\s++(?!(?i:unless|except|but)\b)|[\r\n\v\f\u2028\u2029]+"
)
# Word pastes its second-level bullet as the letter o and a tab.
LIST_MARKER = re.compile(r"^(?:[^\w\"“‘']|\d+[.)](?!\d)|(?:[a-zA-Z]|[ivx]+)[.)](?:\s|$)|o\t)+")
# Dropping the punctuation from these would leave a different number: -3, .5, 60%, 6².
NOT_A_COUNT = re.compile(r"[-−–.,]\d|\d\s*%|\d{3}|[²³¹]")
LABEL = re.compile(r"^(?:opening|middle|closing|important|remember|rule(?: \d+)?|please|always) ")


@dataclass(frozen=True, slots=True)
class Reading:
    habits: Habits
    """Where two sentences state the same habit, the later one holds."""
    needs_model: tuple[str, ...]


@lru_cache(maxsize=1024)
def read_playbook(game: Game, playbook: str) -> Reading:
    habits, needs_model = {}, []
    for piece in SENTENCE_BREAK.split(playbook):
        sentence = LIST_MARKER.sub("", piece).strip()
        if habit := _recognise(game, sentence):
            habits[habit.key] = habit
        elif sentence:
            needs_model.append(sentence)
    return Reading(habits, tuple(needs_model))


def _recognise(game: Game, sentence: str) -> Habit | None:
    if NOT_A_COUNT.search(sentence):
        return None
    plain = _plain(sentence)
    for form in game.habit_forms:
        if found := re.fullmatch(form.pattern, plain) or re.fullmatch(
            form.pattern, LABEL.sub("", plain)
        ):
            number = form.number + sum(int(group) for group in found.groups() if group)
            return Habit(form.key, number, form.meaning.format(n=number), sentence)
    return None


def _plain(sentence: str) -> str:
    text = re.sub("['’\u00ad\u200b]", "", unicodedata.normalize("NFKC", sentence).casefold())
    return " ".join(SPELLED_OUT.get(word, word) for word in re.findall(r"[^\W_]+", text))
