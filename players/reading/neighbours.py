"""The tactics that a sentence loses to those beside it."""

import re
from collections.abc import Sequence
from itertools import permutations

from players.reading.headings import CONDITION
from players.reading.orders import likeliest_meanings, likeliest_spans
from players.reading.sentences import Sentence
from players.reading.slots import numbers_in
from referee.bots.active_tactics import overrules, restated
from referee.bots.tactics import Extent, Tactic
from referee.game import Game


def left_to_lead(
    game: Game, lead: Sequence[Tactic], rule: str, tactics: Sequence[Tactic]
) -> tuple[Tactic, ...]:
    """Return the tactics of a lead, less those on which the rule that it introduces has a say."""
    vocabulary = game.vocabulary

    def are_rivals(one: Tactic, other: Tactic) -> bool:
        if (one.key, one.aim) == (other.key, other.aim) and not one.number:
            return not one.when or one.when == other.when
        pairs = permutations((one, other))
        extents = (overrules(vocabulary, *pair, is_stronger=True) for pair in pairs)
        return one.identity == other.identity or (
            one.when == other.when and Extent.WHOLLY in extents
        )

    def gives_way(own: Tactic) -> bool:
        # A vague lead gives way to a number, even one that is not understood.
        if not tactics and own.number and re.search(r"\d", rule):
            return not numbers_in(own.sentence)
        return any(are_rivals(restated(vocabulary, own), restated(vocabulary, t)) for t in tactics)

    return tuple(each for each in lead if not gives_way(each))


def may_be_one(above: Sentence, below: Sentence) -> bool:
    """Return whether two sentences may be one, wrapped or with its condition as an inner item."""
    is_inner = above.text in below.headings and not above.is_heading
    return below.may_continue or (is_inner and bool(CONDITION.match(below.text)))


def is_altered(game: Game, text: str, unread: str, joined: str) -> bool:
    """Return whether a sentence would mean something else, if an unread one were a part of it."""
    is_a_bare_condition = CONDITION.match(unread) and "," not in unread and unread.count(" ") < 5
    if is_a_bare_condition or not likeliest_spans(game, joined):
        return True
    is_a_detail = likeliest_spans(game, unread) or CONDITION.match(unread)
    return bool(is_a_detail and likeliest_meanings(game, text) - likeliest_meanings(game, joined))
