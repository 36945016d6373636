"""From a code to a club's page."""

from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from accounts.coaches import SignUpLimitReached
from accounts.models import Coach
from accounts.name_only import sign_in_here_only
from accounts.recovery import give_word
from accounts.recovery_views import redirect_via_recovery_word
from accounts.throttle import SITE_AT_FAULT, uncount, within_limit
from agents.roster import coached_by
from clubs import membership, returning
from clubs.codes import club_with
from clubs.forms import CodeForm, JoinForm
from clubs.models import Club


class Refused(Exception):
    def __init__(self, status: HTTPStatus, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


@never_cache
def ask_for_code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.POST or None)
    if not form.is_valid():
        return render(request, "clubs/code.html", {"form": form})
    try:
        return redirect("join-club", _club_with(request, form.cleaned_data["code"]).code)
    except Refused as refusal:
        return _code_refused(request, form, refusal)


@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        club = _club_with(request, code)
    except Refused as refusal:
        return _code_refused(request, CodeForm({"code": code}), refusal)
    coach = request.user if isinstance(request.user, Coach) else None
    if coach and club.members.filter(coach=coach).exists():
        return redirect(_landing_path(club, coach))
    if request.method == "POST" and not (coach or settings.JOIN_BY_NAME):
        return redirect_to_login(request.path)
    form, status = JoinForm(request.POST or None), HTTPStatus.OK
    context: dict[str, object] = {"club": club, "form": form}
    try:
        if form.is_valid():
            return _admit(request, club, form.cleaned_data["name"], coach)
    except membership.NameTaken as taken:
        may_return = not coach and returning.may_return(taken.member)
        awaits_word = not coach and returning.awaits_word(taken.member)
        context |= {"is_taken": True, "may_return": may_return, "awaits_word": awaits_word}
        if may_return and "return" in request.POST:
            returning.ask_to_return(request, taken.member)
            return redirect("wait-to-return")
        advice = "Add" if coach else "If you are someone else, add"
        form.add_error("name", f"That name is taken here. {advice} a surname or an initial.")
    except ValidationError as error:
        form.add_error("name", error)
    except Refused as refusal:
        status = refusal.status
        form.add_error("name", str(refusal))
    except SignUpLimitReached:
        return render(request, "accounts/full.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    return render(request, "clubs/join.html", context, status=status)


@never_cache
def wait_to_return(request: HttpRequest) -> HttpResponse:
    asked = returning.return_asked(request)
    if asked and asked.is_granted and request.method == "POST":
        if returning.come_back(request, asked):
            return redirect_via_recovery_word(_landing_path(asked.member.club, asked.member.coach))
        asked = None
    return render(request, "clubs/waiting.html", {"asked": asked})


def _club_with(request: HttpRequest, typed: str) -> Club:
    """Return the club with this code, or raise Refused.

    Only wrong codes count against the limit, since a whole room shares one network.
    """
    _count(request, "wrong_code", "Too many wrong codes came from here. Try again in ten minutes.")
    if not (club := club_with(typed)):
        raise Refused(HTTPStatus.NOT_FOUND, "No club has that code. Check it with the organiser.")
    uncount(request, "wrong_code")
    if not club.has_live_code:
        raise Refused(HTTPStatus.GONE, "That code has expired. Ask the organiser for a new one.")
    return club


def _admit(request: HttpRequest, club: Club, name: str, coach: Coach | None) -> HttpResponse:
    if not coach:
        _count(request, "join_by_name", "Too many people have joined from here. Try in an hour.")
    member = membership.join(club, name, coach)
    if coach:
        return redirect(_landing_path(club, coach))
    sign_in_here_only(request, member.coach)
    give_word(request, member.coach)
    return redirect_via_recovery_word(_landing_path(club, member.coach))


def _landing_path(club: Club, coach: Coach) -> str:
    """Return where a member lands: the one current tournament or assignment, or else the club.

    A coach with no agent goes there by way of onboarding.
    """
    tournaments = list(club.tournaments.unfinished().filter(has_fixed_entries=False)[:2])
    assignments = list(club.assignments.filter(due_at__gt=timezone.now())[:2])
    current = [each.get_absolute_url() for each in tournaments]
    current += [each.get_absolute_url() for each in assignments]
    path = current[0] if len(current) == 1 else club.get_absolute_url()
    is_in_person_only = len(current) == len(assignments) == 1 and not assignments[0].has_agents
    if is_in_person_only or coached_by(coach).exists():
        return path
    return f"{reverse('onboarding')}?{urlencode({'next': path})}"


def _count(request: HttpRequest, action: str, too_many: str) -> None:
    is_allowed = within_limit(request, action)
    if is_allowed is None:
        raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, SITE_AT_FAULT)
    if not is_allowed:
        raise Refused(HTTPStatus.TOO_MANY_REQUESTS, too_many)


def _code_refused(request: HttpRequest, form: CodeForm, refusal: Refused) -> HttpResponse:
    form.add_error("code", str(refusal))
    return render(request, "clubs/code.html", {"form": form}, status=refusal.status)
