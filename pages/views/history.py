from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from agents.roster import own_agent_or_404
from matches.records import record_of
from pages.query import whole_from_query
from playbooks.differences import word_differences
from playbooks.texts import all_texts
from playbooks.versions import restore
from referee.catalog import GAME_KEYS


@never_cache
@login_required
def history(request: HttpRequest, slug: str, text_key: str) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    versions = {v.number: v for v in agent.versions.filter(text=text_key).order_by("-number")}
    if not versions:
        raise Http404
    new = versions.get(whole_from_query(request, "to") or 0) or versions[max(versions)]
    old = versions.get(whole_from_query(request, "from") or new.number - 1, new)
    record = record_of(agent)
    context = {
        "agent": agent,
        "text": all_texts()[text_key],
        "editor_game": text_key if text_key in GAME_KEYS else GAME_KEYS[0],
        "versions": [(version, record.of_version(version.pk)) for version in versions.values()],
        "old": old,
        "new": new,
        "runs": word_differences(old.body, new.body),
    }
    return render(request, "playbooks/history.html", context)


@require_POST
@login_required(redirect_field_name=None)
def restore_version(request: HttpRequest, slug: str, text_key: str, number: int) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    if saved := restore(get_object_or_404(agent.versions, text=text_key, number=number)):
        messages.success(request, f"Version {number} is back, as version {saved[0].number}.")
    else:
        messages.info(request, f"Version {number} is the same as the current one.")
    return redirect("history", agent.slug, text_key)
