"""How the bots understand each sentence of a playbook, for the editor and `manage.py read`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from playbooks.models import Version
from playbooks.wordings import stands_below
from players.reader import MOST_SENTENCES, ReadSentence, read_playbook
from players.reading.headings import Mood, conditions_in, mood_of
from players.reading.orders import limits_in, tactics_in
from players.reading.saved import saved_tactics
from players.reading.sentences import sentences_of
from players.reading.suggestions import nearest_tactics
from referee.bots.contradictions import Overruling, overrulings
from referee.bots.tactics import Extent, Tactic
from referee.game import Game
from referee.phrases import counted, listed

MOST_NAMED = 5
Rivals: TypeAlias = dict[Tactic, list[tuple[str, str]]]
"""For each tactic, when it meets another line, and that line's text."""


@dataclass(frozen=True)
class Line:
    sentence: ReadSentence
    is_followed: bool
    """The bots read a tactic in it that is not always overruled."""
    gives_way: list[str]
    overrules: list[str]
    """Each of these is a sentence that names other lines, and says when."""
    nearest: list[str]
    """Wordings to offer, if it is unread."""
    is_reworded: bool
    """It is unread, and a wording that was offered for it stands below it."""
    set_aside_by: str
    """A heading such as "Old plan", under which nothing is followed."""
    limited_by: str
    """A heading such as "As the Mole", if it adds a condition that the line does not state."""
    advice: str

    @property
    def is_heading(self) -> bool:
        return self.sentence.is_heading and not self.set_aside_by

    @property
    def is_rule(self) -> bool:
        """Whether it counts as one of the coach's lines. A rewording counts in its line's place."""
        return not (self.is_heading or self.is_reworded)

    @property
    def needs_picker(self) -> bool:
        return self.is_rule and not (self.reading or self.nearest or self.set_aside_by)

    @property
    def reading(self) -> list[str]:
        return [tactic.meaning for tactic in self.sentence.tactics]

    @property
    def notes(self) -> list[str]:
        """What is said of it, after its reading and before the wordings that are offered."""
        if self.set_aside_by:
            return [f"Not followed while it is under “{self.set_aside_by}”."]
        if self.sentence.tactics or self.is_heading:
            limit = [f"Limited by the heading “{self.limited_by}”."] if self.limited_by else []
            return [*limit, *self.gives_way, *self.overrules]
        if self.is_reworded:
            return ["Reworded below."]
        if self.nearest:
            return ["Did you mean…?"]
        return [f"Only a model can follow this. {self.advice}".strip()]


@dataclass(frozen=True)
class PlaybookReading:
    lines: list[Line]

    @property
    def summary(self) -> str:
        rules = [line for line in self.lines if line.is_rule]
        if not rules:
            return "The bots have no lines to follow yet"
        places = [(line.sentence.line, line.sentence.last_line) for line in rules]
        is_one_a_line = len({first for first, last in places if first == last}) == len(rules)
        total = counted(len(rules), "line" if is_one_a_line else "sentence")
        return f"The bots follow {sum(line.is_followed for line in rules)} of your {total}"


def read_together(game: Game, playbooks: Mapping[str, str]) -> dict[str, PlaybookReading]:
    """Read playbooks that play together. They come in order, with the general one first."""
    every = [each for text in playbooks.values() for each in read_playbook(game, text).sentences]
    cases = overrulings(game.vocabulary, [tactic for each in every for tactic in each.tactics])
    silenced = {case.loser for case in cases if case.is_always}
    followed = {t for each in every if not silenced.issuperset(each.tactics) for t in each.tactics}
    lost: Rivals = defaultdict(list)
    won: Rivals = defaultdict(list)
    for case in cases:
        if case.winner.sentence != case.loser.sentence:
            when = _when(game, case, is_in_part=case.loser in followed)
            lost[case.loser].append((when, case.winner.sentence))
            won[case.winner].append((when, case.loser.sentence))
    return {
        name: PlaybookReading(list(_lines(game, text, followed, lost, won)))
        for name, text in playbooks.items()
    }


def _when(game: Game, case: Overruling, *, is_in_part: bool) -> str:
    """Return the words for when a line gives way, or "" if all of it always does."""
    phrases = game.vocabulary.phrases_of(case.when)
    phrases += ["when both cannot be met"] * (case.extent is Extent.PARTLY)
    return ", ".join(phrases) or "in part" * is_in_part


def _lines(
    game: Game, playbook: str, followed: set[Tactic], lost: Rivals, won: Rivals
) -> Iterator[Line]:
    sentences = read_playbook(game, playbook).sentences
    headings = {s.start: s.headings for s in sentences_of(playbook) if not s.is_heading}
    for number, sentence in enumerate(sentences):
        own, above = sentence.tactics, headings.get(sentence.place[0], ())
        asides = (each for each in above if sentence.is_heading and mood_of(each) == Mood.ASIDE)
        is_unread = not own and sentence.order and number < MOST_SENTENCES
        nearest = nearest_tactics(game, sentence.order) if is_unread else []
        is_reworded = any(stands_below(game, each, sentence, sentences) for each in nearest)
        yield Line(
            sentence,
            is_followed=not followed.isdisjoint(own),
            gives_way=list(_notes("gives way to", [each for t in own for each in lost[t]])),
            overrules=list(_notes("overrules", [each for t in own for each in won[t]])),
            nearest=[] if is_reworded else nearest,
            is_reworded=is_reworded,
            set_aside_by=next(asides, sentence.blocked_by).rstrip(":"),
            limited_by=_limiting_heading(game, sentence, above).rstrip(":"),
            advice=game.vocabulary.advice(sentence.text),
        )


def _limiting_heading(game: Game, sentence: ReadSentence, headings: Sequence[str]) -> str:
    if not sentence.tactics:
        return ""
    limiting = [each for each in headings if limits_in(game, conditions_in(each))]
    meanings = [tactic.meaning for tactic in sentence.tactics]
    if not limiting or meanings == [tactic.meaning for tactic in tactics_in(game, sentence.text)]:
        return ""
    return limiting[-1]


def _notes(verb: str, cases: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Yield a sentence for each set of other lines, which names them and says when."""
    whens: dict[str, list[str]] = defaultdict(list)
    for when in dict(cases):
        others = dict.fromkeys(other for each, other in cases if each == when)
        named = [f"“{other.rstrip('.;')}”" for other in others][:MOST_NAMED]
        lines = listed(named + [f"{len(others) - MOST_NAMED} more"] * (len(others) > MOST_NAMED))
        if when:
            whens[lines].append(when)
        else:
            yield f"Always {verb} {lines}."
    for lines, own in whens.items():
        yield f"{verb.capitalize()} {lines} {listed(own)}."


def is_read_differently(version: Version, game: Game) -> bool:
    """Whether today's reader would give it another meaning than the one that it was saved with."""
    saved = saved_tactics(game, version.body, version.reading_for(game.key))
    return saved != read_playbook(game, version.body).tactics
