"""What a mail server's refusal means."""

from smtplib import SMTPDataError, SMTPRecipientsRefused, SMTPSenderRefused

FIRST_PERMANENT_CODE = 500


def is_refused_for_good(error: Exception) -> bool:
    """Whether the server refused this message with a code that says not to send it again."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= FIRST_PERMANENT_CODE for code, _ in error.recipients.values())
    is_refusal = isinstance(error, SMTPSenderRefused | SMTPDataError)
    return is_refusal and error.args[0] >= FIRST_PERMANENT_CODE
