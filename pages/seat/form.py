"""The form of one move, made from the legal moves. Only `referee.moves.parse` judges a move."""

from typing import Any

from django import forms
from django.http import QueryDict

from referee.asks import Ask, Counts, Target
from referee.moves import SAY_LIMIT, IllegalMove, parse
from referee.shapes import JsonObject


class Message(forms.Field):
    def to_python(self, value: Any) -> str:
        # A browser sends a line break as two characters, and counts it as one.
        return str(value or "").replace("\r\n", "\n").strip()

    def validate(self, value: str) -> None:
        # `parse` would cut it short, which loses words.
        if len(value) > SAY_LIMIT:
            raise forms.ValidationError(
                f"Not sent: a message can have {SAY_LIMIT} characters, and yours has {len(value)}."
            )


class Amount(forms.IntegerField):
    """One number of a `Counts`: typed, or added up from the items that were tapped."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: Any) -> int:
        whole = super().to_python
        return sum(whole(each) or 0 for each in value or ())


class MoveForm(forms.Form):
    action = forms.Field(required=False)

    def __init__(self, ask: Ask, data: QueryDict) -> None:
        super().__init__(data)
        self.ask = ask
        if ask.talk:
            self.fields["say"] = Message()
        self.argument = ask.actions.get(data.get("action", ""))
        if isinstance(self.argument, Target):
            missing = {"required": "Tap a player first."}
            self.fields[Target.name] = forms.IntegerField(error_messages=missing)
        elif self.argument:
            self.fields |= {name: Amount() for name in amount_names(self.argument)}

    def clean(self) -> JsonObject:
        """Leave the move in `cleaned_data`, as the JSON that `parse` reads."""
        move = self.cleaned_data
        if self.errors:
            return move
        if isinstance(counts := self.argument, Counts):
            move[counts.name] = [move.pop(name) for name in amount_names(counts)]
        try:
            parse(self.ask, move)
        except IllegalMove:
            raise forms.ValidationError("Not sent: the rules do not allow that move.") from None
        return move


def amount_names(counts: Counts) -> list[str]:
    return [f"{counts.name}-{index}" for index in range(len(counts.limits))]
