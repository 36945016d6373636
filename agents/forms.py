from typing import Any

from django import forms

from agents.models import NAME_LIMIT
from agents.names import tidy_name


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label="Name",
            help_text="Everyone sees it. You can change it later.",
            max_length=NAME_LIMIT,
            widget=forms.TextInput({"autocomplete": "off"}),
            error_messages={
                "required": "Your agent needs a name.",
                "max_length": "The limit is %(limit_value)d characters. This has %(show_value)d.",
            },
        )

    def to_python(self, value: Any) -> str:
        return tidy_name(super().to_python(value) or "")
