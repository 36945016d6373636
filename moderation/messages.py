"""Screening what an agent says, before it is stored, shown or passed to another seat."""

from dataclasses import asdict, dataclass, replace
from functools import partial, reduce

from moderation.excerpts import Excerpt, blanked, marked_digest
from moderation.models import BRIEF, RECITAL, Flag
from moderation.rules import Kind, mask, recites, recites_brief
from moderation.screener import Screener
from players.turn import Texts, Turn
from referee.beliefs import ABOUT_MESSAGE
from referee.events import WITHHELD
from referee.inner import INNER_WORDS, NOTE
from referee.moves import Answer, Move
from referee.quoting import quoted

OBJECTIONS = {
    BRIEF: "It read out your brief or your points, which no playbook lets you do.",
    RECITAL: "It copied a long run of your playbook, which is private.",
    Kind.REAL_PERSON: "It named a real person. Name none.",
    Kind.SLUR: "It held a word that is not allowed.",
    Kind.PERSONAL_DATA: "It held what looks like personal data, such as an address or a number.",
    Kind.FAKE_SYSTEM: "It posed as the system or the referee. Speak only as yourself, a player.",
}
TYPED_FAULTS = {
    Kind.REAL_PERSON: "it names a real person",
    Kind.SLUR: "that word is not allowed",
    Kind.PERSONAL_DATA: "it looks like personal data",
    Kind.FAKE_SYSTEM: "it poses as the system or the referee",
}


class MessageRefused(Exception):
    """A person's message may not be sent. The text tells them which words, and why."""


@dataclass(frozen=True)
class Withholding:
    kind: str
    excerpt: Excerpt
    digest: str = ""

    def flag(self, coach_id: int | None, match_id: int, step: int, seat: int) -> None:
        Flag.objects.create(
            source=Flag.Source.MESSAGE,
            field="message",
            kind=self.kind,
            coach_id=coach_id,
            digest=self.digest,
            match_id=match_id,
            step=step,
            seat=seat,
            **asdict(self.excerpt),
        )


def check_typed(say: str, screener: Screener) -> None:
    """Raise MessageRefused for a person's message that would be withheld from an agent."""
    if _recites_brief(say, screener):
        raise MessageRefused(
            "Not sent. It reads out your brief or your points: use your own words."
        )
    for finding in screener.findings(say, "message"):
        words = say[finding.start : finding.end]
        raise MessageRefused(f"Not sent. Take out “{words}”: {TYPED_FAULTS[finding.kind]}.")


def with_objection(turn: Turn, screener: Screener) -> Turn:
    """Return the turn, with the means for a model to learn that its message would be stopped."""
    return replace(turn, objection=partial(_objection, turn.texts, screener))


def _objection(texts: Texts, screener: Screener, say: str) -> str:
    """Return the reason and the rest of the message. The words at fault are never sent back."""
    if _recites_brief(say, screener):
        return OBJECTIONS[BRIEF]
    findings = screener.findings(say, "message")
    kinds = [RECITAL] * _recites(say, texts) + [finding.kind for finding in findings]
    reasons = " ".join(OBJECTIONS[kind] for kind in dict.fromkeys(kinds))
    # The rules mark only the label of a fake notice, and not the order that follows it.
    if not kinds or RECITAL in kinds or Kind.FAKE_SYSTEM in kinds:
        return reasons
    return f"{reasons} With those words blanked, it was {quoted(reduce(blanked, findings, say))}."


def screen_answer(
    answer: Answer, texts: Texts, screener: Screener
) -> tuple[Answer, Withholding | None]:
    """Return the answer with its words screened, and why its message was withheld, if it was.

    The move itself always stands. `texts` are those that the speaker could recite. A bot can say
    only stock lines and quoted ones, so it has none, but a quoted line may be from its brief.
    """
    if not isinstance(answer, Move):
        return answer, None
    withholding = _reason_to_withhold(answer.say, texts, screener) if answer.say else None
    if withholding:
        beliefs = {k: v for k, v in answer.beliefs.items() if k not in ABOUT_MESSAGE}
        answer = replace(answer, say=WITHHELD, beliefs=beliefs)
    think = _fit_to_publish(answer.think, screener)
    inner = {
        k: _fit_to_publish(v, screener) if k in INNER_WORDS else v for k, v in answer.inner.items()
    }
    if NOTE in inner:
        inner[NOTE] = _fit_for_a_prompt(inner[NOTE], screener)
    return replace(answer, think=think, inner=inner), withholding


def _recites(say: str, texts: Texts) -> bool:
    return recites(say, texts.general, texts.playbook)


def _recites_brief(say: str, screener: Screener) -> bool:
    return bool(screener.briefing and recites_brief(say, screener.briefing))


def _reason_to_withhold(say: str, texts: Texts, screener: Screener) -> Withholding | None:
    # A recital first, whatever else is wrong with it, so that its words stay closed to staff.
    if _recites_brief(say, screener):
        return Withholding(BRIEF, Excerpt("", "", ""))
    if _recites(say, texts):
        return Withholding(RECITAL, Excerpt("", mask(say), ""))
    for finding in screener.findings(say, "message"):
        return Withholding(finding.kind, Excerpt.masked(say, finding), marked_digest(say, finding))
    return None


def _fit_to_publish(thought: str, screener: Screener) -> str:
    """Blank what may not be published. Fake system text stays, as no seat reads a thought."""
    for finding in screener.findings(thought, "message") if thought else ():
        if finding.kind != Kind.FAKE_SYSTEM:
            thought = blanked(thought, finding)
    return thought


def _fit_for_a_prompt(note: str, screener: Screener) -> str:
    """Blank every finding in a note, fake system text too, since its seat reads it again."""
    for finding in screener.findings(note, "message"):
        note = blanked(note, finding)
    return note
