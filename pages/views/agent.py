from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from agents.models import Agent
from agents.roster import agent_or_404, own_agent_or_404
from coaching.reviews import LOOKED_AT, recurring_mistakes
from ladder.charts import rating_charts
from matches.lists import seats_of
from matches.records import shown_record
from playbooks.renaming import AgentSettingsForm
from playbooks.texts import PERSONA, all_texts

RECENT_MATCHES = 10


def agent_page(request: HttpRequest, slug: str) -> HttpResponse:
    agent = agent_or_404(slug)
    if slug != agent.slug:
        return redirect(agent)
    record = shown_record(agent)
    # Without the bodies, so that no template can show a playbook by mistake.
    versions = list(agent.versions.order_by("-number").values("pk", "text", "number", "note"))
    shelves = [
        (text, [(v, record.of_version(v["pk"])) for v in versions if v["text"] == text.key])
        for text in all_texts().values()
    ]
    context = {
        "agent": agent,
        "is_owner": agent.belongs_to(request.user.pk) and agent.kind == Agent.Kind.COACHED,
        "persona": agent.versions.filter(text=PERSONA.key).order_by("number").last(),
        "record": record,
        "recurring": recurring_mistakes(agent),
        "rating_charts": rating_charts(agent),
        "looked_at": LOOKED_AT,
        "shelves": [(text, shelf) for text, shelf in shelves if shelf],
        "seats": seats_of(agent)[:RECENT_MATCHES],
    }
    return render(request, "agents/agent.html", context)


@login_required
def agent_settings(request: HttpRequest, slug: str) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    form = AgentSettingsForm(agent, request.POST or None)
    if form.save():
        if form.waits_because:
            messages.info(request, form.waiting_notice)
        else:
            messages.success(request, "Saved.")
        return redirect(agent)
    return render(request, "agents/settings.html", {"agent": agent, "form": form})
