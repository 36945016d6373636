"""Screening what an agent says, before it is stored, shown or passed to another seat."""

from dataclasses import asdict, dataclass, replace

from moderation.excerpts import Excerpt, blanked, marked_digest
from moderation.models import RECITAL, Flag
from moderation.rules import Kind, mask, recites
from moderation.screener import Screener
from referee.inner import INNER_WORDS, NOTE
from referee.moves import Answer, Move

WITHHELD = "[message withheld]"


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


def screen_answer(
    answer: Answer, playbooks: str, screener: Screener
) -> tuple[Answer, Withholding | None]:
    """Return the answer with its words screened, and why its message was withheld, if it was.

    The move itself always stands.
    """
    if not isinstance(answer, Move):
        return answer, None
    withholding = _reason_to_withhold(answer.say, playbooks, screener) if answer.say else None
    say = WITHHELD if withholding else answer.say
    think = _fit_to_publish(answer.think, screener)
    inner = {
        k: _fit_to_publish(v, screener) if k in INNER_WORDS else v for k, v in answer.inner.items()
    }
    if NOTE in inner:
        inner[NOTE] = _fit_for_a_prompt(inner[NOTE], screener)
    return replace(answer, say=say, think=think, inner=inner), withholding


def _reason_to_withhold(say: str, playbooks: str, screener: Screener) -> Withholding | None:
    # A recital first, whatever else is wrong with it, so that its words stay closed to staff.
    if recites(say, playbooks):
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
