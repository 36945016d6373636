from collections import defaultdict
from itertools import groupby, pairwise
from operator import attrgetter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from agents.models import Agent
from agents.roster import agent_or_404, own_agent_or_404
from competitions.ladder.charts import rating_charts
from matches.challenges import games_to_challenge
from matches.lists import recent_seats
from matches.records import Record, shown_record
from matches.scouting import MATCHES_SCOUTED, head_to_head, tendencies_of
from pages.version_rows import version_row
from playbooks.drafts import discard
from playbooks.models import Version
from playbooks.renaming import AgentSettingsForm
from playbooks.texts import NAME, PERSONA, all_texts, editor_game
from referee.catalog import GAME_KEYS
from referee.game import Game

RECENT_MATCHES = 5
RECENT_VERSIONS, MOST_VERSIONS_SHOWN, VERSIONS_A_PAGE = 3, 10, 25


def agent_page(request: HttpRequest, slug: str, text_key: str = "") -> HttpResponse:
    """Show an agent. With `text_key`, the rows are pages of every version of that one text."""
    agent = agent_or_404(slug)
    if slug != agent.slug and not text_key:
        return redirect(agent)
    is_owner = agent.belongs_to(request.user.pk) and agent.kind == Agent.Kind.COACHED
    record, versions = shown_record(agent, for_owner=is_owner), _versions(agent, is_owner)
    page = None
    if not text_key:
        shown = _worth_a_row(versions, record)
    elif text_key in versions:
        page = Paginator(versions[text_key], VERSIONS_A_PAGE).get_page(request.GET.get("page"))
        shown = list(page)
    else:
        raise Http404
    before = {new: old for own in versions.values() for new, old in pairwise(own)}
    rows = [version_row(each, before.get(each), record, for_owner=is_owner) for each in shown]
    context = {
        "agent": agent,
        "is_owner": is_owner,
        "persona": next(iter(versions.get(PERSONA.key, [])), None),
        "record": record,
        "shelves": [
            (text, list(own), len(versions[text.key]), editor_game(text.key))
            for text, own in groupby(rows, attrgetter("text"))
        ],
        "page": page,
        "tendencies": tendencies_of(agent).items(),
        "scouted": MATCHES_SCOUTED,
        "head_to_head": [
            line for own in _own_agents(request, agent) for line in head_to_head(own, agent)
        ],
        "challenges": _challenges(request, agent),
        "rating_charts": rating_charts(agent),
        "seats": recent_seats(agent, RECENT_MATCHES, for_owner=is_owner),
    }
    return render(request, "agents/agent.html", context)


def _own_agents(request: HttpRequest, besides: Agent) -> list[Agent]:
    if not request.user.is_authenticated or besides.belongs_to(request.user.pk):
        return []
    return list(Agent.objects.filter(owner=request.user.pk, closed_at=None))


def _challenges(request: HttpRequest, agent: Agent) -> list[Game]:
    return [] if agent.belongs_to(request.user.pk) else games_to_challenge(agent)


def _versions(agent: Agent, is_owner: bool) -> dict[str, list[Version]]:
    """Return each text's versions, newest first. Only the owner's page needs their words."""
    by_text = defaultdict(list)
    versions = agent.versions.order_by("-number").defer("readings")
    for each in versions if is_owner else versions.defer("body"):
        by_text[each.text].append(each)
    return dict(by_text)


def _worth_a_row(versions: dict[str, list[Version]], record: Record) -> list[Version]:
    """Return the newest and the played versions of texts that have changed, or games played."""
    played, shown = record.played_versions(), []
    for key in all_texts():
        own = versions.get(key, [])
        if len(own) > 1 or (key in GAME_KEYS and any(each.pk in played for each in own)):
            older = [each for each in own[RECENT_VERSIONS:] if each.pk in played]
            shown += [*own[:RECENT_VERSIONS], *older][:MOST_VERSIONS_SHOWN]
    return shown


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
