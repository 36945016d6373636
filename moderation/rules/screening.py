"""Running every rule over a text."""

from moderation.rules.fake_system import find_fake_system
from moderation.rules.findings import Field, Finding, Kind, Terms
from moderation.rules.normalising import normalise
from moderation.rules.personal_data import find_personal_data
from moderation.rules.real_people import find_real_people
from moderation.rules.slurs import find_slurs
from moderation.rules.spelling import Spelling
from moderation.rules.staff_terms import find_added, without_allowed

_NO_TERMS = Terms()


def screen(text: str, field: Field, terms: Terms = _NO_TERMS) -> list[Finding]:
    """Return every reason to block the text, in order of position and without overlaps."""
    source = normalise(text)
    spelling = Spelling(source)
    spans = {
        Kind.PERSONAL_DATA: find_personal_data(source),
        Kind.SLUR: find_slurs(spelling),
        Kind.REAL_PERSON: find_real_people(spelling),
        Kind.FAKE_SYSTEM: find_fake_system(spelling, field),
    }
    findings = [Finding(kind, *span) for kind in spans for span in spans[kind]]
    findings += find_added(spelling, terms)
    return _merge_overlaps(without_allowed(findings, source, terms))


def _merge_overlaps(findings: list[Finding]) -> list[Finding]:
    """Join findings that overlap, under the kind of the one that starts first or runs longest."""
    merged: list[Finding] = []
    for finding in sorted(findings, key=lambda finding: (finding.start, -finding.end)):
        if not merged or finding.start >= merged[-1].end:
            merged.append(finding)
        elif finding.end > merged[-1].end:
            merged[-1] = Finding(merged[-1].kind, merged[-1].start, finding.end)
    return merged
