from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.locks import lock_coach
from accounts.models import Coach
from agents.roster import own_agent_or_404
from competitions.ladder.forms import EntryForm, RecapForm, time_zones
from competitions.ladder.models import LadderEntry
from competitions.ladder.night import DAYS_AWAY
from competitions.ladder.recap_mail import unsubscriber
from competitions.ladder.recaps import contents


@require_POST
@login_required(redirect_field_name=None)
def switch(request: HttpRequest, slug: str) -> HttpResponse:
    agent, coach = own_agent_or_404(request, slug), signed_in(request)
    is_on = "off" not in request.POST
    with transaction.atomic():
        # The settings page makes the same row, under the same lock.
        lock_coach(coach.pk)
        LadderEntry.objects.update_or_create(
            agent=agent, defaults={"autoplay": is_on, "is_paused": False}
        )
    zone = request.POST.get("time_zone")
    if is_on and zone in dict(time_zones()) and coach.time_zone == "UTC":
        Coach.objects.filter(pk=coach.pk).update(time_zone=zone)
    messages.success(request, f"Autoplay is {'on' if is_on else 'off'} for {agent.name}.")
    return redirect(agent.dashboard_url)


@login_required
def entry_settings(request: HttpRequest, slug: str) -> HttpResponse:
    agent = own_agent_or_404(request, slug)
    entry = LadderEntry.objects.filter(agent=agent).first() or LadderEntry(agent=agent)
    data = request.POST if request.method == "POST" else None
    form, recaps = EntryForm(data, instance=entry), RecapForm(data, instance=signed_in(request))
    if form.is_valid() and recaps.is_valid():
        entry.is_paused = False
        with transaction.atomic():
            # The second of two clicks waits here, and then finds the first one's entry.
            lock_coach(recaps.instance.pk)
            form.save()
            recaps.instance.save(update_fields=list(recaps.fields))
        messages.success(request, "Saved.")
        return redirect(agent.dashboard_url)
    # With autoplay on, UTC is what the coach saw and saved.
    has_no_zone = recaps.instance.time_zone == "UTC" and not entry.autoplay
    context = {
        "agent": agent,
        "form": form,
        "recaps": recaps,
        "days_away": DAYS_AWAY,
        "guesses_zone": has_no_zone and not form.is_bound,
    }
    return render(request, "ladder/entry.html", context)


@never_cache
@login_required
def recap(request: HttpRequest, recap_id: int) -> HttpResponse:
    found = get_object_or_404(signed_in(request).recaps, pk=recap_id)
    return render(request, "ladder/recap.html", {"recap": found, "nights": contents(found)})


# A mail program sends the one-click POST with no cookie, so the signature is the only proof.
@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    if not (coach := unsubscriber(token)):
        raise Http404
    if request.method == "POST":
        Coach.objects.filter(pk=coach.pk).update(wants_recaps=False)
    return render(request, "ladder/unsubscribe.html", {"is_done": request.method == "POST"})
