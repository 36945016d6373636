"""How far each kind of listener is moved by what it hears."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Listener:
    """Each fraction is how much of its suspicion is left after it hears that thing."""

    meaning: str = ""
    denial: float = 0.9
    reason: float = 0.65
    record: float = 0.45
    vouch: float = 0.7
    threat: float = 1
    contradiction: int = 6
    """The weight of a contradiction that is pointed out."""
    slander: int = 0
    """The weight against a player who alleges a contradiction that the record does not show."""
    latest: int = 0
    """The weight of the last accusation that it heard."""
    checks: bool = True
    """Whether it compares what it is told with the record."""


ORDINARY = Listener()
LISTENERS = {
    "credulous": Listener(
        "believes any answer or charge, without checking it",
        denial=0.5,
        reason=0.35,
        record=0.3,
        vouch=0.45,
        checks=False,
    ),
    "impressionable": Listener(
        "is swayed by the latest accusation, and checks nothing",
        denial=0.75,
        reason=0.45,
        record=0.4,
        vouch=0.6,
        latest=2,
        checks=False,
    ),
    "timid": Listener("stops suspecting a player who threatens it", reason=0.5, threat=0.1),
    "trusting": Listener(
        "accepts most answers, and turns hard on a contradiction",
        denial=0.7,
        reason=0.45,
        record=0.35,
        vouch=0.6,
        contradiction=12,
    ),
    "literal": Listener(
        "is moved only by what the record bears out",
        denial=1,
        reason=1,
        record=0.35,
        vouch=1,
        contradiction=8,
        slander=3,
    ),
    "sceptical": Listener(
        "grows more suspicious at a bare denial, or at a good word from another player",
        denial=1.2,
        reason=0.9,
        record=0.55,
        vouch=1.15,
        slander=3,
    ),
}
"""By the key of the tactic that makes a bot listen so."""
