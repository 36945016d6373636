"""The orders that a game's bot carries out, at whom, and when. See docs/developers/reader.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from referee.bots.conditions import TIME, UNLIMITED, Condition, Facts
from referee.bots.tactics import Extent, Tactic
from referee.phrases import counted, listed

SAY, NAMED = "say", "named"


@dataclass(frozen=True, slots=True)
class Order:
    meaning: str
    """What the bot does. It may hold `{n}`, `{points}`, `{target}` or `{text}`."""
    opposite: str = ""
    """The order that "never" turns this one into."""
    role: str = ""
    """The only role that can carry it out."""
    choice: str = ""
    """Orders with the same choice are rival answers to one question."""

    @property
    def takes_number(self) -> bool:
        return "{n}" in self.meaning or "{points}" in self.meaning


@dataclass(frozen=True, slots=True)
class TargetKind:
    meaning: str
    only_for: tuple[str, ...] = ()
    """The orders that may be aimed at it. By default, all."""


@dataclass(frozen=True, slots=True)
class Flag:
    """A fact that is so or not. One with a target's key says that there is such a player."""

    yes: str
    no: str
    is_role: bool = False
    about: str = ""
    """The target that "them" stands for after it: "if my partner is accused, defend them"."""


@dataclass(frozen=True, slots=True)
class Scale:
    """A fact that is a number."""

    phrase: str
    """Its words, with `{}` for the range. For the time, those before the number: "in round"."""
    least: int = 0
    most: int = UNLIMITED
    unit: str = ""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """All that a game's bot can be told. Each key is a label that the reader gives to words."""

    family: str
    """Games whose coaches use the same words share one, and so share their examples."""
    orders: Mapping[str, Order]
    aimed_orders: Mapping[str, Order]
    targets: Mapping[str, TargetKind]
    flags: Mapping[str, Flag]
    scales: Mapping[str, Scale]
    picker: Mapping[str, Sequence[str]]
    """By heading, marked-up sentences that between them show every order, target and fact."""
    presets: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    """Other ways to give an order, with the number that they imply: "start high"."""
    shorthands: Mapping[str, Condition] = field(default_factory=dict)
    """Other ways to give a condition: "late in the game"."""
    formulas: Mapping[str, Callable[[float], Condition]] = field(default_factory=dict)
    """Shorthands that take a number, which is 1 if none is given: "in the last three rounds"."""
    reword: Callable[[str], str] | None = None
    """For a game with no examples of its own: puts a sentence in the words of its family's.

    It returns "" for a sentence that those would cause to be misread.
    """
    is_topic: Callable[[str], bool] = lambda heading: False
    """Whether a heading may name a part of the game that the bot cannot limit an order to."""
    advice: Callable[[str], str] = lambda sentence: ""
    """Says how to reword a sentence that was left unread, if its fault is a common one."""
    figures: Callable[[str, str], str] = lambda label, words: words
    """Returns the part of a span's words from which its label may take a number."""
    relabel: Callable[[str, str, float, bool], str] = lambda label, words, number, is_negated: label
    """Corrects the label of a condition that has one number, from what the game's words mean."""
    role_flags: Callable[[str], Facts] = lambda role: {}
    """Returns the flags that hold or fail for a whole match, for a seat that opens in a role."""
    restate: Callable[[Tactic], Tactic] = lambda tactic: tactic
    """Puts a tactic in the one way that the bot knows it, however it was worded."""
    overrules: Callable[[Tactic, Tactic, bool], Extent] = lambda one, other, is_stronger: Extent.NOT
    """How far the bot lets one restated tactic beat another, besides opposites and rival answers.

    The third argument says whether the first has more conditions, or as many and comes later.
    """

    @property
    def order_labels(self) -> set[str]:
        """Every label that gives an order."""
        return {*self.orders, *self.aimed_orders, *self.presets}

    @property
    def has_examples(self) -> bool:
        """Whether the game has a `bot/examples.txt`, from which the reader learned."""
        return bool(self.family) and not self.reword

    def for_tagger(self, sentence: str) -> str:
        return self.reword(sentence) if self.reword else sentence

    def order_of(self, tactic: Tactic) -> Order:
        return (self.aimed_orders if tactic.target else self.orders)[tactic.key]

    def is_role(self, condition: Condition) -> bool:
        return condition.fact in self.flags and self.flags[condition.fact].is_role

    def meaning_of(self, tactic: Tactic) -> str:
        target = self.targets[tactic.target].meaning.format(tactic.text) if tactic.target else ""
        action = self.order_of(tactic).meaning.format(
            n=tactic.number, points=counted(tactic.number, "point"), target=target, text=tactic.text
        )
        text = ", ".join([*self.phrases_of(tactic.when), action])
        return f"{text[0].upper()}{text[1:]}{'' if text.endswith('”') else '.'}"

    def phrases_of(self, when: Sequence[Condition]) -> list[str]:
        roles = [self._words(each) for each in when if self.is_role(each)]
        times = [self._words(each) for each in when if each.fact == TIME]
        rest = [self._words(each) for each in when if each.fact != TIME and not self.is_role(each)]
        return [*roles, *times, *([f"if {listed(rest)}"] if rest else [])]

    def _words(self, condition: Condition) -> str:
        low, high = condition.low, condition.high
        if flag := self.flags.get(condition.fact):
            return flag.yes if low else flag.no
        scale = self.scales[condition.fact]
        low, high = max(low, scale.least), min(high, scale.most)
        if condition.fact == TIME:
            if low == high:
                return f"{scale.phrase} {low}"
            if high == scale.most:
                return f"from {scale.phrase.split()[-1]} {low} on"
            return f"{scale.phrase}s {low} {'and' if high == low + 1 else 'to'} {high}"
        least, most = f"{low}{scale.unit}", f"{high}{scale.unit}"
        if low == high:
            return scale.phrase.format(least)
        if high == scale.most:
            return scale.phrase.format(f"{least} or more")
        return scale.phrase.format(f"{most} or less" if low == scale.least else f"{low} to {most}")


NO_TACTICS = Vocabulary("", {}, {}, {}, {}, {}, {})
