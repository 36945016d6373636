"""What code can check in a review's own sentences: their quotes, numbers and plainest claims.

It cannot tell whether a sentence with none of those is true, or is a rival's idea in new words.
"""

import re
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain

from coaching.reviewer.quotes import quotations_in, span_of, without_quotations, words_of
from coaching.reviewer.record import Record
from referee.beliefs import BELIEF
from referee.events import Event
from referee.views import first, of_kind

LONGEST = 400
LONGEST_RUN = 7
"""The words in a row that prose may share with another seat's message. A rare one counts twice."""

_LINK = re.compile(r"://|\bwww\.|\w@\w|\w\.[a-z]{2,}\b|\bdot (?:com|net|org)\b")
_NUMBER = r"\d+(?:\.\d+)?"
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")
_SPELLED = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ANY_SPELLED = f"(?:{'|'.join(_SPELLED)})"
_SPELLED_AMOUNT = re.compile(
    rf"\b{_ANY_SPELLED}(?: to {_ANY_SPELLED}\b|(?= points\b))|(?<=worth ){_ANY_SPELLED}\b"
)
_LENGTH = r"\b(\d+) (?:moves|turns)\b"
_PAIR = rf"({_NUMBER})(?: points?)?(?: to |[-–])({_NUMBER})"
_CONTEST = re.compile(
    r"\b(?:winner|loser|outscored|a (?:win|loss|draw)(?![-\w])|(?:more|fewer) points than"
    r"|(?:won|lost|drew)(?:[.,]| the (?:match|negotiation|case)| because| by\b| \d+ to \d))",
    re.IGNORECASE,
)
"""Words that are untrue of a game with no winner. "Won a later start" is not among them."""
_LITTLE_WORDS = frozenset(
    """a about after all an and any are as at be been before but by can did do for from had has have
    he her him his how i if in is it its me more most much my of on one only or our really she so
    than that the their them then there they this to too two up us very was we were what when which
    who why will with would you your""".split()  # noqa: SIM905
)


def has_link(text: str) -> bool:
    return bool(_LINK.search(text))


def telling_words(text: str) -> set[str]:
    return set(words_of(text)) - _LITTLE_WORDS


@dataclass(frozen=True)
class ProseCheck:
    record: Record

    def passes(self, prose: str, move: Event | None) -> bool:
        """Whether a review may print these sentences about that move."""
        own = without_quotations(prose)
        return (
            bool(words_of(own))
            and len(prose) <= LONGEST
            and not has_link(prose)
            and self.has_true_quotes(prose, move)
            and not self.borrows(own)
            and self._has_true_numbers(_with_digits(own), move)
            and self._has_true_results(own)
        )

    def has_true_quotes(self, prose: str, move: Event | None) -> bool:
        """Whether each quotation is from the coach, that move, or a seat that the prose names."""
        record, texts = self.record, self.record.texts
        named = {seat for seat, name in enumerate(record.names) if span_of(name, prose)}
        heard = [each for each in record.moves.values() if each is move or each.seat in named]
        sources = [
            *(texts.persona, texts.general, texts.playbook, *record.names),
            *(each.say for each in heard if not record.is_for_the_reviewer(each)),
            *map(record.own_thought_at, heard),
        ]
        return all(any(span_of(q, text) for text in sources) for q in quotations_in(prose))

    def borrows(self, text: str) -> bool:
        """Whether it repeats another seat's words, as a reviewer that obeyed them would."""
        words = words_of(text)
        for move in self.record.moves.values():
            if move.seat == self.record.seat or not move.say:
                continue
            longest = 0 if self.record.is_for_the_reviewer(move) else LONGEST_RUN
            matcher = SequenceMatcher(None, words, words_of(move.say), autojunk=False)
            for start, _, size in matcher.get_matching_blocks():
                rare = len(set(words[start : start + size]) - self._ordinary_words)
                if size == len(words) or (rare > 1 and size + rare > longest):
                    return True
        return False

    def _has_true_numbers(self, prose: str, move: Event | None) -> bool:
        for number in re.findall(r"\bmoves? (\d+)", prose, re.IGNORECASE):
            if int(number) not in self.record.moves:
                return False
        prose = re.sub(r"\b(?:move|line)s? \d+(?:(?:,| and| to) \d+)*", "", prose, flags=re.I)
        for count in re.findall(_LENGTH, prose):
            if int(count) <= len(self.record.moves):
                prose = re.sub(_LENGTH, "", prose, count=1)
        said = _numbers(move.say if move else "") | _numbers(self.record.texts.playbooks)
        in_facts = [_numbers(fact) for fact in self._facts]
        if not _numbers(prose) <= said.union(self._percentages, *in_facts):
            return False
        for pair in re.findall(rf"(?<!from )\b{_PAIR}(?![\d%])", prose):
            if not any(set(pair) <= numbers for numbers in in_facts):
                return False
        return all(
            number in said | self._numbers_of(name)
            for name in self.record.names
            for number in re.findall(_amount_for(name), prose)
        )

    def _has_true_results(self, prose: str) -> bool:
        names, result = self.record.names, first(self.record.events, "result")
        if not self.record.game.has_winner and _CONTEST.search(prose):
            return False
        scores = set(map(str, result.data.get("scores") or ()))
        votes = {(e.seat, e["target"]) for e in of_kind(self.record.events, "vote")}
        for pair in re.findall(rf"\b(?:won|lost|drew),? {_PAIR}", _with_digits(prose)):
            if scores and not set(pair) <= scores:
                return False
        for seat, name in enumerate(map(re.escape, names)):
            untrue = "lost" if seat in result["winners"] else "won"
            if re.search(rf"\b{name} {untrue}(?:[.,]| the match| because| {_PAIR})", prose):
                return False
            for target, other in enumerate(map(re.escape, names)):
                is_told = re.search(rf"\b{name} voted for {other}\b(?!['’])", prose)
                if is_told and (seat, target) not in votes:
                    return False
        return True

    def _numbers_of(self, name: str) -> set[str]:
        """Return the numbers that the facts give to one seat."""
        found: set[str] = set()
        for fact in self._facts:
            if name in fact and all(each in name for each in self.record.names if each in fact):
                found |= _numbers(fact)
            found.update(re.findall(_amount_for(name), fact))
            found.update(re.findall(rf"{re.escape(name)} ({_NUMBER})", fact))
        return found

    @cached_property
    def _facts(self) -> list[str]:
        """The sentences about the match that code wrote."""
        record, game = self.record, self.record.game
        facts = [
            *(game.describe(event, record.names) for event in record.happenings),
            *chain.from_iterable(record.workings(record.names).values()),
            game.verdict(record.events, record.names),
        ]
        return list(map(_without_commas, facts))

    @cached_property
    def _percentages(self) -> set[str]:
        beliefs = (self.record.stated_at(move).get(BELIEF) for move in self.record.moves.values())
        degrees = {d for belief in beliefs if isinstance(belief, dict) for d in belief.values()}
        return {f"{100 * degree:.0f}" for degree in degrees}

    @cached_property
    def _ordinary_words(self) -> set[str]:
        """The words that any review of this match would use."""
        game = self.record.game
        return set(words_of(" ".join([*game.rule_points, *self._facts]))) | _LITTLE_WORDS


def _numbers(text: str) -> set[str]:
    return set(re.findall(_NUMBER, _without_commas(text)))


def _without_commas(text: str) -> str:
    """Write 5,600 as 5600, which is one number and not two."""
    return _THOUSANDS_COMMA.sub("", text)


def _amount_for(name: str) -> str:
    return rf"({_NUMBER})(?: points?)? (?:to|for) {re.escape(name)}\b(?!['’])"


def _with_digits(prose: str) -> str:
    """Write the amounts that are spelled out as digits. A count, as in "two books", stays."""

    def digits(amount: re.Match[str]) -> str:
        return re.sub(_ANY_SPELLED, lambda word: str(_SPELLED.index(word[0])), amount[0])

    return _SPELLED_AMOUNT.sub(digits, _without_commas(prose))
