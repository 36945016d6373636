"""Form fields and cleaning for the text that people type and paste."""

import re
from typing import Any

from django import forms

from playbooks.models import KEY_LENGTH
from referee.moves import UNSTORABLE

LINE_BREAK = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")


def clean_text(typed: str) -> str:
    """Normalise line ends, and drop trailing space and characters that cannot be stored."""
    lines = LINE_BREAK.split(typed.replace("\ufeff", ""))
    return "\n".join(UNSTORABLE.sub("", line).rstrip() for line in lines).strip("\n")


def clean_key(sent: str) -> str:
    """Return the value if it could be a tab's key or a fingerprint, or else ""."""
    return sent if len(sent) <= KEY_LENGTH and sent.isascii() and sent.isalnum() else ""


def hidden_number() -> forms.IntegerField:
    return forms.IntegerField(
        required=False, min_value=0, max_value=2**31 - 1, widget=forms.HiddenInput
    )


class KeyField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput)

    def to_python(self, value: Any) -> str:
        return clean_key(value or "")


class TextField(forms.CharField):
    """A text area with a limit but no `maxlength`, which would silently cut what is pasted."""

    def __init__(self, *, limit: int, rows: int = 6, **options: Any) -> None:
        self.limit = limit
        widget = forms.Textarea({"rows": rows, "data-limit": limit})
        super().__init__(required=False, strip=False, widget=widget, **options)

    def to_python(self, value: Any) -> str:
        return clean_text(super().to_python(value) or "")

    def validate(self, value: str) -> None:
        if len(value) > self.limit:
            raise forms.ValidationError(
                f"This has {len(value):,} characters, and the limit is {self.limit:,}. "
                f"Please cut {len(value) - self.limit:,}."
            )
