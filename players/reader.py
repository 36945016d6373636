"""Finds the tactics in a playbook. See docs/developers/reader.md."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from players.reading.fixed_wordings import recognise
from players.reading.grammar import Grammar
from players.reading.sentences import Sentence, sentences_of
from players.reading.tagger import DRAWS, tag
from referee.bots.conditions import Condition
from referee.bots.tactics import Tactic, Tactics, by_identity
from referee.game import Game

LEAST_CONFIDENCE = 0.8
MOST_CHARACTERS = 400
# Real playbooks have under 100. This bounds the time that one of scraps can take.
MOST_SENTENCES = 200
QUESTION = re.compile(r"\?[\"'”’)\s]*$")
# "Offer under 4? Walk." is a condition and its order.
SUPPOSITION = re.compile(r"(?i)(?!(?:wh(?:o|at|en|y|ich)|how|should|[cw]ould|can|maybe)\b).*\?")
CONTINUATION = re.compile(r"(?i)(?:and )?(?:then|otherwise|or else|else|after that|if not|if so)\b")


@dataclass(frozen=True, slots=True)
class ReadSentence:
    text: str
    line: int
    tactics: tuple[Tactic, ...] = ()
    is_heading: bool = False
    """It is a heading, a bold lead or a remark such as "Old plan: ...", and so is no rule."""
    last_line: int = 0
    """The line under which a wording for it may be written, with the same list marker."""
    order: str = ""
    """What to give `nearest_tactics`: under "Don't:", "Walk away" is "Never walk away".

    It is empty where no wording may be offered.
    """


@dataclass(frozen=True, slots=True)
class Reading:
    tactics: Tactics
    """Where two sentences state the same tactic, the later one holds."""
    sentences: tuple[ReadSentence, ...]


@lru_cache(maxsize=1024)
def read_playbook(game: Game, playbook: str) -> Reading:
    if not game.has_tactics:
        return Reading({}, tuple(ReadSentence(s.text, s.line) for s in sentences_of(playbook)))
    sentences = tuple(_read(game, list(sentences_of(playbook))))
    tactics = by_identity(tactic for sentence in sentences for tactic in sentence.tactics)
    return Reading(tactics, sentences)


@lru_cache(maxsize=1024)
def read_fixed_wordings(game: Game, playbook: str) -> Tactics:
    """Read a playbook by the fixed wordings alone, as before there was a learned reader."""
    return by_identity(filter(None, (recognise(game, s.text) for s in sentences_of(playbook))))


def _read(game: Game, sentences: Sequence[Sentence]) -> Iterator[ReadSentence]:
    grammar = Grammar(game.vocabulary)
    heading: tuple[Condition, ...] | None = ()
    last: ReadSentence | None = None
    for sentence, following in zip_longest(sentences[:MOST_SENTENCES], sentences[1:MOST_SENTENCES]):
        if last and not last.is_heading and sentence.line > last.line + 1:
            heading = ()
        if QUESTION.search(sentence.text):
            tactics = []
        elif tactic := recognise(game, sentence.text):
            tactics = [tactic]
        else:
            # Under a heading that cannot be read, an order would be followed without its condition.
            tactics = [] if heading is None else _learned(grammar, sentence, last, heading)
        is_heading = False
        if not tactics and sentence.is_alone and following and _may_be_read(sentence.text):
            ((spans, _),) = tag(game.vocabulary.family, sentence.text).labellings.most_common(1)
            conditions = grammar.heading(spans)
            if is_heading := _is_a_heading(sentence, following, has_conditions=bool(conditions)):
                heading = conditions
        yield (last := _as_read(sentence, tactics, is_heading))
    for sentence in sentences[MOST_SENTENCES:]:
        tactic = None if QUESTION.search(sentence.text) else recognise(game, sentence.text)
        yield ReadSentence(sentence.text, sentence.line, (tactic,) if tactic else ())


def _as_read(sentence: Sentence, tactics: list[Tactic], is_heading: bool) -> ReadSentence:
    text, line = sentence.text, sentence.line
    return ReadSentence(text, line, tuple(tactics), is_heading, line, "" if is_heading else text)


def _may_be_read(text: str) -> bool:
    return len(text) <= MOST_CHARACTERS and bool(re.search("[a-zA-Z]{3}", text))


def _learned(
    grammar: Grammar, sentence: Sentence, last: ReadSentence | None, heading: Sequence[Condition]
) -> list[Tactic]:
    text, known = sentence.text, set()
    if not _may_be_read(text):
        return []
    if last and not last.is_heading and CONTINUATION.match(text):
        text = f"{last.text.rstrip('.!;?')}, {text}"
        known = {
            tactic.meaning for tactic in _agreed_tactics(grammar, last.text, last.text, heading)
        }
    elif last and last.line == sentence.line and SUPPOSITION.fullmatch(last.text):
        text = f"If {last.text.rstrip('?')}, {text}"
    found = _agreed_tactics(grammar, text, sentence.text, heading)
    return [tactic for tactic in found if tactic.meaning not in known]


def _agreed_tactics(
    grammar: Grammar, text: str, sentence: str, heading: Sequence[Condition]
) -> list[Tactic]:
    """Return the tactics on which most of the tagger's labellings agree, or none if too few do."""
    votes: Counter[tuple[Tactic, ...]] = Counter()
    for spans, count in tag(grammar.vocabulary.family, text).labellings.most_common():
        votes[tuple(grammar.tactics(spans, sentence, heading))] += count
    ((tactics, count),) = votes.most_common(1)
    return list(tactics) if count >= LEAST_CONFIDENCE * DRAWS else []


def _is_a_heading(sentence: Sentence, following: Sentence, *, has_conditions: bool) -> bool:
    """Return whether a line is a heading, and not just a short rule with no full stop."""
    text = sentence.text.rstrip("*_ ")
    is_short = len(text.split()) <= 6 and text[-1:].isalnum() and not sentence.is_item
    return text.endswith(":") or (is_short and (following.is_item or has_conditions))
