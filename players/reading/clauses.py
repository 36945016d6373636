"""A sentence's labelled spans, grouped so that each order has its own conditions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from players.reading.markup import Span
from referee.bots.vocabulary import Vocabulary

NOT, UNLESS, ONLY, AND, ELSE, OTHER = JOINING = ("not", "unless", "only", "and", "else", "other")
_OR = ("or", "nor")
_PRONOUN = re.compile(r"\b(?:him|her|them|em|back|that (?:player|person|one))\b", re.IGNORECASE)


class Unreadable(Exception):
    """Some part of the sentence is beyond the vocabulary, so none of it is followed."""


class Detail(NamedTuple):
    """A condition or a target."""

    span: Span
    is_negated: bool = False


@dataclass
class Clause:
    order: Span | None = None
    before: list[Detail] = field(default_factory=list)
    after: list[Detail] = field(default_factory=list)
    negation: str = ""
    """The word that negates the order, if any."""
    alternative: str = ""
    """The "then" or "otherwise" that opens the clause, if any."""
    is_only: bool = False

    @property
    def points_back(self) -> bool:
        """Whether the order is aimed at someone who was named earlier: "vote for them"."""
        return bool(self.order and _PRONOUN.search(self.order.words))


def clauses_of(spans: Iterable[Span], vocabulary: Vocabulary) -> list[Clause]:
    orders = vocabulary.order_labels
    clauses = [Clause()]
    negation, negate_detail = "", False
    for span in spans:
        clause = clauses[-1]
        if span.label == OTHER:
            raise Unreadable
        if span.label in (AND, ELSE):
            if clause.order or (len(clauses) > 1 and clause.before):
                clauses.append(Clause())
            # The "then" of "if this, then that" is no alternative.
            if span.label == ELSE and not clauses[-1].before:
                clauses[-1].alternative = span.words.casefold()
        elif span.label == NOT:
            negation = span.words.casefold()
        elif span.label == UNLESS:
            negate_detail = True
        elif span.label == ONLY:
            clause.is_only = True
        elif span.label not in orders:
            if negation in _OR:
                clauses.append(clause := Clause())
                negation = ""
            (clause.after if clause.order else clause.before).append(Detail(span, negate_detail))
            # The tagger may run "until they cheat" on into the "then" after it.
            if negate_detail and clause.order and span.words.casefold().endswith(" then"):
                clauses.append(Clause(alternative="then"))
            negate_detail = False
        elif clause.order and clause.order.label == span.label and not negation:
            # "Don't leave him alive" is one order, but "no voting today, just skip" is two.
            is_aimed = any(each.span.label in vocabulary.targets for each in clause.after)
            if clause.negation and not is_aimed:
                raise Unreadable
            clause.order = Span(span.label, f"{clause.order.words} {span.words}")
        else:
            if clause.order:
                clauses.append(Clause())
            clauses[-1].order, clauses[-1].negation, negation = span, negation, ""
    if negate_detail or (negation and (clauses[-1].order or clauses[-1].before)):
        raise Unreadable
    return _completed(clauses)


def _completed(clauses: list[Clause]) -> list[Clause]:
    """Fill in what English leaves out: "keep hats and books", "never betray or attack Pip"."""
    whole = clauses[:1]
    for clause in clauses[1:]:
        last = whole[-1]
        if clause.order:
            if clause.negation in _OR and not last.after:
                last.after = clause.after
            whole.append(clause)
        elif clause.before and clause.alternative:
            raise Unreadable
        elif clause.before:
            whole.append(Clause(last.order, [], clause.before, clause.negation or last.negation))
    return whole
