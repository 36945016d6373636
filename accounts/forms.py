from django import forms

from accounts.coaches import normal_email
from accounts.links import own_path


class OwnPathField(forms.Field):
    """Anything but a path of this site is dropped, since nobody can correct a hidden field."""

    widget = forms.HiddenInput

    def to_python(self, value: str | None) -> str:
        return own_path(value or "")


class SignInForm(forms.Form):
    email = forms.EmailField(
        label="Email address",
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
        error_messages={"invalid": "That does not look like an email address."},
    )
    next = OwnPathField(required=False)

    def clean_email(self) -> str:
        return normal_email(self.cleaned_data["email"])
