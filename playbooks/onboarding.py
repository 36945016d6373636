"""The one form that creates an agent, ready to play."""

from typing import Any

from django import forms
from django.db import transaction

from accounts.locks import lock_coach
from accounts.models import Coach
from agents.forms import FaceForm, NameField
from agents.models import Agent
from agents.names import check_name_is_free
from agents.roster import add_agent, coached_by, placeholder_name, save_face
from moderation.forms import ScreenedForm
from playbooks.drafts import keep_drafts, submission
from playbooks.fields import TextField
from playbooks.models import Draft
from playbooks.stock import stock_texts
from playbooks.texts import GENERAL, NAME, PERSONA, playbook_of
from playbooks.versions import Edit, save_texts, warm_reader_cache
from players.starters import GENERAL_PLAYBOOK, PERSONA_TEMPLATES
from referee.catalog import DEFAULT_GAME_KEYS, all_games

TYPED = (NAME, PERSONA.key, *DEFAULT_GAME_KEYS)


class OnboardingForm(ScreenedForm, FaceForm):
    name = NameField()
    template = forms.ChoiceField(
        choices=list(PERSONA_TEMPLATES.items()),
        initial=next(iter(PERSONA_TEMPLATES)),
        required=False,
        widget=forms.RadioSelect,
    )
    persona = TextField(
        limit=PERSONA.limit,
        rows=3,
        label="Persona",
        help_text="This is used instead of the choice above.",
    )

    def __init__(self, coach: Coach, data: Any = None) -> None:
        super().__init__(data)
        self.coach = coach
        self.typing_key = f"new-agent:{coach.pk}"
        self.starters = {playbook_of(game): game.starter_playbook for game in all_games()}
        self.starters[GENERAL] = GENERAL_PLAYBOOK
        for text, starter in self.starters.items():
            if text.key in DEFAULT_GAME_KEYS:
                self.fields[text.key] = TextField(
                    limit=text.limit, rows=14, label=text.title, initial=starter
                )

    def playbook_fields(self) -> list[forms.BoundField]:
        """Return the starters that a newcomer looks over. The others are saved unseen."""
        return [self[key] for key in DEFAULT_GAME_KEYS]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_name_is_free(name)
        return name

    def clean_persona(self) -> str:
        persona = self.cleaned_data["persona"] or PERSONA_TEMPLATES.get(
            self.cleaned_data.get("template", "")
        )
        if not persona:
            raise forms.ValidationError("Pick a template, or describe how your agent talks.")
        return str(persona)

    def save(self) -> Agent | None:
        """Create and return the agent, or return None if the form has errors."""
        if not self.is_valid():
            return None
        typed = {key: self.cleaned_data[key] for key in TYPED if key in self.data}
        own = {key: body for key, body in typed.items() if body not in stock_texts()}
        if not self.screen(self.coach, {key: submission(key, body) for key, body in own.items()}):
            return None
        waiting = own if self.waits_because else {}
        ready = self._stock() | {key: body for key, body in typed.items() if key not in waiting}
        warm_reader_cache(ready)
        try:
            return self._create_agent(ready, waiting)
        except forms.ValidationError as error:
            self.add_error("name", error)
            return None

    def _stock(self) -> dict[str, str]:
        """Return the stock texts that stand in for any that were not sent, or not checked yet."""
        template = self.cleaned_data["template"] or self.fields["template"].initial
        starters = {text.key: starter for text, starter in self.starters.items()}
        return {PERSONA.key: PERSONA_TEMPLATES[template], **starters}

    @transaction.atomic
    def _create_agent(self, texts: dict[str, str], waiting: dict[str, str]) -> Agent:
        # Locked, so that two tabs cannot both take the plan's last place.
        coach = lock_coach(self.coach.pk)
        if coached_by(coach).count() >= coach.plan.agents:
            raise forms.ValidationError("Your plan has no room for another agent.")
        agent = add_agent(texts.pop(NAME, "") or placeholder_name(), owner=coach)
        save_face(agent, self.picked())
        save_texts(agent, texts)
        edits = {key: Edit(body, based_on=1) for key, body in waiting.items()}
        keep_drafts(agent, edits, Draft.State.WAITING)
        return agent
