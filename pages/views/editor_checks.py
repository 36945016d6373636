"""Lab work that starts from the editor's unsaved texts."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from agents.roster import own_agent_or_404
from coaching.lab import drills, quick_check
from coaching.lab.positions import current_texts
from matches.start_buttons import start_and_redirect
from pages.views.editor import editor_page, editor_url, replay_query
from playbooks.editor import EditorForm
from referee.game import Game

NOTHING_TO_CHECK = (
    "Nothing differs from the saved version. Change a line, and check before you save."
)


@require_POST
@login_required(redirect_field_name=None)
def run_quick_check(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    form, saved = EditorForm(agent, game, request.POST), current_texts(agent, game)
    if (draft := form.try_out(saved)) is None:
        return editor_page(request, form, game)
    if draft == saved:
        messages.info(request, NOTHING_TO_CHECK)
        form.reopen()
        return editor_page(request, form, game)
    back = editor_url(request, agent, game)
    start = partial(quick_check.start, agent, game, draft)
    return start_and_redirect(request, agent, start, replay_query(request), back)


@require_POST
@login_required(redirect_field_name=None)
def run_drills(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """Start the drills on the editor's texts if they were sent, or else on the saved ones."""
    agent = own_agent_or_404(request, slug)
    texts, back = current_texts(agent, game), reverse("lab", args=[agent.slug, game])
    if "playbook" in request.POST:
        form = EditorForm(agent, game, request.POST)
        if (draft := form.try_out(texts)) is None:
            return editor_page(request, form, game)
        texts, back = draft, editor_url(request, agent, game)
    return start_and_redirect(
        request, agent, lambda: drills.start(agent, game, texts), replay_query(request), back
    )
