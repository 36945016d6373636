from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.links import safe_path
from agents.roster import own_agent_or_404
from matches.parameters import int_from_query
from matches.records import record_of
from moderation.saves import screen_save
from pages.views.agent import VERSIONS_A_PAGE
from playbooks.differences import word_differences
from playbooks.drafts import submission
from playbooks.texts import all_texts, editor_game
from playbooks.versions import restore


@never_cache
@login_required
def history(request: HttpRequest, slug: str, text_key: str) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    versions = agent.versions.filter(text=text_key).order_by("-number")
    if not (current := versions.first()):
        raise Http404
    new = versions.filter(number=int_from_query(request, "to") or 0).first() or current
    old = versions.filter(number=int_from_query(request, "from") or new.number - 1).first() or new
    page = Paginator(versions, VERSIONS_A_PAGE).get_page(request.GET.get("page"))
    record = record_of(agent, for_owner=True)
    context = {
        "agent": agent,
        "text": all_texts()[text_key],
        "editor": _editor_to_return_to(request)
        or reverse("editor", args=[agent.slug, editor_game(text_key)]),
        "current": current,
        "numbers": versions.values_list("number", flat=True),
        "page": page,
        "versions": [(version, record.totals_of(version.pk)) for version in page],
        "old": old,
        "new": new,
        "runs": word_differences(old.body, new.body),
    }
    return render(request, "playbooks/history.html", context)


@require_POST
@login_required(redirect_field_name=None)
def restore_version(request: HttpRequest, slug: str, text_key: str, number: int) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    version = get_object_or_404(agent.versions, text=text_key, number=number)
    # Staff may have added a term since it was saved.
    submitted = {text_key: submission(text_key, version.body)}
    if version.is_hidden or screen_save(signed_in(request), submitted, rules_only=True):
        messages.error(request, f"Version {number} breaks the rules of conduct, so it stays put.")
    elif saved := restore(version):
        messages.success(request, f"Version {number} is back, as version {saved[0].number}.")
    else:
        messages.info(request, f"Version {number} is the same as the current one.")
    address = reverse("history", args=[agent.slug, text_key])
    editor = _editor_to_return_to(request)
    return redirect(f"{address}?{urlencode({'next': editor})}" if editor else address)


def _editor_to_return_to(request: HttpRequest) -> str:
    """Return the path of the editor that the coach came from. Shared texts are in every one."""
    return safe_path(request.GET.get("next", ""))
