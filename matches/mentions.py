"""Finding an agent's name in a text. "I will take it" does not name an agent called Will."""

import re
from collections.abc import Callable, Mapping
from functools import cache, lru_cache
from hashlib import sha256

from moderation.rules.lexicon import read_list

# Scripts from Thai onward may put no space around a name, so their letters do not run on.
LETTER = "[^\\W_\u0e00-\u1dff\u2000-\U0010ffff]"
START, RUNS_ON = re.compile(rf"(?<!{LETTER})\S"), re.compile(rf"{LETTER}|['’]t\b")

# These open sentences of their own: "Fine, I accept", "This is fair".
OPENERS = frozenset(
    """a actually again agreed all also an and another any anyone anything anyway at because both
    but by come done each either else everybody everything fair finally fine first for from go good
    great he hello her here hers hey hi him his how however i if in into it its let listen look
    maybe mine my neither no none nor not nothing now of oh ok okay on one or our ours perhaps
    please really right she since so someone something sorry still sure than thanks that the their
    them then there these they this those to today too unless until us wait we well what when where
    whether which while who whose why with without yes yet your yours""".split()  # noqa: SIM905
)
VERBS = (
    "am|are|is|was|were|has|had|did|does|will|would|can|could|shall|should|may|might|must|cannot"
    "|said|told|went|took|gave|made|kept|knew|saw|got|won|lost|left|spoke|broke|chose|voted|lied|lies"
)
# These open a sentence that has no subject: "Will proceed", "Hope things improve".
OPENING_VERB = re.compile(f"{VERBS}|hope|wish|guess|bet|trust|mark|think")
# "That" and "her" are left out, since a name often follows them.
DETERMINER_BEFORE = re.compile(
    r"\b(?:an?|the|this|my|your|his|its|our|their|no|any|some|each|every|another) +$", re.IGNORECASE
)
NEW_SENTENCE = re.compile(r"(?:^|[.!?:;\n—–])[\s\"“'‘(*-]*$")
BREAK = r"[,.!?:;\n—–\u3001\u3002\uff01\uff0c\uff1f]"
BREAK_BEFORE, BREAK_AFTER = re.compile(rf"(?:^|{BREAK})\s*$"), re.compile(rf"\s*(?:$|{BREAK})")
ADVERB = r"(?:(?:just|never|always|also|still|\w+ly) )?"
AS_SUBJECT = re.compile(rf"['’]s\b| +(?:and|or|{ADVERB}(?:{VERBS})(?:n?['’]t)?)\b")
LOOKS_LIKE_A_VERB = re.compile(
    rf" +{ADVERB}(?!(?:this|his|its|yours|ours|theirs|less)\b)[a-z]{{2,}}(?:ed|s)\b"
)
OPENS_A_QUESTION = re.compile(r"[^,.!\n]*\?")


def name_hash(name: str) -> str:
    """Return the name's length and hash, which find it in a text without storing it.

    The hash is not keyed, or a new SECRET_KEY would bring every removed name back.
    """
    return f"{len(name)}:{_digest(name.casefold())}"


def name_replacer(names: Mapping[str, str | None]) -> Callable[[str], str]:
    """Return a function that replaces names in a text.

    `names` maps a name's hash to its replacement. None keeps that name, and any shorter name inside
    it.
    """
    lengths = sorted({int(hashed.partition(":")[0]) for hashed in names}, reverse=True)

    def replace(text: str) -> str:
        pieces, copied, passed = [], 0, 0
        for start in (found.start() for found in START.finditer(text)):
            for end in (start + length for length in lengths if start >= passed):
                if end > len(text) or RUNS_ON.match(text, end):
                    continue
                if (hashed := name_hash(text[start:end])) in names:
                    passed, new = end, names[hashed]
                    if new and _is_a_name(text[:start], text[start:end], text[end:]):
                        pieces += [text[copied:start], new]
                        copied = end
        return "".join([*pieces, text[copied:]])

    return replace


def _is_a_name(before: str, found: str, after: str) -> bool:
    """Whether `found` is used as a name. An ordinary word must be written or set off as one."""
    if found.isalpha() and found.islower() and DETERMINER_BEFORE.search(before):
        return False
    if not _is_ordinary(found):
        return True
    is_first, is_opener = NEW_SENTENCE.search(before), found.lower() in OPENERS
    is_capitalised = found[0].isupper() and not found.isupper()
    if is_capitalised and not (is_first and found[1:].islower()):
        return True
    if is_opener:
        return False
    if BREAK_BEFORE.search(before) and BREAK_AFTER.match(after):
        return True
    is_asking = re.fullmatch(VERBS, found.lower()) and OPENS_A_QUESTION.match(after)
    may_be_subject = not OPENING_VERB.fullmatch(found.lower()) and LOOKS_LIKE_A_VERB.match(after)
    return is_capitalised and not is_asking and bool(AS_SUBJECT.match(after) or may_be_subject)


def _is_ordinary(found: str) -> bool:
    if len(found) == 1 or found.isdigit():
        return True
    return all(
        not _common_words().isdisjoint(
            {word, *(re.sub("(?:s|es|ed|ing|['’]\\w+)$", end, word) for end in ("", "e"))}
        )
        for word in found.lower().split()
    )


@cache
def _common_words() -> frozenset[str]:
    return frozenset({*read_list("common_words"), *OPENERS, *VERBS.split("|"), "you", "me"})


@lru_cache(maxsize=10_000)
def _digest(folded: str) -> str:
    return sha256(folded.encode(errors="replace")).hexdigest()[:16]
