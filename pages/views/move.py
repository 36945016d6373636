from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.coaches import signed_in
from matches.access import MatchAccess, Visitor
from pages.seat.sending import send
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
        problem, is_late = (unsent.problem, unsent.is_late) if unsent else ("", False)
        return JsonResponse({"problem": problem, "is_late": is_late})
    if unsent and access.match.is_running:
        return match_page(request, match_id, unsent)
    if unsent:
        messages.error(request, unsent.problem)
    return redirect(access.match)
