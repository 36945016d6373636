from django import forms

from accounts.coaches import normal_email


class SignInForm(forms.Form):
    email = forms.EmailField(
        label="Email address",
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email", "autofocus": True}),
        error_messages={"invalid": "That does not look like an email address."},
    )
    next = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_email(self) -> str:
        return normal_email(self.cleaned_data["email"])
