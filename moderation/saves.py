"""Screening what a coach saves: the rules, and then the model if there is one."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from django.conf import settings
from django.db.models import QuerySet

from accounts.models import Coach
from moderation.excerpts import Excerpt, marked_digest
from moderation.model_check import model_finding
from moderation.models import REASONS, Flag
from moderation.rules import Field, Finding, screen
from moderation.screener import Screener, staff_terms

MOST_BLOCKS_A_TEXT = 5
MOST_OPEN_FLAGS = 50


@dataclass(frozen=True)
class Submission:
    field: Field
    text: str


@dataclass(frozen=True)
class Block:
    excerpt: Excerpt
    reason: str


def screen_save(
    coach: Coach,
    submissions: Mapping[str, Submission],
    *,
    rules_only: bool = False,
) -> dict[str, list[Block]]:
    """Screen the submissions, flag each block for staff, and return the blocks by key.

    Raises NotCheckedYet.
    """
    screener = Screener.of(coach.pk, staff_terms())
    found = {key: screener.findings(each.text, each.field) for key, each in submissions.items()}
    if not (any(found.values()) or rules_only or settings.ENGINE.is_practice):
        for key, each in submissions.items():
            finding = model_finding(coach, each.text, each.field) if each.text else None
            if finding and not _is_allowed(each, finding, screener):
                found[key] = [finding]
                break
    return {
        key: [_block(coach, submissions[key], each) for each in findings[:MOST_BLOCKS_A_TEXT]]
        for key, findings in found.items()
        if findings
    }


def _is_allowed(submission: Submission, finding: Finding, screener: Screener) -> bool:
    """Whether staff have allowed the words that the model would block."""
    quote = submission.text[finding.start : finding.end].casefold()
    overruled = (
        each
        for each in screen(submission.text, submission.field)
        if each.start < finding.end and finding.start < each.end
    )
    return (
        screener.excuses(submission.text, finding, submission.field)
        or any(quote in term.casefold() for term in screener.terms.allowed)
        or any(overruled)
    )


def _block(coach: Coach, submission: Submission, finding: Finding) -> Block:
    text = submission.text
    flags = coach.flags.filter(source=Flag.Source.SAVE)
    identity = {"field": submission.field, "digest": marked_digest(text, finding)}
    if not flags.filter(**identity).exists() and _make_room(flags):
        excerpt = asdict(Excerpt.masked(text, finding))
        coach.flags.create(source=Flag.Source.SAVE, kind=finding.kind, **identity, **excerpt)
    return Block(Excerpt.of(text, finding.start, finding.end), REASONS[finding.kind])


def _make_room(flags: QuerySet[Flag]) -> bool:
    """Return whether one more open flag fits, deleting the oldest unappealed one if need be.

    One coach then cannot flood the queue, and yet can appeal a new block.
    """
    waiting = flags.filter(outcome=Flag.Outcome.OPEN)
    if waiting.count() < MOST_OPEN_FLAGS:
        return True
    oldest = waiting.filter(wants_second_look=False).order_by("pk").first()
    if oldest:
        oldest.delete()
    return oldest is not None
