from typing import Any

from django import forms

from agents.models import NAME_LIMIT, Agent
from agents.names import check_name_is_free, tidy_name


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


class AgentSettingsForm(forms.Form):
    name = NameField()
    publishes_thoughts = forms.BooleanField(
        required=False,
        label="Show my agent’s thoughts in finished replays",
        help_text="Its thoughts can give your playbook away, so they are private unless you tick "
        "this.",
    )

    def __init__(self, agent: Agent, data: Any = None) -> None:
        self.agent = agent
        initial = {"name": agent.name, "publishes_thoughts": agent.publishes_thoughts}
        super().__init__(data, initial=initial)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name != self.agent.name:
            check_name_is_free(name, besides=self.agent)
        return name
