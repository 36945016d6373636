from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import truncatechars

from accounts.locks import lock_for_share
from accounts.models import Coach
from accounts.throttle import SITE_AT_FAULT, within_limit
from agents.locks import lock_agents_for_share
from agents.models import Agent
from agents.roster import agent_or_404
from matches.access import MatchAccess, Visitor
from matches.models import Match
from moderation.models import Flag
from moderation.rules import mask
from playbooks.fields import TextField
from playbooks.texts import PERSONA


class _Form(forms.Form):
    subject = forms.ChoiceField(label="What should staff look at?")
    complaint = TextField(limit=500, rows=4, label="What is wrong with it? (optional)")

    @transaction.atomic
    def _flag(
        self,
        reporter_id: int | None,
        agent: Agent | None,
        person_id: int | None = None,
        **about: Any,
    ) -> None:
        agent = next(iter(lock_agents_for_share([agent] if agent else [])), None)
        person_id = next(iter(lock_for_share(Coach, [person_id] if person_id else [])), None)
        Flag.objects.create(
            source=Flag.Source.REPORT,
            agent=agent,
            coach_id=agent.owner_id if agent else person_id,
            reporter_id=reporter_id,
            complaint=mask(self.cleaned_data["complaint"]),
            **about,
        )


class AgentReportForm(_Form):
    def __init__(self, agent: Agent, data: Any = None) -> None:
        super().__init__(data)
        self.agent = agent
        self.persona = agent.versions.filter(text=PERSONA.key).order_by("number").last()
        choices = {"name": "Its name"}
        if self.persona and self.persona.body and not self.persona.is_hidden:
            choices["persona"] = "Its persona"
        self.fields["subject"].choices = choices  # type: ignore[attr-defined]

    def save(self, reporter_id: int | None) -> None:
        if self.persona and self.cleaned_data["subject"] == "persona":
            self._flag(reporter_id, self.agent, field="persona", persona_id=self.persona.pk)
        else:
            self._flag(reporter_id, self.agent, field="name", marked=self.agent.name)


class ReportForm(_Form):
    def __init__(self, access: MatchAccess, data: Any = None) -> None:
        super().__init__(data)
        self.access = access
        # A report shows the message to staff, so it may not carry secrets that are still shut.
        events = access.events if access.sees_secrets else access.events_known_to([])
        choices = {
            "": "Choose a message, name or persona",
            "Messages": {
                f"message:{e.seat}:{e.step}": f"{access.names[e.seat]}: {truncatechars(e.say, 60)}"
                for e in events
                if e.was_heard and e.seat is not None
            },
            "Names": {f"name:{seat.number}:0": seat.name for seat in access.seats},
            "Personas": {
                f"persona:{seat.number}:0": f"The persona of {seat.name}"
                for seat in access.seats
                if seat.persona and not seat.persona.is_hidden
            },
        }
        self.fields["subject"].choices = choices  # type: ignore[attr-defined]

    def save(self, reporter_id: int | None) -> None:
        field, number, step = self.cleaned_data["subject"].split(":")
        seat = self.access.seats[int(number)]
        self._flag(
            reporter_id,
            seat.agent,
            seat.coach_id,
            field=field,
            match_id=seat.match_id,
            step=int(step),
            seat=seat.number,
            persona_id=seat.persona_id if field == "persona" else None,
            marked=seat.name if field == "name" else "",
        )


def report(request: HttpRequest, match_id: int) -> HttpResponse:
    access = MatchAccess.or_404(match_id, Visitor.of(request))
    return _take_report(request, ReportForm(access, request.POST or None), match=access.match)


def report_agent(request: HttpRequest, slug: str) -> HttpResponse:
    agent = agent_or_404(slug)
    if agent.is_house:
        raise Http404
    return _take_report(request, AgentReportForm(agent, request.POST or None), agent=agent)


def _take_report(
    request: HttpRequest, form: ReportForm | AgentReportForm, **about: Match | Agent
) -> HttpResponse:
    status = HTTPStatus.OK
    if form.is_valid():
        if is_allowed := within_limit(request, "report"):
            form.save(request.user.pk)
            messages.success(request, "Thank you. Staff will look at it.")
            return redirect(*about.values())
        if is_allowed is None:
            status, refusal = HTTPStatus.SERVICE_UNAVAILABLE, SITE_AT_FAULT
        else:
            status = HTTPStatus.TOO_MANY_REQUESTS
            refusal = "That is a lot of reports. Please send this one in an hour."
        form.add_error("complaint", refusal)
    return render(request, "moderation/report.html", {"form": form, **about}, status=status)
