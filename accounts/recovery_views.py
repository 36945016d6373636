"""Showing a recovery word, and signing in with one."""

from http import HTTPStatus

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts import recovery
from accounts.coaches import signed_in
from accounts.forms import RecoveryForm
from accounts.links import safe_path
from accounts.name_only import sign_in_here_only
from accounts.throttle import SITE_AT_FAULT, uncount, within_limit

LIMIT = "recovery_word"


def redirect_via_recovery_word(path: str) -> HttpResponse:
    """Redirect to the page that shows the word, which then leads on to `path`."""
    return redirect(f"{reverse('recovery-word')}?{urlencode({'next': path})}")


@never_cache
@login_required
def show_word(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        recovery.stop_showing(request, signed_in(request), request.POST.get("word", ""))
    if not recovery.is_word_due(request):
        return redirect(safe_path(request.GET.get("next", "")) or "account")
    word = recovery.word_to_show(request, signed_in(request))
    return render(request, "accounts/recovery_word.html", {"word": word})


@require_POST
@login_required(redirect_field_name=None)
def new_word(request: HttpRequest) -> HttpResponse:
    recovery.give_word(request, signed_in(request))
    return redirect("recovery-word")


@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    destination = safe_path(request.GET.get("next", "")) or "dashboard"
    form, status = RecoveryForm(request.POST or None), HTTPStatus.OK
    if form.is_valid():
        word = form.cleaned_data["word"]
        # Counted by its first letters too, so that many networks cannot finish a half-seen word.
        start = word[: recovery.GROUP]
        is_allowed = within_limit(request, LIMIT, start)
        if is_allowed is None:
            status = HTTPStatus.SERVICE_UNAVAILABLE
            form.add_error("word", SITE_AT_FAULT)
        elif not is_allowed:
            status = HTTPStatus.TOO_MANY_REQUESTS
            form.add_error("word", "Too many wrong words were tried. Try again in an hour.")
        elif coach := recovery.coach_with(word):
            uncount(request, LIMIT, start)
            if not coach.is_active:
                return render(request, "accounts/suspended.html", status=HTTPStatus.FORBIDDEN)
            sign_in_here_only(request, coach)
            return redirect(destination)
        else:
            form.add_error("word", "No account has that word. Check each letter.")
    return render(request, "accounts/recover.html", {"form": form}, status=status)
