from collections.abc import Sequence
from typing import Any

from django import forms

from agents.faces import COLOURS, SHAPES
from agents.models import NAME_LIMIT
from agents.names import tidy_name


class NameField(forms.CharField):
    def __init__(
        self,
        label: str = "Name",
        *,
        limit: int = NAME_LIMIT,
        missing: str = "Your agent needs a name.",
        help_text: str = "Everyone sees it.",
    ) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            max_length=limit,
            widget=forms.TextInput({"autocomplete": "off"}),
            error_messages={
                "required": missing,
                "max_length": "The limit is %(limit_value)d characters. This has %(show_value)d.",
            },
        )

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")


def _radios(names: Sequence[str]) -> forms.ChoiceField:
    choices = [(name, name.capitalize()) for name in names]
    return forms.ChoiceField(choices=choices, required=False, widget=forms.RadioSelect)


class FaceForm(forms.Form):
    """The fields that `agents/_face_picker.html` shows."""

    shape = _radios(SHAPES)
    colour = _radios(COLOURS)

    def picked(self) -> dict[str, str]:
        """Return the parts of the face that the coach changed, by the agent's field."""
        changed = FaceForm.base_fields.keys() & self.changed_data
        return {part: self.cleaned_data[part] for part in changed}
