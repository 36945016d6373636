"""Finds the tactics in a playbook. See docs/developers/reader.md."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from players.reading.fixed_wordings import recognise
from players.reading.headings import (
    ALLOWS,
    COMMAND,
    CONDITION,
    Mood,
    conditions_in,
    is_a_maxim,
    mood_of,
)
from players.reading.negation import OWN_NEGATION, forbidden, tactics_forbidding
from players.reading.neighbours import is_altered, left_to_lead, may_be_one
from players.reading.orders import likeliest_spans, limits_in, tactics_in
from players.reading.paragraphs import UNFINISHED
from players.reading.sentences import OPEN_ORDER, Kind, Sentence, sentences_of
from referee.bots.conditions import Condition, combined
from referee.bots.tactics import Tactic, Tactics, by_identity
from referee.game import Game

# Real playbooks have under 100. This bounds the time that one of scraps can take.
MOST_SENTENCES = 200
# "Offer under 4? Walk." is a condition and its order.
SUPPOSITION = re.compile(r"(?i)(?!(?:wh(?:o|at|en|y|ich)|how|should|[cw]ould|can|maybe)\b).*\?")
WHEN_TO = re.compile(r"(?i)when to ([\w ]+):?|([\w ]+) (?:if|when):")
CONTINUATION = re.compile(r"(?i)(?:and )?(?:then|otherwise|or else|else|after that|if not|if so)\b")


@dataclass(frozen=True, slots=True)
class ReadSentence:
    text: str
    line: int
    last_line: int
    """The line under which a wording for it may be written, with the same list marker."""
    place: tuple[int, int]
    tactics: tuple[Tactic, ...] = ()
    is_heading: bool = False
    """It is a heading, a bold lead or a remark such as "Old plan: ...", and so is no rule."""
    order: str = ""
    """What to give `nearest_tactics`: under "Don't:", "Walk away" is "Never walk away".

    It is empty where no wording may be offered.
    """
    blocked_by: str = ""
    """A heading that may name an issue, without which the sentence would be followed."""


@dataclass(frozen=True, slots=True)
class Reading:
    tactics: Tactics
    """Where two sentences state the same tactic, the later one holds."""
    sentences: tuple[ReadSentence, ...]


@lru_cache(maxsize=1024)
def read_playbook(game: Game, playbook: str) -> Reading:
    if not game.has_tactics:
        return Reading({}, tuple(map(_unread, sentences_of(playbook))))
    asked = count()

    def kind_of(text: str) -> Kind:
        if next(asked) >= 2 * MOST_SENTENCES:
            return "condition"
        if tactics_in(game, text):
            return "rule"
        limits = limits_in(game, conditions_in(text))
        # Where any strange word may be a limit, "get a good salary" would pass for a heading.
        is_order = limits is None and game.vocabulary.reword and COMMAND.match(text)
        return "" if limits == () or is_order or OWN_NEGATION.match(text) else "condition"

    sentences = sentences_of(playbook, kind_of)
    first, later = sentences[:MOST_SENTENCES], sentences[MOST_SENTENCES:]
    read = (*_settled(game, first, list(_read(game, first))), *(_fixed(game, s) for s in later))
    return Reading(by_identity(tactic for each in read for tactic in each.tactics), read)


def _unread(sentence: Sentence) -> ReadSentence:
    place = sentence.start, sentence.end
    return ReadSentence(sentence.text, sentence.line, sentence.last_line, place)


def _fixed(game: Game, sentence: Sentence) -> ReadSentence:
    is_alone = not (sentence.headings or sentence.mark or sentence.may_continue)
    is_fixed = is_alone and recognise(game, sentence.text)
    return replace(_unread(sentence), tactics=tactics_in(game, sentence.text) if is_fixed else ())


def _read(game: Game, sentences: Sequence[Sentence]) -> Iterator[ReadSentence]:
    title = _title(game, sentences)
    last: ReadSentence | None = None
    for sentence in sentences:
        headings = [each for each in sentence.headings if each != title]
        yield (last := _read_one(game, sentence, headings, last))


def _read_one(
    game: Game, sentence: Sentence, headings: list[str], last: ReadSentence | None
) -> ReadSentence:
    text, read = sentence.text, _unread(sentence)
    is_maxim = is_a_maxim(sentence.lead) and not re.match(r"\w+ing\b", sentence.rest)
    if is_inline := bool(sentence.rest and _mood(game, sentence.lead) and not is_maxim):
        text, headings = sentence.rest, [*headings, sentence.lead]
    moods = [_mood(game, each) for each in headings]
    mood, when = max([sentence.mark, *moods]), _conditions(game, headings)
    is_unfinished = sentence.is_heading and (text[-1] == ":" or UNFINISHED.search(text[-40:]))
    if mood == Mood.ASIDE or is_unfinished:
        return replace(read, is_heading=True)
    # Under the column "Ask for", the cell "8 points" is the end of an order.
    if sentence.label and not mood and OPEN_ORDER.fullmatch(headings[-1]):
        text = f"{headings[-1]} {text}"
    # Under a heading that cannot be read, an order would be followed without its condition.
    if when is None:
        topics = filter(game.vocabulary.is_topic, headings)
        unread = (each for each in topics if _conditions(game, [each]) is None)
        blocked_by = next(unread, "") if not mood and tactics_in(game, text) else ""
        return replace(read, order="" if mood or blocked_by else text, blocked_by=blocked_by)
    if not mood or OWN_NEGATION.match(text):
        # "❌ Never concede" may be a rule, or an example of a bad one.
        if text[0] in "nN" and (mood == Mood.DOUBTFUL or sentence.mark):
            return replace(read, order=text)
        tactics = _ordered(game, sentence, text, when, last)
        order = text if tactics or is_inline else _without_title(game, sentence, text)
        # Under "When to walk away", a line with no order of its own is the condition.
        if headings and (begun := WHEN_TO.fullmatch(headings[-1])) and not tactics:
            order = f"{begun[1] or begun[2]} {'' if CONDITION.match(text) else 'if '}{text}"
    else:
        is_direct = (sentence.mark or moods[-1]) and (is_inline or sentence.is_listed)
        # "Do" over "Don't" is a table, pasted a cell to a line.
        if mood == Mood.DOUBTFUL or not is_direct or any(map(ALLOWS.fullmatch, headings)):
            return read
        parts = forbidden(text, is_list=is_inline)
        order = f"Never {parts[0]}." if len(parts) == 1 else ""
        tactics = [each for part in parts for each in tactics_forbidding(game, part, when)]
    own = tuple(replace(tactic, sentence=sentence.text) for tactic in tactics)
    return replace(read, tactics=own, order=order)


def _without_title(game: Game, sentence: Sentence, text: str) -> str:
    """Return the words to guess from: "Tip:" adds nothing, and "Blend in:" is an order too."""
    if not sentence.rest or _conditions(game, [sentence.lead]) != ():
        return text
    if sentence.is_bold and tactics_in(game, sentence.lead):
        return f"{sentence.lead.rstrip(':.')}, {sentence.rest}"
    return text if likeliest_spans(game, sentence.lead) else sentence.rest


def _ordered(
    game: Game, sentence: Sentence, text: str, when: Sequence[Condition], last: ReadSentence | None
) -> Sequence[Tactic]:
    """Return the tactics of an order, which may finish the sentence before, or have a lead."""
    if last and not last.is_heading and CONTINUATION.match(text):
        if last.order != last.text:
            return ()
        known = {tactic.meaning for tactic in tactics_in(game, last.text, when)}
        both = tactics_in(game, f"{last.text.rstrip('.!;?')}, {text}", when)
        return [tactic for tactic in both if tactic.meaning not in known]
    if last and last.last_line == sentence.last_line and SUPPOSITION.fullmatch(last.text):
        supposed = f"If {last.text.rstrip('?')}, {text}"
        if likeliest_spans(game, last.text.rstrip("?")) or not recognise(game, text):
            return tactics_in(game, supposed, when)
    whole = tactics_in(game, text, when)
    if sentence.rest in ("", text) or (limits := _conditions(game, [sentence.lead])) is None:
        return whole
    # "Floor: 6" is one order, and in "Blend in: vote with the rest" the lead only names one.
    is_named = not limits and (sentence.is_bold or is_a_maxim(sentence.lead))
    is_a_label = (
        not any(tactic.when for tactic in whole)
        if limits
        else not whole and not likeliest_spans(game, sentence.lead)
    )
    if (is_named or is_a_label) and (own := tactics_in(game, sentence.rest, (*when, *limits))):
        return *left_to_lead(game, tactics_in(game, sentence.lead, when), sentence.rest, own), *own
    return whole


def _settled(
    game: Game, sentences: Sequence[Sentence], read: Sequence[ReadSentence]
) -> Iterator[ReadSentence]:
    """Take back the tactics that a sentence's neighbours put in doubt."""
    for at, (sentence, own) in enumerate(zip(sentences, read, strict=True)):
        tactics = own.tactics
        is_lead = sentence.is_heading or (sentence.is_bold and not sentence.rest)
        if is_lead := is_lead and any(
            s.line <= own.last_line or sentence.is_heading for s in read[at + 1 : at + 2]
        ):
            tactics = left_to_lead(game, tactics, read[at + 1].text, read[at + 1].tactics)
        for other in (at - 1, at + 1):
            if (
                tactics
                and 0 <= other < len(read)
                and not (
                    read[other].tactics or read[other].is_heading or sentences[other].is_heading
                )
            ):
                above, below = sentences[min(at, other)], sentences[max(at, other)]
                joined = f"{above.text.rstrip('.')} {below.text}"
                if may_be_one(above, below) and is_altered(
                    game, own.text, read[other].text, joined
                ):
                    tactics = ()
        if own.is_heading or ((is_lead or sentence.is_heading) and not tactics):
            yield replace(own, tactics=(), is_heading=True, order="")
        elif own.order and not tactics and limits_in(game, conditions_in(sentence.label)):
            yield replace(own, tactics=(), order=f"{sentence.label.rstrip(':')}: {own.order}")
        else:
            yield replace(own, tactics=tactics)


def _title(game: Game, sentences: Sequence[Sentence]) -> str:
    """Return a title such as "Mole playbook", which names the game and not the role."""
    text = sentences[0].text if sentences and not sentences[0].headings else ""
    if game.title.casefold() not in text.casefold() or CONDITION.match(text) or mood_of(text):
        return ""
    is_over_all = text in sentences[-1].headings and not text.endswith(":")
    return text if is_over_all or "playbook" in text.casefold() else ""


def _mood(game: Game, heading: str) -> Mood:
    """A heading such as "Never walk away" is a rule, and its "never" is its own."""
    mood = mood_of(heading)
    may_be_a_rule = mood == Mood.DOUBTFUL and heading[0].isalpha() and heading[-1] != ":"
    return Mood.ORDER if may_be_a_rule and tactics_in(game, heading) else mood


def _conditions(game: Game, headings: Sequence[str]) -> tuple[Condition, ...] | None:
    """Return the conditions that the headings set, or None if any cannot be read."""
    limits = [limits_in(game, conditions_in(each)) for each in headings]
    return None if None in limits else combined(each for own in limits for each in own or ())
