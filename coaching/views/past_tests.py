"""An agent's past tests of one game, and the offer to test a saved version."""

from functools import partial

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from agents.models import Agent
from agents.roster import own_agent_or_404
from coaching.lab import steps
from coaching.lab.change import Change, Side
from coaching.lab.positions import kept_positions
from coaching.lab.words import summary_of
from coaching.models import Job
from matches.parameters import int_from_query
from matches.start_buttons import start_and_redirect
from playbooks.differences import word_differences
from playbooks.texts import editor_game
from referee.catalog import GAME_KEYS, load_game
from referee.game import Game

JOBS_SHOWN = 10
TRIALS_SHOWN = 5


@never_cache
@login_required
def past_tests(request: HttpRequest, slug: str, game: Game) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    jobs = agent.jobs.filter(game_key=game.key)
    # A trial takes days, and quicker tests would push it off the list.
    found = {*jobs[:JOBS_SHOWN], *jobs.filter(kind=Job.Kind.TRIAL)[:TRIALS_SHOWN], *jobs.running()}
    context = {
        "agent": agent,
        "game": game,
        "kept": kept_positions(agent, game),
        "jobs": [
            (job, _title(job), summary_of(job))
            for job in sorted(found, key=lambda job: (not job.is_running, -job.pk))
        ],
    }
    return render(request, "coaching/past_tests.html", context)


def _title(job: Job) -> str:
    return job.get_kind_display() if job.kind == Job.Kind.ADVICE else Change.of(job).title


@never_cache
@login_required
def test_version(request: HttpRequest, slug: str, text_key: str, number: int) -> HttpResponse:
    """Offer to test a version against the one before, or against the earlier one in `from`."""
    agent = own_agent_or_404(request, slug)
    versions = agent.versions.filter(text=text_key)
    new = get_object_or_404(versions, number=number)
    before = int_from_query(request, "from") or number - 1
    old = get_object_or_404(versions, number=before, number__lt=number)
    game = load_game(text_key) if text_key in GAME_KEYS else _game_for_shared_text(request, agent)
    saved = Side.saved(agent, game)
    change = Change(game, saved.with_version(old), saved.with_version(new))
    can_be_tested = bool(change.fields) and settings.ENGINE.follows_playbooks(game)
    if request.method == "POST" and can_be_tested:
        start = partial(steps.start, agent, change)
        return start_and_redirect(request, agent, start, back=request.get_full_path())
    context = {
        "agent": agent,
        "game": game,
        "change": change,
        "edits": [(text, word_differences(was, now)) for text, was, now in change.edits],
        "is_shared": text_key not in GAME_KEYS,
        "step": can_be_tested and steps.first_step(agent, game),
        "earlier": _earlier_test(agent, change),
    }
    return render(request, "coaching/test_version.html", context)


def _game_for_shared_text(request: HttpRequest, agent: Agent) -> Game:
    """Return the game that the coach chose, or else the one that the agent played last."""
    played = agent.seats.recorded().order_by("-match").values_list("match__game_key", flat=True)
    return load_game(editor_game(request.GET.get("game") or played.first() or ""))


def _earlier_test(agent: Agent, change: Change) -> Job | None:
    """Return the latest test of this change, which may have begun while it was a draft."""
    # SQLite would compare whole objects as text, and so by the order of their keys.
    old = {f"request__old__{field}": pk for field, pk in change.old.as_json().items()}
    same_start = agent.jobs.filter(game_key=change.game.key, **old)
    return next((job for job in same_start if Side.of(job, "new") == change.new), None)
