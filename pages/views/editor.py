from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from agents.models import Agent
from agents.roster import own_agent_or_404
from matches.access import Sight
from matches.start import running_match
from matches.transcript import moments
from pages.query import whole_from_query
from pages.views.dashboard import go_and_play
from playbooks.editor import EditorForm
from playbooks.fields import clean_text
from playbooks.models import Version
from playbooks.texts import GAME_PLAYBOOK_LIMIT, GENERAL, PERSONA, all_texts
from players.reader import Reading, read_playbook
from players.turn import Texts
from referee.game import Game
from referee.phrases import listed


@never_cache
@login_required
def editor(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    form = EditorForm(agent, game, request.POST if request.method == "POST" else None)
    if form.is_bound and (saved := form.save()) is not None:
        messages.success(request, _what_was_saved(saved))
        if "play" not in request.POST:
            return redirect(request.get_full_path())
        if saved and running_match(agent):
            messages.info(
                request, "This match began before you saved. The next one uses the change."
            )
        return go_and_play(request, agent, game)
    context = {
        "agent": agent,
        "game": game,
        "form": form,
        "reading": _read(game, form["general"].value(), form["playbook"].value()),
        **_replay_beside(request, agent),
    }
    return render(request, "playbooks/editor.html", context)


@require_POST
@login_required(redirect_field_name=None)
def reading(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """What the practice bot would follow, for the text as it is being typed."""
    own_agent_or_404(request, slug)
    found = _read(game, request.POST.get("general"), request.POST.get("playbook"))
    return render(request, "playbooks/_reading.html", {"game": game, "reading": found})


@require_POST
@login_required(redirect_field_name=None)
def discard_drafts(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    agent.drafts.filter(text__in=[game.key, GENERAL.key, PERSONA.key]).delete()
    return redirect("editor", agent.slug, game)


def _read(game: Game, general: str | None, playbook: str | None) -> Reading:
    general, playbook = (clean_text(t or "")[:GAME_PLAYBOOK_LIMIT] for t in (general, playbook))
    return read_playbook(game, Texts(general=general, playbook=playbook).playbooks)


def _what_was_saved(saved: list[Version]) -> str:
    if not saved:
        return "Nothing changed, so there is no new version."
    return f"Saved: {listed(f'{all_texts()[v.text].title} version {v.number}' for v in saved)}."


def _replay_beside(request: HttpRequest, agent: Agent) -> dict[str, Any]:
    """The replay, cut after the move in question: on a phone the editor goes in between."""
    match_id = whole_from_query(request, "match")
    seat = agent.seats.filter(match=match_id).first() if match_id else None
    if seat is None:
        return {}
    sight = Sight.or_404(seat.match_id, request.user.pk)
    shown = moments(sight.match.game, sight.events_known_to([seat.number]), sight.names)
    own = [index for index, moment in enumerate(shown) if moment.event.seat == seat.number]
    asked = [index for index in own if shown[index].anchor == request.GET.get("move")]
    cut = (asked or own or [len(shown)])[-1] + 1
    return {"match": sight.match, "own_seat": seat, "before": shown[:cut], "after": shown[cut:]}
