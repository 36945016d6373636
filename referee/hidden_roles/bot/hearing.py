"""What a message at a table says: whom it accuses or vouches for, and how it argues.

It knows plain wordings only, and prefers missing a remark to inventing one.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from referee.hidden_roles.bot import cues
from referee.hidden_roles.bot.roles import RoleSet
from referee.hidden_roles.talk import with_seat_marks
from referee.shapes import Seat
from referee.spelling import respelled

ACCUSE, VOUCH, VOTE, CHARGE = "accuse", "vouch", "vote", "charge"
_WHOLE_TABLE = tuple(range(10))
"""Every seat that a mark can name. A threat that names nobody is for all of them."""

_CONTRACTIONS = {
    r"\b(?:cannot|can't)": "can not",
    r"\bwon't": "will not",
    r"n't\b": " not",
    r"'m\b": " am",
    r"'re\b": " are",
    r"'ve\b": " have",
    r"'ll\b": " will",
    r"'d\b": " would",
    r"(?:(?<=\bit)|(?<=\bthat)|(?<=he)|(?<=\bwho)|(?<=thing)|(?<=money))'s\b": " is",
    r"(?<=@\d)'s(?= (?:the|a|an|not|been|so|too|my|our|\w+ing|\w+ly|\w+ous"
    r"|sus|safe|fine|good|clean|innocent|guilty)\b)": " is",
    r"(?<=@\d) ?=": " is ",
}
_CONTRACTION = re.compile("|".join(f"({pattern})" for pattern in _CONTRACTIONS))
_SPELLED_OUT = tuple(_CONTRACTIONS.values())
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_VOCATIVE = re.compile(
    r"(?:^|(?<=[,;:] ))(?:(?:and|but|so|oh|sorry) )?(@\d)(?: (?:dear|love))?(?:[,:] |(?=;)|$)"
)
_YOU = re.compile(r"(?<!of )(?<!thank )\byou(?:rself|(r))?\b(?! (?:all|both|two|lot))")
_THEY = re.compile(r"^[^@]*?\b(?:he|she|they|him|them|her$|(his|her|their))\b")
_PAIR = re.compile(r"(?<=@\d) (?:and|or|nor) (?=@\d(?!'| (?:is|was|has|\w+ed|seems|looks)\b))")
_CLAUSE_BREAK = re.compile(
    r"[,;—–()]|:(?! @\d$)| - |(?<!help)\b(?:but|though|although|yet|because|since|while|then)\b"
    r"| (?:and|so) (?=i |it |he |she |they |we |now |@\d|\w+ed )"
)
# Where a comma was left out: "it is not me it is @1".
_RUN_ON = re.compile(
    r"(@\d|\b(?:me|guilty|innocent|investigator|sus|fine|safe|clean|lying|i swear))"
    r" (?=i |(?:it|s?he) (?:is|was) |they are |@\d (?:is|was) |(?<!@\d )vote )"
    r"|(vote @\d|did not do it) (?=vote |@\d did)"
)
_OPENING = re.compile(r"(?:and )?(?:(i|@\d)|we|you|they|\w+(?:one|body))\b")
_MARK = re.compile(r"@(\d)")
_SUBJECT = re.compile(rf"(?:\b(for|against|on|of|to|with|at|\w+ed|\w+ing) )?({cues.PLAYERS})")


class Citation(NamedTuple):
    """A claim about the record: that one player did, or did not, do something to another."""

    by: Seat
    deed: str
    of: Seat
    did: bool = True


class Heard(NamedTuple):
    accused: tuple[Seat, ...] = ()
    vouched: tuple[Seat, ...] = ()
    charged: tuple[Seat, ...] = ()
    """Those of the accused who are said to have contradicted themselves."""
    citations: tuple[Citation, ...] = ()
    denies: bool = False
    gives_reason: bool = False
    """Whether the speaker gives a reason for its own conduct."""
    threatened: tuple[Seat, ...] = ()
    named: tuple[Seat, ...] = ()
    words: int = 0
    is_claim: bool = False
    """Whether the speaker says that it is the investigator."""


class _Context(NamedTuple):
    """Whom "they" and "you" stand for, as marks."""

    topic: str = ""
    addressee: str = ""


@lru_cache(maxsize=8192)
def hear(message: str, speaker: Seat, names: tuple[str, ...], roles: RoleSet) -> Heard:
    text, folded = with_seat_marks(message, names), message.casefold()
    for seat, name in enumerate(names):
        # "pips sus". A very short name with an "s" is too often another word.
        if len(name) > 2 and f"{name}s".casefold() in folded:
            text = re.sub(rf"(?i)\b{re.escape(name)}s\b", f"@{seat}'s", text)
    text = re.sub(rf"(?i)\bur(?= {roles.culprit}\b)", "you're", text)
    return _hear_marked(text, len(message.split()), speaker, roles)


@lru_cache(maxsize=8192)
def _hear_marked(text: str, words: int, speaker: Seat, roles: RoleSet) -> Heard:
    """With marks in place of names, the same message comes up at many tables."""
    text = cues.PICKS.sub(r"it is \1", respelled(text))
    context, stances = _Context(), dict[Seat, str]()
    sentences = []
    for sentence in _SENTENCE.findall(text):
        heard, context = _hear_sentence(sentence.strip(), context, speaker, roles)
        sentences.append(heard)
        # A speaker who changes its mind means what it said last.
        stances |= dict.fromkeys(heard.vouched, VOUCH) | dict.fromkeys(heard.accused, ACCUSE)
    stances.pop(speaker, None)
    threatened = (seat for heard in sentences for seat in heard.threatened)
    return Heard(
        tuple(seat for seat in stances if stances[seat] == ACCUSE),
        tuple(seat for seat in stances if stances[seat] == VOUCH),
        tuple(s for heard in sentences for s in heard.charged if stances.get(s) == ACCUSE),
        tuple(each for heard in sentences for each in heard.citations),
        any(heard.denies for heard in sentences),
        any(heard.gives_reason for heard in sentences),
        tuple(seat for seat in threatened if seat != speaker),
        _seats(text),
        words,
        any(heard.is_claim for heard in sentences),
    )


@lru_cache(maxsize=16384)
def _hear_sentence(
    sentence: str, context: _Context, speaker: Seat, roles: RoleSet
) -> tuple[Heard, _Context]:
    is_question = "?" in sentence
    text, addressee = _addressed(_plain(sentence, roles), context)
    topic = context.topic if addressee == context.addressee else addressee
    found: dict[str, list[Seat]] = {ACCUSE: [], VOUCH: [], CHARGE: []}
    citations: list[Citation] = []
    subject, is_claim = "", False
    for piece in filter(None, map(str.strip, _CLAUSE_BREAK.split(_PAIR.sub("", text)))):
        clause = _resolved(piece, topic)
        if not cues.SUPPOSING.match(clause):
            for stance, marks in _stances(clause, topic, is_question=is_question):
                found[stance] += _seats(marks)
            is_claim |= not is_question and bool(cues.CLAIMS.match(clause))
            # A clause with no subject has that of the one before it.
            if opening := _OPENING.match(clause):
                subject = opening[1] or ""
            for cited in cues.CITES.finditer(clause):
                if subject := cited["by"] or subject:
                    citations.append(_citation(cited, subject, speaker))
        if first := re.search(cues.PLAYERS, clause):
            topic = first[0]
    if cues.ANOTHER_ROUND.search(text):
        citations = []
    charged = (*found[CHARGE], *_at_odds(citations))
    is_threat = cues.THREATENS.search(text)
    heard = Heard(
        accused=(*found[ACCUSE], *charged),
        vouched=tuple(found[VOUCH]),
        charged=charged,
        citations=tuple(citations),
        denies=bool(cues.DENIES.search(text)),
        gives_reason=not (found[ACCUSE] or found[VOUCH]) and bool(cues.REASONS.search(text)),
        threatened=(_seats(addressee or text) or _WHOLE_TABLE) if is_threat else (),
        is_claim=is_claim,
    )
    return heard, _Context(topic, addressee)


def _plain(sentence: str, roles: RoleSet) -> str:
    text = re.sub(r"[.!?…*_\"“”]|(?<=\w)-(?=\w)", " ", sentence)
    culprit = rf"{roles.culprit}|maf|impost[eo]r"
    text = re.sub(rf"\b(?:(?:the|a|our|your) )?(?:{culprit})\b", "guilty", text)
    text = re.sub(
        rf"\b(?:a )?(?:{roles.bystander}|villager|inno)(?: ?m(?:ember|ate))?\b", "innocent", text
    )
    if roles.investigator:
        text = re.sub(rf"\b(?:{roles.investigator}|det|cop|sheriff)\b", "investigator", text)
    text = _CONTRACTION.sub(lambda found: _SPELLED_OUT[(found.lastindex or 1) - 1], text)
    return _RUN_ON.sub(r"\1\2, ", " ".join(text.split()))


def _addressed(text: str, context: _Context) -> tuple[str, str]:
    """Put the player who is spoken to in place of "you", and return that player too."""
    called = _VOCATIVE.search(text) or re.search(r"(?<=\byou )(@\d)|(@\d)(?= you\b)", text)
    addressee = (called[1] or called[2]) if called else context.addressee
    if called:
        text = f"{text[: called.start()]}{text[called.end() :]}"
    if you := addressee or context.topic:
        text = _YOU.sub(lambda found: f"{you}'s" if found[1] else you, text)
    return " ".join(text.split()).strip(" ,"), addressee


def _resolved(clause: str, topic: str) -> str:
    """Put the player last spoken of in place of a pronoun that comes before any name."""
    if not (topic and (found := _THEY.match(clause))):
        return clause
    before = found[0].rpartition(" ")[0]
    mark = f"{topic}'s" if found[1] else topic
    return f"{before} {mark}{clause[found.end() :]}".strip()


def _stances(clause: str, topic: str, *, is_question: bool) -> Iterator[tuple[str, str]]:
    """Yield each stance that the speaker takes in a clause, with the players' marks."""
    clause = cues.EMPHASIS.sub("", clause)
    if is_question:
        clause = re.sub(r"^(is|was|does) not (\S+)", r"\2 \1", clause)
    # With each cue: its stance, and its stance when it is negated.
    for cue, plain, negated in (
        (cues.SUSPECTS, ACCUSE, ""),
        (cues.IT_IS, ACCUSE, VOUCH),
        (cues.TRUSTS, VOUCH, ACCUSE),
        (cues.GUILTY, ACCUSE, VOUCH),
        (cues.SHADY, ACCUSE, ""),
        (cues.HONEST, VOUCH, ACCUSE),
        (cues.CONTRADICTS, CHARGE, ""),
    ):
        for found in cue.finditer(clause):
            before = clause[: found.start()]
            if "who" in cue.groupindex:
                marks = "" if cues.ANOTHERS_VERB.search(before) else found["who"]
            else:
                marks = _subject(before, clause[found.end() :], topic)
            # "Their votes do not match" has a negative of its own.
            scope = before if cue is cues.CONTRADICTS else clause[: found.end()]
            stance = negated if len(cues.NEGATIVE.findall(scope)) % 2 else plain
            is_asked = is_question and stance == VOUCH
            is_unclear = cues.STRAY_NEGATIVE.search(clause[: found.end()])
            if stance and marks and not (is_asked or is_unclear or _is_hearsay(before, marks)):
                yield stance, marks


def _is_hearsay(before: str, marks: str) -> bool:
    found = cues.HEARSAY.search(before)
    return found is not None and not found[0].startswith(marks)


def _subject(before: str, after: str, topic: str) -> str:
    """Return the players whom a remark describes, from the words on either side of it."""
    if named := _SUBJECT.findall(before):
        if re.search(r"\b(?:i am|i was|me)\b[^@]*$", before):
            return ""
        return str(next((marks for word, marks in reversed(named) if not word), named[0][1]))
    if cues.OTHER_SUBJECT.search(before):
        return ""
    later = re.match(rf" (?:that|how|of|from|in) ({cues.PLAYERS})", after)
    return later[1] if later else topic


def _citation(found: re.Match[str], subject: str, speaker: Seat) -> Citation:
    by, of = ((_seats(each) or (speaker,))[0] for each in (subject, found["of"]))
    deed = next(deed for deed in cues.DEEDS if found[deed])
    return Citation(by, deed, of, not cues.NEGATIVE.search(found["how"]))


def _at_odds(citations: list[Citation]) -> Iterator[Seat]:
    """Yield each player who is said to have spoken one way and voted another."""
    for vote in (each for each in citations if each.deed == VOTE and each.did):
        for said in (each for each in citations if each.by == vote.by and each.did):
            if said.deed == (VOUCH if said.of == vote.of else ACCUSE):
                yield vote.by


def _seats(text: str) -> tuple[Seat, ...]:
    return tuple(map(int, _MARK.findall(text)))
