"""Checks of the settings, the servers and the mail."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.core import checks, mail

from calls.connections import database_is_up
from commands.requirements import is_migrated
from operations.doctor.findings import Finding, Grade
from operations.health import BEAT, database_takes_writes, queue_health


def check_settings() -> Iterator[Finding]:
    """Report settings that are valid but unwise. An invalid one has stopped the start already."""
    finding = partial(Finding, "settings")
    is_public = settings.IS_PUBLIC
    found = [
        finding(Grade.FAULT, str(message.msg))
        for message in checks.run_checks(include_deployment_checks=is_public)
        if message.is_serious(checks.WARNING)
    ]
    if settings.IS_PRODUCTION and not is_public:
        found.append(finding(Grade.NOTE, "SITE_URL is not https, so this is not fit to be public."))
    if is_public and not settings.ALLAUTH_TRUSTED_PROXY_COUNT:
        sentence = "TRUSTED_PROXY_COUNT is 0, so all visitors share the proxy's rate limits."
        found.append(finding(Grade.FAULT, sentence))
    for name in ("OPERATOR_NAME", "OPERATOR_EMAIL") if is_public else ():
        if not getattr(settings, name):
            found.append(finding(Grade.FAULT, f"No {name} says who answers for this site."))
    if is_public and settings.JOIN_BY_NAME:
        sentence = "JOIN_BY_NAME lets any coach make accounts, each with allowances of its own."
        found.append(finding(Grade.NOTE, sentence))
    yield from found or [finding(Grade.OK, "Nothing is amiss.")]


def check_database() -> Iterator[Finding]:
    finding = partial(Finding, "database")
    if not database_is_up():
        yield finding(Grade.FAULT, "It does not answer. Check DATABASE_URL, or DATA_DIR.")
    elif not database_takes_writes():
        yield finding(Grade.FAULT, "It cannot be written to. Its disk may be full.")
    elif not is_migrated():
        yield finding(Grade.NOTE, "It is not up to date. The up command will migrate it.")
    else:
        yield finding(Grade.OK, "It answers, and is up to date.")


def check_workers() -> Iterator[Finding]:
    finding = partial(Finding, "workers")
    if not settings.REDIS_URL:
        yield finding(Grade.OK, "With no REDIS_URL, the up command plays the matches itself.")
    elif not (parts := queue_health())["broker"]:
        yield finding(Grade.FAULT, "Redis does not answer. Check REDIS_URL.")
    elif missing := [part for part in ("workers", BEAT) if not parts[part]]:
        yield finding(Grade.FAULT, f"Redis answers, but these are down: {', '.join(missing)}.")
    else:
        yield finding(Grade.OK, "Redis answers, and workers and beat are running.")


def check_mail() -> Iterator[Finding]:
    finding = partial(Finding, "mail")
    if not settings.EMAIL_URL:
        yield finding(Grade.NOTE, "With no EMAIL_URL, sign-in links are printed and not sent.")
        return
    try:
        with mail.get_connection():
            pass
    except (OSError, ValueError) as error:
        yield finding(Grade.FAULT, f"The server in EMAIL_URL failed: {type(error).__name__}.")
    else:
        yield finding(Grade.OK, "The server in EMAIL_URL let us in. Nothing was sent.")
