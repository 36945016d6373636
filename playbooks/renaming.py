"""The form for an agent's name and settings. A new name is screened like any other text."""

from typing import Any

from django import forms

from agents.forms import NameField
from agents.models import Agent
from agents.names import check_name_is_free
from agents.roster import give_name
from moderation.forms import ScreenedForm
from playbooks.drafts import keep_drafts, submission
from playbooks.models import Draft
from playbooks.texts import NAME
from playbooks.versions import Edit


class AgentSettingsForm(ScreenedForm):
    name = NameField()
    publishes_thoughts = forms.BooleanField(
        required=False,
        label="Show my agent’s thoughts in finished replays",
        help_text="Thoughts can quote your playbook, so they are private unless you tick this.",
    )

    def __init__(self, agent: Agent, data: Any = None) -> None:
        self.agent = agent
        draft = agent.drafts.filter(text=NAME).first()
        self.latest_name = draft.body if draft else agent.name
        super().__init__(
            data, initial={"name": self.latest_name, "publishes_thoughts": agent.publishes_thoughts}
        )
        # A stale tab changes only what the coach touches there.
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"] if "name" in self.changed_data else self.latest_name
        if name != self.agent.name:
            check_name_is_free(name, besides=self.agent)
        return name

    def save(self) -> bool:
        if not self.is_valid():
            return False
        agent, name = self.agent, self.cleaned_data["name"]
        assert agent.owner
        if name != agent.name and not self.screen(agent.owner, {"name": submission(NAME, name)}):
            return False
        agent.drafts.filter(text=NAME).delete()
        if self.waits_because:
            keep_drafts(agent, {NAME: Edit(name, 0)}, Draft.State.WAITING)
            name = agent.name
        if "publishes_thoughts" in self.changed_data:
            agent.publishes_thoughts = self.cleaned_data["publishes_thoughts"]
        try:
            give_name(agent, name)
        except forms.ValidationError as error:
            agent.refresh_from_db()
            self.add_error("name", error)
        return not self.errors
