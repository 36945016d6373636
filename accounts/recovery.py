"""The recovery word, which signs in an account that has no email address.

Only its hash is stored. Until its coach says that it is written down, their session holds a seed
from which it can be shown again.
"""

import secrets
from textwrap import wrap
from unicodedata import normalize

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import pbkdf2, salted_hmac

from accounts.locks import lock_signed_in
from accounts.models import Coach

# No digits, so that one keyboard of a phone types it, and no vowels, so that it spells nothing.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ"
LENGTH, GROUP = 12, 4
SEED = "recovery_word_seed"


def normalise_word(typed: str) -> str:
    """Return the word in capitals, without spaces or dashes."""
    return "".join(filter(str.isalnum, normalize("NFKC", typed))).upper()


def coach_with(word: str) -> Coach | None:
    return Coach.objects.filter(recovery_hash=_hashed(word), closed_at=None).first()


def is_word_due(request: HttpRequest) -> bool:
    """Whether this coach has no word yet, or one that is not written down."""
    coach = request.user
    if not isinstance(coach, Coach) or coach.has_email:
        return False
    return not coach.recovery_hash or SEED in request.session


def give_word(request: HttpRequest, coach: Coach) -> None:
    """Give the coach a new recovery word, in place of any that they have."""
    seed = secrets.token_hex(16)
    coach.recovery_hash = _hashed(_word_from(seed))
    with transaction.atomic():
        if not lock_signed_in(coach).has_email:
            coach.save(update_fields=["recovery_hash"])
    request.session[SEED] = seed


def word_to_show(request: HttpRequest, coach: Coach) -> str:
    """Return the word that is due, in groups of letters, making one if there is none."""
    word = _word_from(request.session.get(SEED, ""))
    # The hashes also differ if two tabs each made a word, and the other's was stored last.
    if _hashed(word) != coach.recovery_hash:
        give_word(request, coach)
        word = _word_from(request.session[SEED])
    return " ".join(wrap(word, GROUP))


def stop_showing(request: HttpRequest, coach: Coach, written: str) -> None:
    """Mark the word as written down, unless another tab has replaced it since."""
    if _hashed(normalise_word(written)) == coach.recovery_hash:
        request.session.pop(SEED, None)


def is_signed_in_anywhere(coach: Coach) -> bool:
    """Whether the coach has a live session. It reads them all: Django has no index by user."""
    live = Session.objects.filter(expire_date__gt=timezone.now())
    own = coach.get_session_auth_hash()
    return any(each.get_decoded().get(HASH_SESSION_KEY) == own for each in live)


def _word_from(seed: str) -> str:
    number = int(salted_hmac(SEED, seed, algorithm="sha256").hexdigest(), 16)
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(LENGTH))


def _hashed(word: str) -> str:
    # One salt for all, since the word alone finds the account. No SECRET_KEY, which may change.
    return pbkdf2(word, "recovery-word", settings.RECOVERY_WORD_ITERATIONS).hex()
