"""Sign-in links, which work once and in any browser, and the site's absolute URLs."""

import secrets
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils import timezone
from django.utils.encoding import iri_to_uri
from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import SignInLink

MINUTES_VALID = 15
# Django refuses to redirect to a much longer one.
LONGEST_PATH = 2000
ADDRESS_FILE = "address"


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


def consume_link(link: SignInLink) -> bool:
    """Delete the link. Of requests that race to use it, only one gets True."""
    deleted, _ = SignInLink.objects.filter(pk=link.pk).delete()
    return bool(deleted)


def safe_path(path: str) -> str:
    """Return the path if it is safe to redirect to, or else ""."""
    is_path = path.startswith("/") and path.isprintable() and len(iri_to_uri(path)) <= LONGEST_PATH
    return path if is_path and url_has_allowed_host_and_scheme(path, None) else ""


def absolute_url(request: HttpRequest, path: str) -> str:
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def invitation_url(request: HttpRequest, path: str) -> str:
    """Return an absolute URL for another device, avoiding a loopback host if possible."""
    is_loopback = split_domain_port(request.get_host())[0] in settings.LOOPBACK_HOSTS
    if is_loopback and urlsplit(site_url()).hostname not in settings.LOOPBACK_HOSTS:
        return site_url() + path
    return absolute_url(request, path)


def site_url() -> str:
    """Return the site's URL without a request: SITE_URL, or else where `up` last served."""
    if settings.SITE_URL:
        return settings.SITE_URL
    try:
        return (settings.DATA_DIR / ADDRESS_FILE).read_text()
    except OSError:
        return "http://127.0.0.1:8000"


def remember_address(host: str, port: int) -> None:
    """Write the served address to a file, for other processes that mail links to the site."""
    if not settings.SITE_URL:
        host = host if host in settings.ALLOWED_HOSTS else "127.0.0.1"
        with suppress(OSError):
            settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
            (settings.DATA_DIR / ADDRESS_FILE).write_text(f"http://{host}:{port}")


def hashed(text: str) -> str:
    return sha256(text.encode()).hexdigest()
