"""What an aiosmtpd server on loopback does with the mail that it is given."""

from email import message_from_bytes, policy

from aiosmtpd.smtp import AuthResult


class Inbox:
    def __init__(self):
        self.messages, self.logins, self.answer = [], [], "250 OK"

    def log_in(self, server, session, envelope, mechanism, given):
        self.logins.append((given.login, given.password))
        return AuthResult(success=True)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return "550 No such user" if address.startswith("nobody@") else "250 OK"

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.answer == "250 OK":
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        return self.answer
