"""Adding an address to an account that was made by name alone."""

from http import HTTPStatus

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts import name_only
from accounts.coaches import signed_in
from accounts.forms import SignInForm
from accounts.link_mail import NotSent, send_link
from accounts.links import MINUTES_VALID
from accounts.models import Coach


@login_required
def add_email(request: HttpRequest) -> HttpResponse:
    coach = signed_in(request)
    if coach.has_email:
        return redirect("account")
    form, status = SignInForm(request.POST or None), HTTPStatus.OK
    if form.is_valid():
        email = form.cleaned_data["email"]
        path = reverse("confirm-email", args=[name_only.email_token(coach, email)])
        try:
            send_link(request, "accounts/email/add_email", email, lambda: path)
        except NotSent as refusal:
            status = refusal.status
            form.add_error("email", str(refusal))
        else:
            where = "on its way" if settings.EMAIL_URL else "printed in the server’s terminal"
            messages.success(request, f"Your link is {where}. Open it in this browser.")
            return redirect("account")
    return render(request, "accounts/add_email.html", {"form": form}, status=status)


@never_cache
def confirm_email(request: HttpRequest, token: str) -> HttpResponse:
    coach = request.user
    if not (isinstance(coach, Coach) and (email := name_only.email_in(token, coach))):
        context = {"minutes": MINUTES_VALID}
        return render(request, "accounts/wrong_browser.html", context, status=HTTPStatus.GONE)
    try:
        name_only.add_email(request, coach, email)
    except name_only.AddressTaken:
        messages.error(request, "That address has an account of its own. Try another.")
        return redirect("add-email")
    return redirect("account")
