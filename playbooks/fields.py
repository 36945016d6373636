"""Text as people paste it."""

import re
from typing import Any

from django import forms

from referee.moves import UNSTORABLE

LINE_BREAK = re.compile("\r\n|[\r\n\v\f\x85\u2028\u2029]")


def clean_text(typed: str) -> str:
    """One kind of line end, and no trailing space. Everything else stays as it was typed."""
    lines = LINE_BREAK.split(typed.replace("\ufeff", ""))
    return "\n".join(UNSTORABLE.sub("", line).rstrip() for line in lines).strip("\n")


class TextField(forms.CharField):
    """It has no `maxlength`, with which a browser would silently cut what is pasted."""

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
