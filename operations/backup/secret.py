"""The secret key travels in a backup only if Sideline made it, since nobody else has a copy."""

from django.conf import settings
from django.utils.crypto import salted_hmac

from referee.shapes import JsonObject


def for_header() -> JsonObject:
    own = None if settings.GIVEN_SECRET_KEY else settings.SECRET_KEY
    return {"key_mark": _key_fingerprint(), "secret_key": own}


def restore_key(header: JsonObject) -> str:
    """Give this site the backup's secret key if possible, or else return a warning."""
    if header["key_mark"] == _key_fingerprint():
        return ""
    if header["secret_key"] and not settings.GIVEN_SECRET_KEY:
        (settings.DATA_DIR / "secret-key").write_text(header["secret_key"])
        return ""
    where = " It is on the backup's first line." if header["secret_key"] else ""
    return (
        "SECRET_KEY is not the old site's, so everyone is signed out, and old challenge and "
        f"unsubscribe links fail. To avoid that, set it to the old key.{where}"
    )


def _key_fingerprint() -> str:
    return salted_hmac("backup", "", algorithm="sha256").hexdigest()
