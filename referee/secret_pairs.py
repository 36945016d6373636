"""What each game's `secret_pairs.py` lists in its `PAIRS`, for the tests of secrecy."""

from dataclasses import dataclass

from referee.match_file import MatchFile


@dataclass(frozen=True)
class SecretPair:
    """Two matches that spectators, and the seats in `unaware`, must not be able to tell apart."""

    secret: str
    unaware: tuple[int, ...]
    one: MatchFile
    other: MatchFile
