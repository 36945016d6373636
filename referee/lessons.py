"""The stages of a game's path. See docs/coaches/coaching.md."""

from dataclasses import dataclass

WINS_NEEDED = 2


@dataclass(frozen=True)
class Lesson:
    """One rival, and what it takes to beat it.

    On the practice bots, the playbook that passed the lesson before fails this one, and passes
    it once the hint is written in. `python -m scripts.lessons` chooses the seeds.
    """

    rival: str
    sentence: str
    """What there is to learn, without giving the hint away."""
    hint: tuple[str, ...]
    """The playbook lines to add."""
    setups: tuple[tuple[int, ...], ...]
    """The three setups, in order, each as the seeds from which an attempt draws.

    A replay gives a hidden role away, so each seed of a setup gives that role to another name.
    """
    replaces: tuple[str, ...] = ()
    """Lines of the starter, or of earlier hints, that the hint takes out."""
    role: str = ""
    """The agent's role in every setup, in a game that has roles."""
