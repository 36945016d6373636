from http import HTTPStatus

from allauth.account.utils import complete_signup, perform_login
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.coaches import SignUpLimitReached, find_or_sign_up
from accounts.forms import SignInForm
from accounts.link_mail import NotSent, send_link
from accounts.links import (
    MINUTES_VALID,
    consume_link,
    hashed,
    issue_token,
    safe_path,
    usable_link,
)
from accounts.models import SignInLink

ASKED_FOR = "sign_in_asked_for"


@require_http_methods(["GET", "HEAD", "POST"])
def sign_in(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and request.user.is_authenticated:
        return redirect("dashboard")
    next_path = safe_path(request.GET.get("next", ""))
    form, status = SignInForm(request.POST or None, initial={"next": next_path}), HTTPStatus.OK
    if form.is_valid():
        email = form.cleaned_data["email"]
        try:
            _send_link(request, email, form.cleaned_data["next"] or next_path)
        except NotSent as refusal:
            status = refusal.status
            form.add_error("email", str(refusal))
        else:
            # A hash, because this session may outlive the account.
            request.session[ASKED_FOR] = hashed(email)
            return redirect("link-sent")
    return render(request, "accounts/sign_in.html", {"form": form}, status=status)


def link_sent(request: HttpRequest) -> HttpResponse:
    context = {"minutes": MINUTES_VALID, "in_terminal": not settings.EMAIL_URL}
    return render(request, "accounts/link_sent.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    link = usable_link(token)
    if link and not _means_to_sign_in(request, link):
        response = render(request, "accounts/confirm.html", {"email": link.email})
    elif link and consume_link(link):
        response = _enter(request, link)
    elif request.user.is_authenticated:
        response = redirect("dashboard")
    else:
        context = {"minutes": MINUTES_VALID}
        response = render(request, "accounts/link_dead.html", context, status=HTTPStatus.GONE)
    # Keeps the token out of Referer. `no-referrer` would blank the Origin that CSRF checks.
    response["Referrer-Policy"] = "strict-origin"
    return response


def not_staff(request: HttpRequest) -> HttpResponse:
    if request.user.is_staff:
        return redirect("admin:index")
    raise PermissionDenied


def _send_link(request: HttpRequest, email: str, next_path: str) -> None:
    def path() -> str:
        return reverse("follow-link", args=[issue_token(email, next_path)])

    send_link(request, "accounts/email/sign_in", email, path)


def _means_to_sign_in(request: HttpRequest, link: SignInLink) -> bool:
    """Whether the button was pressed, or this browser asked. Mail scanners open links too."""
    asked_here = request.session.get(ASKED_FOR) == hashed(link.email)
    return request.method == "POST" or (request.method == "GET" and asked_here)


def _enter(request: HttpRequest, link: SignInLink) -> HttpResponse:
    try:
        coach, is_new = find_or_sign_up(link.email)
    except SignUpLimitReached:
        return render(request, "accounts/full.html", status=HTTPStatus.TOO_MANY_REQUESTS)
    if not coach.is_active:
        return render(request, "accounts/suspended.html", status=HTTPStatus.FORBIDDEN)
    request.session.pop(ASKED_FOR, None)
    destination = link.next_path or reverse("dashboard")
    response: HttpResponse = (complete_signup if is_new else perform_login)(
        request, coach, "none", destination
    )
    return response
