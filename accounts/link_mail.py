"""Mailing a link to an address that anyone may have typed."""

import logging
from collections.abc import Callable
from http import HTTPStatus
from smtplib import SMTPRecipientsRefused

from allauth.account.adapter import get_adapter
from django.http import HttpRequest

from accounts.links import MINUTES_VALID, absolute_url
from accounts.throttle import SITE_AT_FAULT, uncount, within_limit

logger = logging.getLogger(__name__)

LINK_LIMIT = "sign_in_link"


class NotSent(Exception):
    def __init__(self, status: HTTPStatus, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


def send_link(request: HttpRequest, template: str, email: str, path: Callable[[], str]) -> None:
    """Mail a link to the address. Raises NotSent.

    `path` is called only once the rate limit has let the request through.
    """
    is_allowed = within_limit(request, LINK_LIMIT, email)
    if is_allowed is None:
        raise NotSent(HTTPStatus.SERVICE_UNAVAILABLE, SITE_AT_FAULT)
    if not is_allowed:
        too_many = "Too many links were asked for. Try again in ten minutes."
        raise NotSent(HTTPStatus.TOO_MANY_REQUESTS, too_many)
    context = {"link": absolute_url(request, path()), "minutes": MINUTES_VALID}
    try:
        get_adapter().send_mail(template, email, context)
    except (OSError, ValueError) as error:
        logger.error("A sign-in link could not be sent: %s", type(error).__name__)
        uncount(request, LINK_LIMIT, email)
        if isinstance(error, SMTPRecipientsRefused):
            refused = "Our mail server would not send to that address. Is it spelled right?"
            raise NotSent(HTTPStatus.UNPROCESSABLE_ENTITY, refused) from None
        raise NotSent(HTTPStatus.SERVICE_UNAVAILABLE, SITE_AT_FAULT) from None
