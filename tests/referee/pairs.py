"""What each game's `tests/<key>/secret_pairs.py` lists in its `PAIRS`."""

from dataclasses import dataclass

from referee.match_file import MatchFile


@dataclass(frozen=True)
class Pair:
    """Two matches that spectators, and the seats in `unaware`, must not be able to tell apart."""

    secret: str
    unaware: tuple[int, ...]
    one: MatchFile
    other: MatchFile
