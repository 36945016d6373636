from django import forms

from accounts.coaches import normalise_email
from accounts.links import safe_path
from accounts.recovery import LENGTH, normalise_word


class SafePathField(forms.Field):
    """A hidden path on this site. Any other value is dropped, since nobody can correct it."""

    widget = forms.HiddenInput

    def to_python(self, value: str | None) -> str:
        return safe_path(value or "")


class SignInForm(forms.Form):
    email = forms.EmailField(
        label="Email address",
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
        error_messages={"invalid": "That does not look like an email address."},
    )
    next = SafePathField(required=False)

    def clean_email(self) -> str:
        return normalise_email(self.cleaned_data["email"])


class RecoveryForm(forms.Form):
    word = forms.CharField(
        label="Your recovery word",
        help_text=f"The {LENGTH} letters that you wrote down. Capitals and spaces do not matter.",
        max_length=200,
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "characters",
                "autocorrect": "off",
                "spellcheck": "false",
            }
        ),
    )

    def clean_word(self) -> str:
        word = normalise_word(self.cleaned_data["word"])
        if len(word) != LENGTH:
            raise forms.ValidationError(f"A word has {LENGTH} letters, and that has {len(word)}.")
        return word
