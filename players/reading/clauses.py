"""A sentence's labelled spans, grouped so that each order has its own conditions."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from players.reading.markup import Span
from referee.vocabulary import Vocabulary

NOT, UNLESS, ONLY, AND, ELSE, OTHER = JOINING = ("not", "unless", "only", "and", "else", "other")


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
    is_negated: bool = False
    is_only: bool = False
    is_else: bool = False


def clauses_of(spans: Iterable[Span], vocabulary: Vocabulary) -> list[Clause]:
    orders = {*vocabulary.orders, *vocabulary.aimed_orders, *vocabulary.presets}
    clauses = [Clause()]
    negate_order = negate_detail = False
    for span in spans:
        clause = clauses[-1]
        if span.label == OTHER:
            raise Unreadable
        if span.label in (AND, ELSE):
            if clause.order or (len(clauses) > 1 and clause.before):
                clauses.append(Clause())
            # The "then" of "if this, then that" is no alternative.
            clauses[-1].is_else |= span.label == ELSE and not clauses[-1].before
        elif span.label == NOT:
            negate_order = True
        elif span.label == UNLESS:
            negate_detail = True
        elif span.label == ONLY:
            clause.is_only = True
        elif span.label not in orders:
            (clause.after if clause.order else clause.before).append(Detail(span, negate_detail))
            negate_detail = False
        elif clause.order and clause.order.label == span.label and not negate_order:
            clause.order = Span(span.label, f"{clause.order.words} {span.words}")
        else:
            if clause.order:
                clauses.append(Clause())
            clauses[-1].order, clauses[-1].is_negated, negate_order = span, negate_order, False
    if negate_detail or (negate_order and (clauses[-1].order or clauses[-1].before)):
        raise Unreadable
    return _with_orders(clauses)


def _with_orders(clauses: list[Clause]) -> list[Clause]:
    """In "keep the hats and the books", the second clause repeats the order of the first."""
    whole = clauses[:1]
    for clause in clauses[1:]:
        if clause.order:
            whole.append(clause)
        elif clause.before and clause.is_else:
            raise Unreadable
        elif clause.before:
            last = whole[-1]
            whole.append(Clause(last.order, [], clause.before, last.is_negated))
    return whole
