"""Mail on a site that has no mail server."""

from email.utils import make_msgid

from django.core.mail import EmailMessage
from django.core.mail.backends import console


class EmailBackend(console.EmailBackend):
    def write_message(self, message: EmailMessage) -> None:
        # To make an id of its own, Django would ask the network for this machine's full name.
        message.extra_headers["Message-ID"] = make_msgid(domain="localhost")
        super().write_message(message)
