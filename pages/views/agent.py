from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from agents.models import Agent
from agents.roster import agent_or_404, own_agent_or_404
from coaching.reviews import MATCHES_REVIEWED, recurring_mistakes
from competitions.ladder.charts import rating_charts
from matches.challenges import games_to_challenge
from matches.lists import seats_of
from matches.records import Record, shown_record
from matches.scouting import MATCHES_SCOUTED, head_to_head, tendencies_of
from playbooks.drafts import discard
from playbooks.renaming import AgentSettingsForm
from playbooks.texts import NAME, PERSONA, all_texts
from referee.game import Game

RECENT_MATCHES = 10
RECENT_VERSIONS, MOST_VERSIONS_SHOWN, VERSIONS_A_PAGE = 3, 10, 25


def agent_page(request: HttpRequest, slug: str) -> HttpResponse:
    agent = agent_or_404(slug)
    if slug != agent.slug:
        return redirect(agent)
    record = shown_record(agent, for_owner=_is_owner(request, agent))
    context = {
        "agent": agent,
        "is_owner": _is_owner(request, agent),
        "persona": agent.versions.filter(text=PERSONA.key).order_by("number").last(),
        "record": record,
        "has_reviews": any(line.game.review for line in record.overall()),
        "tendencies": tendencies_of(agent).items(),
        "scouted": MATCHES_SCOUTED,
        "head_to_head": [
            line for own in _own_agents(request, agent) for line in head_to_head(own, agent)
        ],
        "challenges": _challenges(request, agent),
        "recurring": recurring_mistakes(agent),
        "rating_charts": rating_charts(agent),
        "looked_at": MATCHES_REVIEWED,
        "version_lists": list(_version_lists(agent, record)),
        "seats": seats_of(agent, for_owner=_is_owner(request, agent))[:RECENT_MATCHES],
    }
    return render(request, "agents/agent.html", context)


def versions_page(request: HttpRequest, slug: str, text_key: str) -> HttpResponse:
    agent = agent_or_404(slug)
    versions = [each for each in _versions(agent) if each["text"] == text_key]
    if not versions:
        raise Http404
    page = Paginator(versions, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "agent": agent,
        "is_owner": _is_owner(request, agent),
        "text": all_texts()[text_key],
        "page": page,
        "versions": _with_records(page, shown_record(agent, for_owner=_is_owner(request, agent))),
    }
    return render(request, "agents/versions.html", context)


def _own_agents(request: HttpRequest, besides: Agent) -> list[Agent]:
    if not request.user.is_authenticated or besides.belongs_to(request.user.pk):
        return []
    return list(Agent.objects.filter(owner=request.user.pk, closed_at=None))


def _challenges(request: HttpRequest, agent: Agent) -> list[Game]:
    return [] if agent.belongs_to(request.user.pk) else games_to_challenge(agent)


def _is_owner(request: HttpRequest, agent: Agent) -> bool:
    return agent.belongs_to(request.user.pk) and agent.kind == Agent.Kind.COACHED


def _versions(agent: Agent) -> list[Any]:
    # Without the bodies, so that no template can show a playbook by mistake.
    return list(agent.versions.order_by("-number").values("pk", "text", "number", "note"))


def _with_records(versions: Iterable[Any], record: Record) -> list[Any]:
    return [(version, record.of_version(version["pk"])) for version in versions]


def _version_lists(agent: Agent, record: Record) -> Iterator[tuple[Any, ...]]:
    """Yield each text, its newest and played versions, and its count of versions."""
    versions, played = _versions(agent), record.played_versions()
    for text in all_texts().values():
        if own := [each for each in versions if each["text"] == text.key]:
            older = [each for each in own[RECENT_VERSIONS:] if each["pk"] in played]
            shown = [*own[:RECENT_VERSIONS], *older][:MOST_VERSIONS_SHOWN]
            yield text, _with_records(shown, record), len(own)


@login_required
def agent_settings(request: HttpRequest, slug: str) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    if "discard" in request.POST:
        discard(agent, [NAME], [request.POST["discard"]])
        return redirect("agent-settings", agent.slug)
    form = AgentSettingsForm(agent, request.POST or None, request.GET.get("show", ""))
    if form.save():
        if form.waits_because:
            messages.info(request, form.waiting_notice)
        else:
            messages.success(request, "Saved.")
        return redirect(agent)
    return render(request, "agents/settings.html", {"agent": agent, "form": form})
