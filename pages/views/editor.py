import re
import secrets
from collections.abc import Mapping
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from agents.models import Agent
from agents.roster import own_agent_or_404
from coaching.lab import steps
from coaching.lab.change import Change, Side
from coaching.model_reviews import findings_of, stored_review
from coaching.models import Job
from coaching.suggestions import search_of
from competitions.assignments.lookups import assignment_of, work_named
from competitions.assignments.playing import offer_for
from competitions.assignments.roles import work_of
from competitions.assignments.views.context import briefing
from competitions.assignments.views.steps import start_requested
from competitions.tournaments.lookups import tournaments_of
from matches.access import MatchAccess, Visitor
from matches.lines import lines_of
from matches.models import Match
from matches.offers import Offer, Offers
from matches.parameters import int_from_query
from matches.path import progress_of
from matches.start import running_match
from matches.start_buttons import start_and_redirect
from playbooks.editor import EditorForm
from playbooks.fields import clean_key, clean_text
from playbooks.models import KEY_LENGTH, Version
from playbooks.readings import PlaybookReading, is_read_differently, read_together
from playbooks.suggested_edits import DoesNotFit, pinned_edit
from playbooks.texts import GAME_PLAYBOOK_LIMIT, PERSONA, all_texts
from playbooks.wordings import with_wording
from players.lessons import with_hint
from players.reading.suggestions import picker
from players.voice import nearest_voice
from referee.game import Game
from referee.phrases import listed

PLAYBOOKS = ("general", "playbook")
NOTHING_TO_TEST = "Nothing differs from the saved version. Change a line, and then test it."
ADD_BUTTON = re.compile(r"(general|playbook)\n(\d{0,9})\n(.*)\n(.+)", re.DOTALL)


@never_cache
@login_required
def editor(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    show, tab = (clean_key(request.GET.get(name, "")) for name in ("show", "tab"))
    form = EditorForm(agent, game, request.POST if request.method == "POST" else None, show, tab)
    if form.is_bound and (saved := form.save()) is not None:
        return _after_saving(request, form, saved, game)
    return editor_page(request, form, game)


def editor_page(request: HttpRequest, form: EditorForm, game: Game) -> HttpResponse:
    agent = form.agent
    context: dict[str, Any] = {
        "agent": agent,
        "game": game,
        "form": form,
        "here": editor_url(request, agent, game),
        "replay_query": replay_query(request),
        "draft_url": _draft_url(request, agent, game),
        "tournaments": [each for each in tournaments_of(agent) if each.game is game],
        "follows_playbooks": settings.ENGINE.follows_playbooks(game),
        "test": steps.first_step(agent, game),
        "has_tests": agent.jobs.filter(game_key=game.key).exists(),
    }
    opinions = agent.jobs.filter(kind=Job.Kind.ADVICE, status=Job.Status.DONE, game_key=game.key)
    if job := opinions.filter(pk=int_from_query(request, "advice") or 0).first():
        form.suggest(job.result["new"], instead_of=job.result["old"])
    if access := _match_beside(request, agent):
        context |= _cut_at_move(access, request.GET.get("move"))
        if "review" in request.GET:
            _suggest_reviews_edit(form, access, game)
    if "suggest" in request.GET and not form.is_bound:
        _suggest_tried_line(request, form, game)
    context["again"] = Offers(agent).again_at(game, access.coached_seat if access else None)
    context |= _for_an_assignment(request, context["again"], access)
    if access and access.match.is_confidential and context.get("case"):
        # The story and the brief stand above the replay already.
        context["before"] = [line for line in context["before"] if line.moment.event.step]
    if context["again"].request.kind == Match.Kind.PATH:
        stage = context["stage"] = progress_of(agent)[game.key].stage
        context["hint_url"] = editor_url(request, agent, game, hint="1")
        if "hint" in request.GET and stage and (lesson := stage.hint):
            form.suggest_playbook(with_hint(form.initial["playbook"], lesson))
    if _shows_readings(game):
        context |= _as_the_bots_read(form, game)
    return render(request, "playbooks/editor.html", context)


def _for_an_assignment(
    request: HttpRequest, again: Offer, access: MatchAccess | None
) -> dict[str, Any]:
    """Keep the editor in the assignment of its link, its replay or the match that it repeats."""
    coach_id, linked = request.user.pk, request.GET.get("assignment", "")
    played_for = assignment_of(access.match, coach_id) if access and not linked else None
    if played_for:
        work = work_of(played_for, coach_id)
    else:
        work = work_named(linked or again.request.assignment, coach_id)
    if not work or work.assignment.game is not again.request.game:
        return {}
    return {
        "assignment": work.assignment,
        "case": briefing(work.assignment, work),
        "again": offer_for(again.agent, work.assignment, is_again=not linked),
    }


def _suggest_reviews_edit(form: EditorForm, access: MatchAccess, game: Game) -> None:
    findings = findings_of(stored_review(access), access)
    if findings and findings.edit and access.coached_seat and access.match.game is game:
        old, new = pinned_edit(
            findings.edit.old, findings.edit.new, access.coached_seat.texts.playbook
        )
        form.suggest(new, instead_of=old)


def _suggest_tried_line(request: HttpRequest, form: EditorForm, game: Game) -> None:
    if (search := search_of(form.agent, game)) and search.found:
        form.suggest(search.found.edit.new, instead_of=search.found.edit.old)
    else:
        messages.info(request, "That line was tried on an older playbook, so it was not put in.")


def _shows_readings(game: Game) -> bool:
    """A model is sent every word, so what the bots would make of a line is beside the point."""
    return bool(settings.ENGINE.is_practice and game.has_tactics)


def _as_the_bots_read(form: EditorForm, game: Game) -> dict[str, Any]:
    return {
        "readings": _read(game, {name: form[name].value() for name in PLAYBOOKS}),
        "voice": nearest_voice(form.current[PERSONA.key].body),
        "picker": picker(game),
        "read_differently": [
            pane.text
            for pane in form.panes()
            if pane.field.name in PLAYBOOKS and is_read_differently(pane.version, game)
        ],
    }


def _after_saving(
    request: HttpRequest, form: EditorForm, saved: list[Version], game: Game
) -> HttpResponse:
    if form.waits_because:
        messages.info(request, form.waiting_notice)
        return redirect(editor_url(request, form.agent, game))
    messages.success(request, _what_was_saved(saved, form.noted))
    if "play" not in request.POST:
        return redirect(editor_url(request, form.agent, game))
    if saved and running_match(form.agent):
        messages.info(request, "This match began before you saved. The next one uses the change.")
    return start_requested(request, form.agent, game, editor_url(request, form.agent, game))


def replay_query(request: HttpRequest, **more: str) -> str:
    """Return the query that keeps the editor's replay and assignment, without a suggestion."""
    kept = {
        name: request.GET[name] for name in ("match", "move", "assignment") if name in request.GET
    }
    kept |= {name: value for name, value in more.items() if value}
    return f"?{urlencode(kept)}" if kept else ""


def _draft_url(request: HttpRequest, agent: Agent, game: Game) -> str:
    return reverse("choose-draft", args=[agent.slug, game]) + replay_query(request)


def editor_url(request: HttpRequest, agent: Agent, game: Game, **more: str) -> str:
    return reverse("editor", args=[agent.slug, game]) + replay_query(request, **more)


@require_POST
@login_required(redirect_field_name=None)
def reading(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """Render how the text being typed is read, or return that text with a tapped wording."""
    agent = own_agent_or_404(request, slug)
    if not _shows_readings(game):
        raise Http404
    if "add" in request.POST:
        return HttpResponse(_with_wording(game, request.POST)[1], "text/plain; charset=utf-8")
    context = {"readings": _read(game, request.POST), "draft_url": _draft_url(request, agent, game)}
    return render(request, "playbooks/_readings.html", context)


def _with_wording(game: Game, typed: Mapping[str, Any]) -> tuple[str, str]:
    """Return the name and the new text of the playbook to which a button adds its wording."""
    if not (button := ADD_BUTTON.fullmatch(clean_text(typed["add"]))):
        raise BadRequest
    name, line, under, wording = button.groups()
    return name, with_wording(game, clean_text(typed.get(name, "")), wording, under, int(line or 0))


@require_POST
@login_required(redirect_field_name=None)
def test_draft(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """Test what is typed against the saved texts."""
    agent = own_agent_or_404(request, slug)
    form, saved = EditorForm(agent, game, request.POST), Side.saved(agent, game)
    if (draft := form.try_out(saved.texts)) is None:
        return editor_page(request, form, game)
    if draft == saved.texts:
        messages.info(request, NOTHING_TO_TEST)
        form.reopen()
        return editor_page(request, form, game)
    change = Change(game, saved, saved.with_draft(draft))
    start = partial(steps.start, agent, change, int_from_query(request, "match"))
    back = editor_url(request, agent, game)
    return start_and_redirect(request, agent, start, replay_query(request), back)


@require_POST
@login_required(redirect_field_name=None)
def autosave(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """Keep what is being typed as drafts. 201 says that the sender's page was drawn without it."""
    form = EditorForm(own_agent_or_404(request, slug), game, request.POST)
    if form.is_too_long_to_keep():
        return HttpResponse(status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    is_news = form.keep() or form.arrived_after_drawing()
    return HttpResponse(status=HTTPStatus.CREATED if is_news else HTTPStatus.NO_CONTENT)


@require_POST
@login_required(redirect_field_name=None)
def choose_draft(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    """Handle the buttons that add a wording, show or discard a draft, or reject a suggestion.

    Each sends the whole form, so that the rest of the typing is kept without JavaScript too.
    """
    agent, data = own_agent_or_404(request, slug), request.POST.copy()
    if not (tab := clean_key(data.get("tab", ""))):
        tab = secrets.token_hex(KEY_LENGTH // 2)
        data["tab"], data["sequence"] = tab, "1"
    if "add" in data and _shows_readings(game):
        name, data[name] = _with_wording(game, data)
    form = EditorForm(agent, game, data)
    if "reject" in data:
        try:
            form.reject_suggestion(request.POST["reject"])
            messages.info(request, "The suggested edit is undone.")
        except DoesNotFit as reason:
            messages.error(request, str(reason))
    form.keep()
    if "discard" in data:
        form.discard(request.POST["discard"])
    if form.is_too_long_to_keep():
        form.full_clean()
        form.reopen()
        return editor_page(request, form, game)
    show = clean_key(data.get("show", ""))
    return redirect(editor_url(request, agent, game, tab=tab, show=show))


def _read(game: Game, typed: Mapping[str, Any]) -> dict[str, PlaybookReading]:
    return read_together(
        game, {name: clean_text(typed.get(name) or "")[:GAME_PLAYBOOK_LIMIT] for name in PLAYBOOKS}
    )


def _what_was_saved(saved: list[Version], noted: Version | None) -> str:
    if noted:
        title = all_texts()[noted.text].title
        return f"No text changed, so your note is saved with {title} version {noted.number}."
    if not saved:
        return "Nothing changed, so there is no new version."
    return f"Saved: {listed(f'{all_texts()[v.text].title} version {v.number}' for v in saved)}."


def _match_beside(request: HttpRequest, agent: Agent) -> MatchAccess | None:
    match_id = int_from_query(request, "match")
    if match_id and agent.seats.unsealed().filter(match=match_id).exists():
        access = MatchAccess.or_404(match_id, Visitor(request.user.pk))
        return access if access.coached_seat else None
    return None


def _cut_at_move(access: MatchAccess, anchor: str | None) -> dict[str, Any]:
    """Split the replay at a move, so that on a phone the editor comes right under it."""
    assert access.coached_seat
    seat = access.coached_seat.number
    events = access.events_known_to([seat])
    lines = lines_of(access, events, access.asides_in(events))
    own = [index for index, line in enumerate(lines) if line.moment.event.seat == seat]
    asked = [index for index, line in enumerate(lines) if anchor and line.moment.anchor == anchor]
    cut = (asked or own or [len(lines)])[-1] + 1
    return {
        "match": access.match,
        "own_seat": access.coached_seat,
        "before": lines[:cut],
        "after": lines[cut:],
    }
