"""The tactics in one sentence, and the conditions in one heading."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from players.reading.clauses import OTHER
from players.reading.evidence import least_confidence
from players.reading.fixed_wordings import limited, recognise
from players.reading.grammar import Grammar
from players.reading.markup import Span
from players.reading.slots import QUOTED
from players.reading.tagger import DRAWS, shipped_tagger, tag
from referee.bots.conditions import Condition
from referee.bots.tactics import Tactic
from referee.game import Game

MOST_CHARACTERS = 400
QUESTION = re.compile(r"\?[\"'”’)\s]*$")
_IF = re.compile(r"(?i)\b(?:if|when(?:ever)?|unless|until)\b")
_NEXT_ORDER = re.compile(r"(?i),? (?:and|but) |, ")
# What follows one of these may be under it, or inside it.
_REACHES_ON = re.compile(r"(?i)\b(?:never|not|don['’]?t|say)\b")


def tactics_in(game: Game, text: str, heading: Sequence[Condition] = ()) -> tuple[Tactic, ...]:
    """Return a fixed wording's tactic, or else those on which the tagger's labellings agree."""
    if QUESTION.search(text):
        return ()
    if tactic := recognise(game, text):
        return limited(game, tactic, heading)
    if reword := game.vocabulary.reword:
        if listed := _listed(game, text, heading):
            return listed
        # The tagger never saw this game, so a strange word may be a limit, such as an issue's name.
        if not shipped_tagger().knows(reword(text)):
            return ()
        marked = " ".join(span.words for span in likeliest_spans(game, text))
        if _IF.search(QUOTED.sub("", text)) and not _IF.search(marked):
            return ()
    ((tactics, votes),) = votes_on(game, text, heading).most_common(1)
    least = least_confidence(game.vocabulary.family, labellings_of(game, text))
    return tactics if votes >= least * DRAWS else ()


def _listed(game: Game, text: str, heading: Sequence[Condition]) -> tuple[Tactic, ...]:
    """Return the tactics of a list of plain orders, of which the tagger may not know them all."""
    *earlier, last = parts = _NEXT_ORDER.split(text)
    if not earlier or not may_be_read(text) or not any(recognise(game, each) for each in parts):
        return ()
    read = [tactics_in(game, part) for part in parts]
    is_plain = all(own and not any(tactic.when for tactic in own) for own in read)
    if not is_plain or _REACHES_ON.search(text.removesuffix(last)):
        return ()
    found = (tactic for part in parts for tactic in tactics_in(game, part, heading))
    return tuple(replace(tactic, sentence=text) for tactic in found)


def votes_on(
    game: Game, text: str, heading: Sequence[Condition] = ()
) -> Counter[tuple[Tactic, ...]]:
    grammar = Grammar(game.vocabulary)
    votes: Counter[tuple[Tactic, ...]] = Counter()
    for spans, draws in labellings_of(game, text).most_common():
        votes[tuple(grammar.tactics(spans, text, heading))] += draws
    return votes


def labellings_of(game: Game, text: str) -> Counter[tuple[Span, ...]]:
    if not may_be_read(text):
        return Counter({(): DRAWS})
    shown = game.vocabulary.for_tagger(text)
    return tag(game.vocabulary.family, shown) if shown else Counter({(Span(OTHER, text),): DRAWS})


def may_be_read(text: str) -> bool:
    return len(text) <= MOST_CHARACTERS and bool(re.search("[a-zA-Z]{3}", text))


def likeliest_spans(game: Game, text: str) -> tuple[Span, ...]:
    return labellings_of(game, text).most_common(1)[0][0]


def likeliest_meanings(game: Game, text: str) -> set[str]:
    return {tactic.meaning for tactic in votes_on(game, text).most_common(1)[0][0]}


def limits_in(game: Game, heading: str) -> tuple[Condition, ...] | None:
    """Return the conditions that a heading sets, or None if it has some that cannot be read."""
    limits = Grammar(game.vocabulary).heading(likeliest_spans(game, heading))
    is_missed = limits == () and (
        re.match(r"(?i)(?:if|unless|only)\b", heading) or game.vocabulary.is_topic(heading)
    )
    return None if is_missed and not tactics_in(game, heading) else limits
