"""The one form on which a case is written."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.core.files.uploadedfile import UploadedFile
from django.utils.html import format_html

from accounts.models import Coach
from cases import grid
from cases.grid import Fields
from commands.case_files import MOST_BYTES, read_bytes
from moderation.forms import ScreenedForm
from moderation.saves import Submission
from playbooks.fields import TextField, hidden_number
from referee.bargaining.cells import BadTable, Cell, CellReader, one_line
from referee.bargaining.scenario import (
    FEWEST_MOVES,
    LABEL_LIMIT,
    MOST_MOVES,
    MOST_WALK_AWAY,
    SEATS,
    TEXT_LIMIT,
    USUAL_MOVES,
    Role,
    Scenario,
)
from referee.bargaining.table import Table

ROLES = ("First role", "Second role")
BLANK = Fields({"first": ["0"], "move_limit": [str(USUAL_MOVES)]})


def fields_of(scenario: Scenario) -> Fields:
    single: dict[str, object] = {
        "title": scenario.title,
        "story": scenario.story,
        "first": scenario.first,
        "move_limit": scenario.move_limit,
    }
    for seat, (role, points) in enumerate(zip(scenario.roles, scenario.walk_away, strict=True)):
        single |= {f"role{seat}": role.name, f"brief{seat}": role.brief, f"walk{seat}": points}
    listed = {name: [str(value)] for name, value in single.items()}
    return Fields(listed | grid.fields_for(scenario.issues))


class LabelField(TextField):
    def __init__(self, label: str, example: str) -> None:
        super().__init__(limit=LABEL_LIMIT, label=label)
        self.widget = forms.TextInput({"autocomplete": "off", "placeholder": example})

    def to_python(self, value: Any) -> str:
        return one_line(value or "")


def _walk_away() -> forms.CharField:
    return forms.CharField(required=False, widget=forms.TextInput({"autocomplete": "off"}))


def _brief() -> TextField:
    hint = "The other role does not see it. Each role is also shown its own points."
    return TextField(limit=TEXT_LIMIT, rows=5, label="Brief", help_text=hint)


class CaseForm(ScreenedForm):
    """A whole case. It is always bound, and unfinished parts are errors only if `is_strict`."""

    base = hidden_number()
    title = LabelField("Title", "The office lease")
    story = TextField(limit=TEXT_LIMIT, rows=4, label="Story", help_text="Both roles read it.")
    role0, brief0, walk0 = LabelField("Name", "Tenant"), _brief(), _walk_away()
    role1, brief1, walk1 = LabelField("Name", "Landlord"), _brief(), _walk_away()
    first = forms.TypedChoiceField(label="Who opens", coerce=int, choices=enumerate(ROLES))
    move_limit = forms.TypedChoiceField(
        label="Moves in all",
        coerce=int,
        choices=[(n, n) for n in range(FEWEST_MOVES, MOST_MOVES + 1)],
    )
    pasted = forms.CharField(
        required=False,
        strip=False,
        label="Paste cells",
        widget=forms.Textarea({"rows": 4, "wrap": "off", "data-most-bytes": MOST_BYTES}),
    )
    upload = forms.FileField(
        required=False,
        label="Or choose a file",
        help_text="A CSV or xlsx table. A case file replaces everything on this page.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.json"}),
    )

    def __init__(self, fields: Fields, *, is_strict: bool = False) -> None:
        self.typed = Fields({name: list(values) for name, values in fields.lists()})
        super().__init__(self.typed)
        self.is_strict = is_strict
        self.reader = CellReader()
        self.refused: dict[str, list[str]] = {}
        self.table: Scenario | None = None
        """The issues that can be read so far, with the walk-aways and the roles' names."""

    def fill_in(self, upload: "UploadedFile[bytes] | None") -> str:
        """Take in a file, or else pasted cells, and say what was done. Call it before validation.

        If they are refused, all that was typed stays.
        """
        pasted = self.typed.get("pasted") or ""
        if not (upload or pasted.strip()):
            return ""
        try:
            found = read_bytes(upload.read(MOST_BYTES + 1) if upload else pasted.encode())
        except BadTable as error:
            self.refused["upload" if upload else "pasted"] = error.faults
            return ""
        self.typed["pasted"] = ""
        if isinstance(found, Table):
            return self._fill_table(found)
        self._set(dict(fields_of(found).lists()))
        return "The case is filled in."

    def remove_issue(self, number: int) -> None:
        self._set(grid.blank_fields(number))

    @property
    def role_names(self) -> list[str]:
        return [name or ROLES[seat] for seat, name in enumerate(self._typed_names)]

    @property
    def role_fields(self) -> list[list[forms.BoundField]]:
        return [[self[f"role{seat}"], self[f"brief{seat}"]] for seat in SEATS]

    @property
    def walk_aways(self) -> list[forms.BoundField]:
        fields = [self[f"walk{seat}"] for seat in SEATS]
        for seat, (field, role) in enumerate(zip(fields, self.role_names, strict=True)):
            field.label = format_html('Walk-away for <span data-role="{}">{}</span>', seat, role)
        return fields

    @cached_property
    def cards(self) -> list[grid.Card]:
        return grid.cards(self.typed, self.role_names, self.reader.faults if self.is_strict else {})

    def clean(self) -> None:
        self.fields["first"].widget.choices = list(enumerate(self.role_names))
        self._read_table()
        for name, faults in self.refused.items():
            self.add_error(name, forms.ValidationError(faults))
        if not self.is_strict:
            return
        if self.reader.faults:
            self.add_error(None, "See the marked cells.")
        elif not self.table:
            self.add_error(None, "A case needs at least one issue.")
        for name in ("title", "role0", "role1"):
            if self.cleaned_data.get(name) == "":
                self.add_error(name, "This is needed.")
        if len({name.casefold() for name in self.role_names}) == 1:
            self.add_error("role1", "The other role has that name.")

    @property
    def scenario(self) -> Scenario:
        """The whole case. Ask only a form that is strict and valid."""
        assert self.table
        data = self.cleaned_data
        return replace(
            self.table,
            roles=tuple(Role(data[f"role{seat}"], data[f"brief{seat}"]) for seat in SEATS),
            **{name: data[name] for name in ("title", "story", "first", "move_limit")},
        )

    def passes_screening(self, coach: Coach) -> bool:
        """As with a playbook, staff see none of a blocked text unless its writer asks."""
        names = ("title", "story", "role0", "brief0", "role1", "brief1")
        texts = {name: self.cleaned_data[name] for name in names}
        labels = (label for each in self.scenario.issues for label in (each.name, *each.options))
        texts[NON_FIELD_ERRORS] = "\n".join(labels)
        by_field = {name: Submission("case", text) for name, text in texts.items()}
        # The rules say which field is at fault. The model reads it all at once, as one check.
        whole = Submission("case", "\n\n".join(texts.values()))
        if self.screen(coach, by_field, rules_only=True):
            self.screen(coach, {NON_FIELD_ERRORS: whole})
        if self.waits_because:
            self.add_error(None, self.waits_because)
        return not self.errors

    @property
    def _typed_names(self) -> list[str]:
        return [one_line(self.typed.get(f"role{seat}") or "")[:LABEL_LIMIT] for seat in SEATS]

    def _set(self, fields: dict[str, list[str]]) -> None:
        for name, values in fields.items():
            self.typed.setlist(name, values)

    def _fill_table(self, table: Table) -> str:
        typed = self._typed_names
        crossed = zip(typed, reversed(table.roles), strict=True)
        if any(name and name.casefold() == heading.casefold() for name, heading in crossed):
            table = table.swapped()
        self._set(grid.fields_for(table.issues))
        told = ["The table is filled in."]
        for seat, (name, heading) in enumerate(zip(typed, table.roles, strict=True)):
            self.typed[f"role{seat}"] = name or heading
            if name and heading and name.casefold() != heading.casefold():
                told.append(f"The points under “{heading}” went to {name}.")
            if table.walk_away:
                self.typed[f"walk{seat}"] = str(table.walk_away[seat])
        return " ".join(told)

    def _read_table(self) -> None:
        written, faults = grid.written_issues(self.typed, self.role_names), self.reader.faults
        read = zip(self.reader.issues(written), written, strict=True)
        issues = tuple(issue for issue, each in read if faults.keys().isdisjoint(each.cells))
        walk_away = []
        for seat, role in enumerate(self.role_names):
            cell = Cell(self.cleaned_data.get(f"walk{seat}", ""), f"The walk-away for {role}")
            # Until it is saved, the deals are drawn without waiting for it.
            is_awaited = not (cell.text or self.is_strict)
            walk_away.append(0 if is_awaited else self.reader.points(cell, MOST_WALK_AWAY))
            if self.is_strict and cell in faults:
                self.add_error(f"walk{seat}", faults[cell])
        if issues:
            self.table = Scenario(issues, tuple(walk_away), roles=tuple(map(Role, self.role_names)))
