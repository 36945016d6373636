from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.coaches import signed_in
from matches.access import MatchAccess, Visitor
from pages.seat.sending import Unsent, send
from pages.views.match import match_page


@never_cache
def move(request: HttpRequest, match_id: int) -> HttpResponse:
    """Take a seated person's move. The page's script is told only whether it was taken."""
    access = MatchAccess.or_404(match_id, Visitor.of(request))
    if not access.person_seat:
        raise Http404
    if request.method != "POST":
        return redirect(access.match)
    unsent = send(signed_in(request), match_id, request.POST)
    if not request.accepts("text/html"):
        why = unsent or Unsent(request.POST, "")
        return JsonResponse(
            {"problem": why.problem, "is_late": why.is_late, "is_screened": why.is_screened}
        )
    if unsent and access.match.is_running:
        return match_page(request, match_id, unsent)
    if unsent:
        messages.error(request, unsent.problem)
    return redirect(access.match)
