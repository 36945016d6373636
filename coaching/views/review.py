"""Asking again for a model's review that failed."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from coaching.model_reviews import ask_for_review
from matches.access import MatchAccess, Visitor


@require_POST
@login_required(redirect_field_name=None)
def review_again(request: HttpRequest, match_id: int) -> HttpResponse:
    access = MatchAccess.or_404(match_id, Visitor(request.user.pk))
    if not ask_for_review(access, again=True):
        raise Http404
    return redirect(f"{access.match.get_absolute_url()}#review")
