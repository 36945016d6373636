"""How the bots understand each sentence of a playbook, for the editor and `manage.py read`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from playbooks.models import Version
from playbooks.wordings import stands_below
from players.reader import MOST_SENTENCES, ReadSentence, read_playbook
from players.reading.saved import saved_tactics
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

    @property
    def reading(self) -> list[str]:
        return [tactic.meaning for tactic in self.sentence.tactics]

    @property
    def notes(self) -> list[str]:
        """What is said of it, after its reading and before the wordings that are offered."""
        if self.sentence.tactics or self.sentence.is_heading:
            return [*self.gives_way, *self.overrules]
        if self.is_reworded:
            return ["Reworded below."]
        return ["Did you mean…?" if self.nearest else "Only a model can follow this."]


@dataclass(frozen=True)
class PlaybookReading:
    lines: list[Line]

    @property
    def summary(self) -> str:
        rules = [line for line in self.lines if not line.sentence.is_heading]
        if not rules:
            return "The bots have no lines to follow yet"
        places = [(line.sentence.line, line.sentence.last_line) for line in rules]
        is_one_a_line = len({first for first, last in places if first == last}) == len(rules)
        total = counted(len(rules), "line" if is_one_a_line else "sentence")
        return f"The bots follow {sum(line.is_followed for line in rules)} of your {total}"


def read_together(game: Game, playbooks: Mapping[str, str]) -> dict[str, PlaybookReading]:
    """Read playbooks that play together. They come in order, with the general one first."""
    read = {name: read_playbook(game, text).sentences for name, text in playbooks.items()}
    every = [sentence for sentences in read.values() for sentence in sentences]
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
        name: PlaybookReading(list(_lines(game, sentences, followed, lost, won)))
        for name, sentences in read.items()
    }


def _when(game: Game, case: Overruling, *, is_in_part: bool) -> str:
    """Return the words for when a line gives way, or "" if all of it always does."""
    phrases = game.vocabulary.phrases_of(case.when)
    phrases += ["when both cannot be met"] * (case.extent is Extent.PARTLY)
    return ", ".join(phrases) or "in part" * is_in_part


def _lines(
    game: Game, sentences: Sequence[ReadSentence], followed: set[Tactic], lost: Rivals, won: Rivals
) -> Iterator[Line]:
    for number, sentence in enumerate(sentences):
        own = sentence.tactics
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
        )


def _notes(verb: str, cases: Sequence[tuple[str, str]]) -> Iterator[str]:
    """Yield a sentence for each "when", which names the other lines."""
    for when in dict(cases):
        others = dict.fromkeys(other for each, other in cases if each == when)
        named = [f"“{other.rstrip('.;')}”" for other in others][:MOST_NAMED]
        lines = listed(named + [f"{len(others) - MOST_NAMED} more"] * (len(others) > MOST_NAMED))
        yield f"{verb.capitalize()} {lines} {when}." if when else f"Always {verb} {lines}."


def is_read_differently(version: Version, game: Game) -> bool:
    """Whether today's reader would give it another meaning than the one that it was saved with."""
    saved = saved_tactics(game, version.body, version.reading_for(game.key))
    return saved != read_playbook(game, version.body).tactics
