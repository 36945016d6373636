"""The page on which an organiser writes a case, and what it links to."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import ProtectedError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.throttle import SITE_AT_FAULT, within_limit
from cases.analysis import Analysis
from cases.forms import BLANK, CaseForm, fields_of
from cases.house_match import cost_of, start_house_match
from cases.models import Case, CaseVersion
from cases.saving import SavedMeanwhile, delete_case, save_case
from clubs.attachments import attachment
from clubs.models import Club
from clubs.organising import own_club_or_404
from commands.case_files import case_file
from commands.sheets import as_csv, as_xlsx
from matches.parameters import parse_int
from matches.start_buttons import redirect_to_started
from referee.bargaining.scenario import Scenario
from referee.bargaining.table import rows_of
from referee.catalog import CASE_GAME_KEY, load_game

HOUSE_MATCHES_LISTED = 5


@never_cache
@login_required
def write(request: HttpRequest, club_id: int, case_id: int | None = None) -> HttpResponse:
    club = own_club_or_404(request, club_id)
    case = club.cases.filter(pk=case_id or 0).first()
    if request.method == "POST":
        return _handle_post(request, club, case, is_gone=bool(case_id and not case))
    if case_id and not case:
        raise Http404
    version = case and _version_asked_for(request, case)
    shipped = load_game(CASE_GAME_KEY).format_named(request.GET.get("from")).setup
    setup = version.setup if version else shipped
    form = CaseForm(fields_of(Scenario.from_setup(setup)) if setup else BLANK)
    if case:
        form.typed["base"] = str(case.newest.number)
    return _page(request, club, case, form, _refusal(request), version=version)


@require_POST
@login_required(redirect_field_name=None)
def preview(request: HttpRequest, club_id: int) -> HttpResponse:
    own_club_or_404(request, club_id)
    form = CaseForm(request.POST)
    if not (refusal := _refusal(request)):
        form.fill_in(None)
    return render(request, "cases/_analysis.html", _analysed(form, refusal))


@never_cache
@login_required
def download(request: HttpRequest, club_id: int, case_id: int, kind: str) -> HttpResponse:
    version = _version_asked_for(request, _own_case(request, club_id, case_id))
    scenario = Scenario.from_setup(version.setup)
    write_table = {"csv": as_csv, "xlsx": as_xlsx}.get(kind)
    content = write_table(rows_of(scenario)) if write_table else case_file(scenario)
    return attachment(content, scenario.title, f".{kind}", untitled="case")


@never_cache
@login_required
def delete(request: HttpRequest, club_id: int, case_id: int) -> HttpResponse:
    case = _own_case(request, club_id, case_id)
    if request.method != "POST":
        return render(request, "cases/delete.html", {"case": case})
    try:
        delete_case(case)
    except ProtectedError:
        messages.info(request, "An assignment uses this case, so it cannot be deleted.")
        return redirect(case)
    messages.success(request, "The case is deleted.", _typing_key(request, club_id, case_id))
    return redirect(case.club)


def _handle_post(
    request: HttpRequest, club: Club, case: Case | None, *, is_gone: bool
) -> HttpResponse:
    """Answer any of the form's buttons. Unless it is saved, all that was typed comes back."""
    is_saving = "save" in request.POST or "watch" in request.POST
    form = CaseForm(request.POST, is_strict=is_saving or "check" in request.POST)
    if refusal := _refusal(request):
        form.add_error(None, refusal)
        return _page(request, club, case, form, refusal)
    if number := parse_int(request.POST.get("remove", "")):
        form.remove_issue(number)
    # What a file or pasted cells gave is seen before it is saved.
    if filled := form.fill_in(request.FILES.get("upload")):
        form.is_strict = False
    elif is_gone:
        form.add_error(None, "This case was deleted in another tab. Save to keep it as a new one.")
    elif is_saving and (version := _saved(request, club, case, form)):
        news = f"Saved as version {version.number}."
        messages.success(request, news, _typing_key(request, club.pk, case.pk if case else None))
        if "watch" not in request.POST:
            return redirect(version.case)
        back = version.case.get_absolute_url()
        return redirect_to_started(
            request, lambda: start_house_match(signed_in(request), version), back
        )
    return _page(request, club, case, form, filled=filled)


def _saved(
    request: HttpRequest, club: Club, case: Case | None, form: CaseForm
) -> CaseVersion | None:
    coach = signed_in(request)
    if not (form.is_valid() and form.passes_screening(coach)):
        return None
    setup, base = form.scenario.as_setup(), form.cleaned_data["base"]
    try:
        return save_case(coach, club, setup, case.pk if case else None, base)
    except ValidationError as error:
        form.add_error(None, error)
    except SavedMeanwhile as other:
        form.typed["base"] = number = str(other.newest.number)
        form.add_error(None, f"Another tab has saved version {number}. Save again to follow it.")
    return None


def _page(
    request: HttpRequest,
    club: Club,
    case: Case | None,
    form: CaseForm,
    refusal: str = "",
    **more: Any,
) -> HttpResponse:
    context = _analysed(form, refusal) | {
        "club": club,
        "case": case,
        "here": case.get_absolute_url() if case else reverse("new-case", args=[club.pk]),
        "typing_key": _typing_key(request, club.pk, case.pk if case else None),
        "shipped": load_game(CASE_GAME_KEY).shipped_cases,
    }
    if case:
        played = case.house_matches.order_by("-pk").prefetch_related("seats")
        context["house_matches"] = played[:HOUSE_MATCHES_LISTED]
        context["versions"] = case.versions.defer("setup")
        context["cost"] = cost_of(signed_in(request), case.newest.setup)
    return render(request, "cases/case.html", context | more)


def _analysed(form: CaseForm, refusal: str) -> dict[str, Any]:
    faults = [*form.errors.get("pasted", ()), *form.reader.faults.values()]
    obstacle = refusal or (faults[0] if faults else "")
    analysis = Analysis.of(form.table) if form.table and not refusal else None
    return {"form": form, "analysis": analysis, "obstacle": obstacle}


def _refusal(request: HttpRequest) -> str:
    """Count the request against the organiser's rate limit, and say why if it is refused."""
    is_allowed = within_limit(request, "write_case", str(request.user.pk))
    if is_allowed is None:
        return SITE_AT_FAULT
    return "" if is_allowed else "That is a lot for one minute. Please try again shortly."


def _typing_key(request: HttpRequest, club_id: int, case_id: int | None) -> str:
    return f"case:{request.user.pk}:{club_id}:{case_id or 'new'}"


def _version_asked_for(request: HttpRequest, case: Case) -> CaseVersion:
    number = parse_int(request.GET.get("version", ""))
    return get_object_or_404(case.versions, number=number) if number else case.newest


def _own_case(request: HttpRequest, club_id: int, case_id: int) -> Case:
    return get_object_or_404(own_club_or_404(request, club_id).cases, pk=case_id)
