"""The released names of `moderation.screener`."""

from moderation.screener import Screener as Sieve
from moderation.screener import staff_terms

__all__ = ["Sieve", "staff_terms"]
