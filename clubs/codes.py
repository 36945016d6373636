"""The short code that admits people to a club."""

from datetime import timedelta
from unicodedata import normalize

from django.utils import timezone
from django.utils.crypto import get_random_string

from clubs.models import Club

# No vowels, so that it spells no word, and nothing that looks like another sign.
ALPHABET = "BCDFGHJKMNPQRTVWXY2346789"
LENGTH = 6
LASTS = timedelta(days=7)


def give_code(club: Club) -> None:
    """Give the club a new code, in place of any that it has. The caller saves the club."""
    while Club.objects.filter(code=(code := get_random_string(LENGTH, ALPHABET))).exists():
        pass
    club.code, club.code_expires_at = code, timezone.now() + LASTS


def normalise_code(typed: str) -> str:
    """Return a typed code, or the one in a pasted link, in capitals and with no separators."""
    last_part = normalize("NFKC", typed).strip().rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, last_part)).upper()


def club_with(typed: str) -> Club | None:
    """Return the club that has this code, even if the code has expired."""
    return Club.objects.filter(code=normalise_code(typed)).first()
