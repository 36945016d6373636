from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from accounts.allowance import today
from accounts.models import Coach
from accounts.recovery import is_word_due
from accounts.recovery_views import redirect_via_recovery_word

Handler = Callable[[HttpRequest], HttpResponse]


def record_visits(get_response: Handler) -> Handler:
    """Record the day of a coach's visit, and first show any recovery word that is due."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # One write a day, so that autoplay can pause for a coach who has stopped coming.
        if isinstance(request.user, Coach) and request.user.seen_on != today():
            Coach.objects.filter(pk=request.user.pk).update(seen_on=today())
        if is_word_due(request) and _opens_another_page(request):
            return redirect_via_recovery_word(request.get_full_path())
        return get_response(request)

    return middleware


def _opens_another_page(request: HttpRequest) -> bool:
    """Whether the request may be redirected to the recovery word's page.

    A form's text would be lost, and nobody sees the answer to a script's request.
    """
    is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    return is_page and request.path != reverse("recovery-word")
