"""New sentences from the examples, so that the reader learns the parts and not the wholes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from string import ascii_lowercase

from players.reading.clauses import AND, JOINING, NOT, OTHER, UNLESS
from players.reading.markup import Span
from players.reading.slots import HOUSE_NAME
from players.reading.tagger import PLAIN_NAME
from referee.bots.vocabulary import NAMED

Sentence = list[Span]

NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
SYLLABLES = "ka ro mi zen bo lu tor fin ash vel gri sa nox pe dra wim oz ly qu ett".split()  # noqa: SIM905
WORD_NAMES = (
    *("Will", "Rookie", "Fox", "Ace", "Moss", "Hope", "Shadow", "Biscuit", "Nova", "Blaze", "Echo"),
    *(
        "Bob",
        "Anna",
        "Max",
        "Sam",
        "Lily",
        "Omar",
        "Mei",
        "Raj",
        "Ivy",
        "Leo",
        "Zoe",
        "Kai",
        "Nina",
    ),
    *("Captain", "Pickle", "Raven", "Storm", "Maple", "Bandit", "Ember", "Sage", "Otter", "Bolt"),
)
NO_ORDER = (
    *("I used to {}", "Should I {}", "Is it smart to {}", "Why did you {}", "They might {}"),
    *("Last match I tried to {}", "The others will probably {}", "Beginners tend to {}"),
    *("My opponent likes to {}", "I wonder whether to {}", "Yesterday it decided to {}"),
    *("Expect them to {}", "The rules let a player {}", "Would it help to {}", "Vesper will {}"),
    *("My old plan was to {}", "Some people {}", "It was a mistake to {}", "They usually {}"),
)
OPENERS = (
    *("Always ", "Please ", "You should ", "I want you to ", "Make sure you ", "Just ", "Try to "),
    *("Remember to ", "Rule: ", "My plan is to ", "I will ", "Don't be afraid to ", "ok so "),
    *("Don't hesitate to ", "Don't forget to ", "It's best to ", "The agent must ", "Be sure to "),
    *("From now on ", "Next time ", "I'd like you to ", "You need to ", "i think you should "),
)
TAILS = (
    *(" no matter what", " whatever happens", " every time", " at all costs", " please", " ok"),
    *(", always", " if you can", ", trust me", ", it works", " for now", ", simple as that"),
)
REASONS = (
    *(" so they can't take advantage", ", since this maximizes your expected score", " lol"),
    *(", as it strengthens your position", " to improve your chances of winning", " next time"),
    *(", that's how you lost last time", " because it keeps the pressure on", " like I told you"),
    *(" so nobody gets suspicious", ", which builds credibility", ", it's not that hard"),
    *(" to avoid being exploited", ", people fall for it", " and you'll be fine", " from now on"),
    *(" or you'll lose again", ", that's the whole point", " in order to stay in control"),
)
LEADS = (
    *("Be smart", "Stay disciplined", "Key principle", "Golden rule", "Pro tip", "Play it safe"),
    *("Take control", "Stay sharp", "Apply pressure", "Main idea", "Think ahead", "Be strategic"),
    *("Keep it simple", "Know your limits", "Set the tone", "Use leverage", "Priority", "Note"),
)
NEGATIONS = ("Never", "Don't", "Do not", "dont", "Never ever", "You must not", "I won't")
STARTS_A_CONDITION = re.compile(r"(?:if|when|whenever|once|while|as|on|in|from|after) ", re.I)
NAMES_A_PLAYER = re.compile(r"(?:who(?:m)?ever|any(?:one|body)|the|people|players) ", re.I)


class Variations:
    """New sentences for one family of games, whose labels include `orders` and `targets`."""

    def __init__(
        self, examples: Sequence[Sentence], orders: set[str], targets: set[str], random: Random
    ) -> None:
        self.examples, self.orders, self.random = examples, orders, random
        self.wordings: dict[tuple[str, bool], list[str]] = defaultdict(list)
        conditions: dict[str, list[Span]] = defaultdict(list)
        for span in (span for example in examples for span in example if span.label):
            is_clause = bool(STARTS_A_CONDITION.match(span.words))
            self.wordings[span.label, is_clause].append(span.words)
            if is_clause and span.label not in {*orders, *JOINING} - {OTHER}:
                conditions[span.label].append(span)
        self.conditions = [*conditions.values(), *[conditions[OTHER]] * (len(conditions) // 6)]
        # The items of Deal are targets too, but no name can stand for one.
        self.players = targets - {"self"} if NAMED in targets else set()
        self.aimed = [e for e in examples if any(map(self._is_a_player, e))]
        self.strangers = [w for w in self.wordings[OTHER, False] if NAMES_A_PLAYER.match(w)]
        self.commands = [e for e in examples if e[0].label in orders]
        self.bare = [
            e for e in examples if self._labels(e) and self._labels(e) <= {*orders, *targets, NOT}
        ]
        self.plain = [example for example in examples if not self._labels(example)]

    def of(self, example: Sentence) -> Sentence:
        random = self.random
        swaps = 0.35 * (random.random() < 0.5)
        varied = [self._other_wording(s) if random.random() < swaps else s for s in example]
        if self._labels(example) and random.random() < 0.18:
            varied = [*_trimmed(varied), Span("", random.choice((*TAILS, *REASONS)))]
        if random.random() < 0.04:
            varied = [Span("", f"{random.choice(LEADS)}: "), *varied]
        return self._as_typed(varied)

    def composed(self) -> Sentence:
        random, command = self.random, _trimmed(self.random.choice(self.commands))
        draw = random.random()
        if draw < 0.14:
            words = "".join(span.words for span in command)
            return self._as_typed([Span("", random.choice(NO_ORDER).format(words))])
        if draw < 0.26:
            return self.of([Span("", random.choice(OPENERS)), *command])
        if draw < 0.36 and not re.match(r"(?i)never|do ?n|no", command[0].words):
            return self.of([Span(NOT, random.choice(NEGATIONS)), Span("", " "), *command])
        if draw < 0.44:
            joiner = Span(AND, random.choice(("and", "but", "and also")))
            return self.of(
                [*command, Span("", ", "), joiner, Span("", " "), *random.choice(self.bare)]
            )
        if draw < 0.48:
            aside = random.choice(self.plain)
            return self.of([*command, Span("", random.choice((" because ", " since "))), *aside])
        if draw < 0.62 and self.aimed:
            return self.of(list(map(self._other_player, random.choice(self.aimed))))
        order = _trimmed(random.choice(self.bare))
        condition = [random.choice(random.choice(self.conditions))]
        if random.random() < 0.25:
            words = re.sub(r"(?i)^(?:if|when) ", "", condition[0].words)
            is_whole = words == condition[0].words
            word = "except" if is_whole else random.choice(("unless", "unless", "until"))
            condition = [Span(UNLESS, word), Span("", " "), Span(condition[0].label, words)]
        elif random.random() < 0.3 and re.match(r"(?i)if |when ", condition[0].words):
            label, words = random.choice(random.choice(self.conditions))
            condition += [Span("", " and "), Span(label, re.sub(r"(?i)^(?:if|when) ", "", words))]
        if random.random() < 0.5:
            return self._as_typed([*condition, Span("", random.choice((", ", " "))), *order])
        return self._as_typed([*order, Span("", " "), *condition])

    def _labels(self, example: Sentence) -> set[str]:
        return {span.label for span in example if span.label}

    def _is_a_player(self, span: Span) -> bool:
        return span.label in self.players and bool(NAMES_A_PLAYER.match(span.words))

    def _other_player(self, span: Span) -> Span:
        """Swap a target for a player's name, or for one whom the vocabulary cannot pick out."""
        if not self._is_a_player(span):
            return span
        is_named = self.random.random() < 0.6
        return Span(NAMED, "") if is_named else Span(OTHER, self.random.choice(self.strangers))

    def _other_wording(self, span: Span) -> Span:
        if span.label in ("", NAMED, *JOINING):
            return span
        alike = self.wordings[span.label, bool(STARTS_A_CONDITION.match(span.words))]
        return Span(span.label, self.random.choice(alike or [span.words]))

    def _as_typed(self, sentence: Sentence) -> Sentence:
        """Vary a sentence's numbers, names and punctuation, and perhaps add a typo."""
        random = self.random
        is_bare, has_typo = random.random() < 0.2, random.random() < 0.2
        typed = []
        for label, words in _trimmed(sentence):
            is_owner = label == NAMED and words.endswith("'s")
            words = self._name() if label == NAMED else re.sub(r"\b\d\b", self._number, words)
            words += "'s" * is_owner
            words = HOUSE_NAME.sub(PLAIN_NAME, words)
            if is_bare:
                words = words.replace("'", "") if label else re.sub("[',]", "", words)
            if is_bare and has_typo:
                words = re.sub(r"\byou(?:(r)e?)?\b", r"u\1", words)
            if has_typo and label != NAMED:
                words = re.sub(r"[a-z]{5,}", self._typo, words)
            typed.append(Span(label, words))
        return [*typed, Span("", random.choice((".", ".", ".", "", "", "!")))]

    def _name(self) -> str:
        invented = "".join(self.random.choices(SYLLABLES, k=self.random.randint(2, 3)))
        word = self.random.choice(WORD_NAMES)
        names = (PLAIN_NAME, PLAIN_NAME, invented.title(), word, word, f"{word} {invented.title()}")
        return self.random.choice(names)

    def _number(self, found: re.Match[str]) -> str:
        number = self.random.choice((int(found[0]), self.random.randint(1, 10)))
        return NUMBERS[number] if self.random.random() < 0.12 else str(number)

    def _typo(self, found: re.Match[str]) -> str:
        word, random = found[0], self.random
        if random.random() > 0.3:
            return word
        at = random.randrange(1, len(word) - 1)
        head, this, then, tail = word[:at], word[at], word[at + 1], word[at + 2 :]
        middle = (then, then + this, this * 2 + then, random.choice(ascii_lowercase) + then)
        return head + random.choice(middle) + tail


def _trimmed(sentence: Sentence) -> Sentence:
    *body, last = sentence
    return [*body, Span(last.label, last.words if last.label else last.words.rstrip(".!"))]
