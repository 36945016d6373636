from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.models import Coach
from competitions.ladder import predictions
from competitions.ladder.points import balance_of
from competitions.ladder.settling import unsettled
from matches.access import MatchAccess, Visitor


class StakeForm(forms.Form):
    outcome = forms.IntegerField()
    amount = forms.IntegerField()


@never_cache
def market(request: HttpRequest, match_id: int) -> HttpResponse:
    found = predictions.Market.of(MatchAccess.or_404(match_id, Visitor(request.user.pk)))
    if found is None:
        raise Http404
    context: dict[str, object] = {
        "market": found,
        "match": found.access.match,
        "is_changing": found.access.match.is_running or unsettled().filter(pk=match_id).exists(),
        "most": predictions.MOST_ON_A_MATCH,
        "points_a_day": predictions.POINTS_A_DAY,
    }
    if isinstance(coach := request.user, Coach):
        if found.is_open:
            predictions.give_todays_points(coach)
        if own := coach.stakes.filter(match=match_id).first():
            news = predictions.stake_news(found.access.match, coach.pk)
            context |= {"stake": own, "backed": predictions.backed_by(own), "stake_news": news}
        context["points"] = balance_of(coach)
    return render(request, "ladder/market.html", context)


@require_POST
@login_required(redirect_field_name=None)
def stake(request: HttpRequest, match_id: int) -> HttpResponse:
    form = StakeForm(request.POST)
    try:
        if not form.is_valid():
            raise predictions.StakeRefused("Pick an outcome, and a whole number of points.")
        predictions.place_stake(signed_in(request), match_id, **form.cleaned_data)
    except predictions.StakeRefused as refusal:
        messages.error(request, str(refusal))
    return redirect("market", match_id)
