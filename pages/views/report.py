from http import HTTPStatus
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import truncatechars

from accounts.throttle import within_limit
from matches.access import Sight
from moderation.messages import WITHHELD
from moderation.models import Flag
from moderation.rules import mask
from playbooks.fields import TextField


class ReportForm(forms.Form):
    subject = forms.ChoiceField(label="What should staff look at?")
    complaint = TextField(limit=500, rows=4, label="What is wrong with it? (optional)")

    def __init__(self, sight: Sight, data: Any = None) -> None:
        super().__init__(data)
        self.sight = sight
        # A report shows the message to staff, so it may not carry a running match's secrets.
        events = sight.events_known_to([]) if sight.match.is_running else sight.events
        choices = {
            "": "Choose a message, name or persona",
            "Messages": {
                f"message:{e.seat}:{e.step}": f"{sight.names[e.seat]}: {truncatechars(e.say, 60)}"
                for e in events
                if e.say not in ("", WITHHELD) and e.seat is not None
            },
            "Names": {f"name:{seat.number}:0": seat.name for seat in sight.seats},
            "Personas": {f"persona:{s.number}:0": f"The persona of {s.name}" for s in sight.seats},
        }
        self.fields["subject"].choices = choices  # type: ignore[attr-defined]

    def save(self, reporter_id: int | None) -> None:
        field, seat, step = self.cleaned_data["subject"].split(":")
        agent = self.sight.seats[int(seat)].agent
        Flag.objects.create(
            source=Flag.Source.REPORT,
            field=field,
            coach_id=agent.owner_id if agent else None,
            match_id=self.sight.match.pk,
            step=int(step),
            seat=int(seat),
            reporter_id=reporter_id,
            complaint=mask(self.cleaned_data["complaint"]),
        )


def report(request: HttpRequest, match_id: int) -> HttpResponse:
    sight = Sight.or_404(match_id, request.user.pk)
    form, status = ReportForm(sight, request.POST or None), HTTPStatus.OK
    if form.is_valid():
        if within_limit(request, "report"):
            form.save(request.user.pk)
            messages.success(request, "Thank you. Staff will look at it.")
            return redirect(sight.match)
        status = HTTPStatus.TOO_MANY_REQUESTS
        form.add_error("complaint", "That is a lot of reports. Please send this one in an hour.")
    context = {"form": form, "match": sight.match}
    return render(request, "moderation/report.html", context, status=status)
