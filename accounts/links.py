"""Sign-in links: each works once, for a short time, in any browser."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import SignInLink

MINUTES_VALID = 15


def issue_token(email: str, next_path: str = "") -> str:
    token = secrets.token_hex(20)
    expires_at = timezone.now() + timedelta(minutes=MINUTES_VALID)
    SignInLink.objects.create(
        token_hash=hashed(token), email=email, next_path=next_path, expires_at=expires_at
    )
    return token


def usable_link(token: str) -> SignInLink | None:
    live = SignInLink.objects.filter(expires_at__gt=timezone.now())
    return live.filter(token_hash=hashed(token)).first()


def use_up(link: SignInLink) -> bool:
    """True for just one of any requests that race to use the link."""
    deleted, _ = SignInLink.objects.filter(pk=link.pk).delete()
    return bool(deleted)


def own_path(path: str) -> str:
    """The path, or nothing if it would lead to another site."""
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def absolute_url(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def hashed(text: str) -> str:
    return sha256(text.encode()).hexdigest()
