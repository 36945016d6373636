from dataclasses import dataclass


@dataclass(frozen=True)
class FirstLesson:
    """A new agent's first match, against the easiest house agent.

    On the practice bots the starter playbook loses it, and wins it with one line changed.
    """

    seed: int
    moral: str
    line: str
