"""One row for each version of an agent's texts: what changed, and how it did."""

from dataclasses import dataclass

from matches.records import Line, Record
from playbooks.differences import Run, changes_in_brief
from playbooks.models import Version
from playbooks.texts import Text, all_texts


@dataclass(frozen=True)
class Row:
    """It holds no version, so that no template can show a playbook by mistake."""

    text: Text
    number: int
    totals: list[Line]
    lines: list[Line]
    note: str
    changes: list[Run]


def version_row(
    version: Version, before: Version | None, record: Record, *, for_owner: bool
) -> Row:
    """Return a version's row. Only the owner's says what changed."""
    note, changes = "", []
    if for_owner and version.note:
        note = version.note
    elif for_owner and before:
        changes = changes_in_brief(before.body, version.body)
    totals, lines = record.totals_of(version.pk), record.of_version(version.pk)
    return Row(all_texts()[version.text], version.number, totals, lines, note, changes)
