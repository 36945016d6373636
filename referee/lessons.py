"""The stages of a game's path. See docs/coaches/coaching.md."""

from dataclasses import dataclass

WINS_NEEDED = 2


@dataclass(frozen=True)
class Lesson:
    """One rival, and what it takes to beat it.

    On the practice bots, the playbook that passed the lesson before fails this one, and passes
    it once the hint is written in.
    """

    rival: str
    sentence: str
    """What there is to learn, without giving the hint away."""
    hint: tuple[str, ...]
    """The playbook lines to add."""
    seeds: tuple[int, ...]
    """The three setups, in order. The agent has seat 0, and the rival seat 1."""
    replaces: tuple[str, ...] = ()
    """Lines of the starter, or of earlier hints, that the hint takes out."""
