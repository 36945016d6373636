"""Sentences that the reader understands, to offer a coach."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise, takewhile

from players.reading.clauses import AND, JOINING, NOT, OTHER
from players.reading.evidence import evidence_for, is_idiom, weakest_evidence
from players.reading.grammar import Grammar
from players.reading.markup import Span, unmarked
from players.reading.orders import QUESTION, likeliest_spans, may_be_read, tactics_in, votes_on
from players.reading.slots import QUOTED
from players.reading.tagger import GUESSES, prepared, shipped_tagger
from players.reading.wording import wordings_of
from referee.bots.tactics import Tactic
from referee.game import Game

MOST_WORDINGS = 3
LEAST_SCORE, LEAST_SCORE_OF_A_PART = 0.02, 0.07
LEAST_EVIDENCE = 0.1
EVIDENCE_ALONE = 0.35
NEARLY_READ = 36
LEAST_RATIO = 0.25
"""The least score that a wording needs beside the best one's."""
# The tagger is too quick to call words beyond the vocabulary.
WEIGHTS = {"": 1.0, OTHER: 0.3}
CONDITION = re.compile(r"(?i)(?<!even )(?<!as )\b(?:if|when|unless|until|before)\b")
NEXT_CLAUSE = re.compile(r", (?!(?:but |only |but only )?(?:if|when|unless|until|before)\b)")
LEAD = re.compile(
    r"(?i)as (?:an? |the )?\w+,? |(?:if|when|unless|on|in|after|before|once) [^,]*,? ?"
)
PART = re.compile(r"(?i),? (?:and|but|so) |, ")
NEGATION = re.compile(
    r"(?i)\b(?:never|not?|dont|\w+n't|stop|quit|avoid|less|least|without|unless|until)\b(?: \w+)?"
)


def picker(game: Game) -> dict[str, list[str]]:
    """Return the sentences that the editor offers, by heading."""
    groups = game.vocabulary.picker.items()
    return {heading: list(map(unmarked, sentences)) for heading, sentences in groups}


@lru_cache(maxsize=1024)
def nearest_tactics(game: Game, sentence: str) -> list[str]:
    """Return wordings of what an unread sentence may mean, the likeliest first, or none."""
    if not may_be_read(sentence) or QUESTION.search(sentence):
        return []
    if wordings := _offers(game, sentence, LEAST_SCORE):
        return wordings
    parts = (_offers(game, each, LEAST_SCORE_OF_A_PART) for each in _parts(sentence))
    return list(dict.fromkeys(best for best, *_ in filter(None, parts)))[:MOST_WORDINGS]


def _opening_condition(sentence: str) -> str:
    return found[0] if (found := LEAD.match(sentence)) else ""


def _parts(sentence: str) -> list[str]:
    """Return a sentence's clauses, each after any condition that opens the sentence."""
    lead = _opening_condition(sentence)
    parts = PART.split(sentence.removeprefix(lead))
    if CONDITION.search(sentence.removeprefix(lead)) or QUOTED.search(sentence):
        return []
    # What follows a "never" may be under it.
    last = next((at for at, each in enumerate(parts) if NEGATION.search(each)), len(parts))
    return [lead + each for each in parts[: last + 1]]


def _offers(game: Game, sentence: str, least: float) -> list[str]:
    ranked = sorted(_guesses(game, sentence).items(), key=lambda each: -each[1])
    grammar = Grammar(game.vocabulary)
    wordings: list[str] = []
    offered: list[Tactic] = []
    for tactics, score in ranked[: 2 * MOST_WORDINGS]:
        if score < max(least, LEAST_RATIO * ranked[0][1]):
            break
        is_opposite = any(grammar.are_opposed(one, other) for one in tactics for other in offered)
        if not is_opposite and (wording := _wording(game, tactics)):
            wordings.append(wording)
            offered += tactics
    return wordings[:MOST_WORDINGS]


def _wording(game: Game, tactics: Sequence[Tactic]) -> str:
    """Return words that are read as just these tactics, or "" if none are found."""
    each_worded = [_sentence(game, tactic) for tactic in tactics]
    # A bare "Accept." is only what is left of a sentence that was not understood.
    return " ".join(each_worded) if all(" " in each for each in each_worded) else ""


@lru_cache(maxsize=1024)
def _sentence(game: Game, tactic: Tactic) -> str:
    # The fixed wordings take "vote for" and "suspect" as one.
    alike = [(tactic,), (replace(tactic, key="suspect"),) if tactic.key == "vote" else (tactic,)]
    wordings = dict.fromkeys(wordings_of(game.vocabulary, tactic))
    return next((each for each in wordings if _bare(game, tactics_in(game, each)) in alike), "")


def _guesses(game: Game, sentence: str) -> dict[tuple[Tactic, ...], float]:
    """Return what the tagger's runner-up labellings order, each with a score of up to 1."""
    ((likeliest, votes),) = votes_on(game, sentence).most_common(1)
    labelling = likeliest_spans(game, sentence)
    if not (sentence := game.vocabulary.for_tagger(sentence)):
        return {}
    grammar, tagger = Grammar(game.vocabulary), shipped_tagger()
    weights = {label: 1.0 for label in tagger.labels if _is_known(game, label)} | WEIGHTS
    scores: dict[tuple[Tactic, ...], float] = defaultdict(float)
    for spans, count in tagger.guess(game.vocabulary.family, sentence, weights).items():
        for kept in _repairs(game, spans):
            if tactics := grammar.tactics(kept, sentence):
                if (evidence := _plausibility(game, sentence, kept)) >= LEAST_EVIDENCE:
                    scores[_bare(game, tactics)] += count / GUESSES * evidence
                break
    # A reading that only just fell short needs less evidence.
    evidence = _plausibility(game, sentence, labelling)
    if likeliest and votes >= NEARLY_READ and evidence >= LEAST_EVIDENCE / 4:
        scores[_bare(game, likeliest)] += LEAST_SCORE_OF_A_PART
    # Where the tagger sees nothing, the examples may still know the words.
    lead = _opening_condition(sentence)
    conditions = likeliest_spans(game, lead) if lead else ()
    for label in sorted(game.vocabulary.order_labels) if bool(conditions) == bool(lead) else ():
        spans = (*conditions, Span(label, prepared(sentence.removeprefix(lead))))
        evidence = _plausibility(game, sentence, spans)
        if evidence >= EVIDENCE_ALONE and (tactics := grammar.tactics(spans, sentence)):
            scores[_bare(game, tactics)] += evidence / 4
    return scores


def _plausibility(game: Game, sentence: str, spans: Sequence[Span]) -> float:
    """Return how well the examples bear out a guess's weakest part, or 0 if it may be opposite."""
    family = game.vocabulary.family
    if not _is_faithful(family, prepared(sentence), spans):
        return 0
    # After a "not", a wrong label may give the opposite: "no voting" is not "never skip".
    negated = [after for each, after in pairwise(spans) if each.label == NOT]
    is_safe = all(
        each.label in game.vocabulary.order_labels
        and evidence_for(family, each) >= 2 * LEAST_EVIDENCE
        for each in negated
    )
    return weakest_evidence(family, spans) if is_safe else 0


def _is_faithful(family: str, sentence: str, spans: Sequence[Span]) -> bool:
    """Return whether a guess accounts for every "never", "less" and "if" about its order."""
    at = 0
    for span in spans:
        start = sentence.index(span.words, at)
        passed = sentence[at:start]
        # A negation in an earlier clause is no part of this order.
        if CONDITION.search(passed) or NEGATION.search(re.split("[,:;]", passed)[-1]):
            return False
        at = start + len(span.words)
        negations = (Span(span.label, found[0]) for found in NEGATION.finditer(span.words))
        if span.label not in JOINING and not all(is_idiom(family, each) for each in negations):
            return False
    return not CONDITION.search(NEXT_CLAUSE.split(sentence[at:])[0])


def _repairs(game: Game, spans: Sequence[Span]) -> Iterator[Sequence[Span]]:
    """Yield a labelling, and then what is left of it without the parts that spoil it."""
    yield spans
    vocabulary = game.vocabulary
    # "Pretend to want the balls": the order takes no target.
    if not any(each.label in vocabulary.aimed_orders for each in spans):
        yield [
            each
            for each in spans
            if each.label not in vocabulary.targets or each.label in vocabulary.flags
        ]
    # "Put pressure on someone": whom is left to the bot.
    if not any(each.label in vocabulary.targets for each in spans):
        yield [Span("accuse", e.words) if e.label == "suspect" else e for e in spans]
    # "Threaten to leave, and look cross": one clause is a tactic.
    places = [at for at, each in enumerate(spans) if each.label in game.vocabulary.order_labels]
    if len(places) > 1 and spans[places[0]].label != spans[places[1]].label:
        yield list(takewhile(lambda each: each.label != AND, spans[: places[1]]))


def _is_known(game: Game, label: str) -> bool:
    vocabulary = game.vocabulary
    facts = vocabulary.targets, vocabulary.flags, vocabulary.shorthands, vocabulary.formulas
    is_compared = label.rstrip("<=>.") in vocabulary.scales
    return is_compared or any(label in each for each in (JOINING, vocabulary.order_labels, *facts))


def _bare(game: Game, tactics: Iterable[Tactic]) -> tuple[Tactic, ...]:
    """Return tactics as the bot plays them, without their words."""
    played = map(game.vocabulary.restate, tactics)
    return tuple(replace(tactic, meaning="", sentence="") for tactic in played)
