from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.models import Coach
from matches.flag_excerpts import excerpt_of, flags_shown_to
from moderation.models import Flag
from privacy import deletion
from privacy.export import export

FLAGS_SHOWN = 100


@login_required
def account(request: HttpRequest) -> HttpResponse:
    address = signed_in(request).email.rpartition("@")
    return render(request, "pages/account.html", {"address_parts": address})


@never_cache
@login_required
def download_data(request: HttpRequest) -> HttpResponse:
    response = JsonResponse(export(signed_in(request)), json_dumps_params={"indent": 1})
    response["Content-Disposition"] = str(content_disposition_header(True, "sideline-data.json"))
    return response


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and request.POST.get("sure"):
        coach = signed_in(request)
        deletion.delete_account(coach)
        logout(request)
        rest = " What is left is erased in the next few minutes, once any ranked match has ended."
        is_erased = not Coach.objects.filter(pk=coach.pk).exists()
        messages.success(request, f"Your account is deleted.{'' if is_erased else rest}")
        return redirect("home")
    return render(request, "pages/delete_account.html")


@never_cache
@login_required
def screening(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    # A coach hears of a report against them only if staff acted on it.
    harmless = Q(source=Flag.Source.REPORT, outcome__in=[Flag.Outcome.OPEN, Flag.Outcome.ALLOWED])
    flags = flags_shown_to(coach).exclude(harmless).order_by("-is_news", "-pk")[:FLAGS_SHOWN]
    # Ten reports of one message are one thing to its coach.
    by_subject = {(f.field, excerpt_of(f), f.decision if f.is_report else f.pk): f for f in flags}
    coach.flags.filter(pk__in=[flag.pk for flag in flags if flag.is_news]).update(is_news=False)
    context = {
        "flags": [(flag, excerpt) for (_, excerpt, _), flag in by_subject.items()],
        "reports": coach.reports.select_related("agent").order_by("-pk")[:FLAGS_SHOWN],
    }
    return render(request, "moderation/screening.html", context)


@require_POST
@login_required(redirect_field_name=None)
def second_look(request: HttpRequest, flag_id: int) -> HttpResponse:
    flag = get_object_or_404(flags_shown_to(signed_in(request)), pk=flag_id)
    if flag.can_have_second_look:
        flag.wants_second_look, flag.outcome, flag.is_news = True, Flag.Outcome.OPEN, False
        flag.save(update_fields=["wants_second_look", "outcome", "is_news"])
        messages.success(request, "Staff will take a second look. Their answer will appear here.")
    return redirect("screening")
