from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts.allowance import today
from accounts.models import Coach

Handler = Callable[[HttpRequest], HttpResponse]


def note_visits(get_response: Handler) -> Handler:
    """One write a day, so that autoplay can pause for a coach who has stopped coming."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if isinstance(request.user, Coach) and request.user.seen_on != today():
            Coach.objects.filter(pk=request.user.pk).update(seen_on=today())
        return get_response(request)

    return middleware
