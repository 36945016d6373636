"""What the pages of clubs, cases, tournaments and assignments all need."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from accounts.coaches import signed_in
from accounts.links import invitation_url
from accounts.throttle import SITE_AT_FAULT, within_limit
from clubs.models import Club


def own_club_or_404(request: HttpRequest, club_id: int) -> Club:
    return get_object_or_404(signed_in(request).organised_clubs, pk=club_id)


def may_organise(request: HttpRequest, form: forms.Form) -> bool:
    """Count the request against an organiser's rate limit. If refused, add a form error."""
    is_allowed = within_limit(request, "organise", str(request.user.pk))
    if not is_allowed:
        too_many = "That is a lot for one hour. Please try again later."
        form.add_error("name", SITE_AT_FAULT if is_allowed is None else too_many)
    return bool(is_allowed)


def invitation(request: HttpRequest, club: Club) -> dict[str, Any]:
    """Return the context for `clubs/_invitation.html`."""
    link = invitation_url(request, reverse("join-club", args=[club.code]))
    return {
        "club": club,
        "link": link,
        "is_local_only": urlsplit(link).hostname in settings.LOOPBACK_HOSTS,
        "address": invitation_url(request, reverse("join")).partition("//")[2].rstrip("/"),
    }
