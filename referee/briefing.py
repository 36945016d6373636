"""What a seat is told in confidence, and so may not read out."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Briefing:
    text: str = ""
    points: tuple[tuple[tuple[str, int], ...], ...] = ()
    """For each issue, its options' names with this seat's points for them."""
    public: tuple[str, ...] = ()
    """The other texts that every seat is given. The options' names are public too."""
