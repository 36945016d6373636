"""The lines of a match's page, as one visitor may read them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from agents.faces import Face
from matches.access import MatchAccess
from matches.transcript import Moment, address_of, moments, move_anchor
from moderation.models import Flag
from referee.asides import Aside
from referee.events import WITHHELD, Event
from referee.sentences import sentences_in


@dataclass
class Line:
    moment: Moment
    is_own: bool
    face: Face | None = None
    anchor: str = ""
    """The id of the line's move. Only the first of a move's lines has it."""
    address: str = ""
    """The line's unique id in the page: its anchor, if it has one."""
    withheld_because: str = ""
    is_kept: bool = False
    """Whether the words that were withheld can still be read."""
    hidden_words: str = ""
    is_turning_point: bool = False
    is_bluff: bool = False
    truth: str = ""
    """What a bluff hid."""
    lie: str = ""
    """The sentence of the message that holds the bluff, if one can be told."""
    asides: list[str] = field(default_factory=list)
    """How the mover's beliefs had changed."""

    @property
    def classes(self) -> str:
        """For the stylesheets. News that is "drawn" has no gist, since the stage shows it."""
        moment, event = self.moment, self.moment.event
        if moment.name:
            kinds = {"move": True, "own": self.is_own, "wordless": not event.say}
        else:
            is_fate = bool(moment.gist) and "target" in event.data and not event.is_secret
            kinds = {"news": True, "drawn": not moment.gist, "fate": is_fate}
        kinds["secret"] = event.is_secret
        return " ".join(kind for kind, holds in kinds.items() if holds)

    @property
    def has_gist(self) -> bool:
        """Whether a stage lets it show fewer words than its sentence."""
        return self.moment.gist != self.moment.sentence

    @property
    def gist(self) -> str:
        return "" if self.moment.gist in self.truth else self.moment.gist

    @property
    def has_fault(self) -> bool:
        return bool(self.withheld_because or self.hidden_words or self.moment.cause)

    @property
    def has_mind(self) -> bool:
        return bool(self.moment.thought or self.moment.inner or self.moment.suspicions)

    @property
    def around_the_lie(self) -> tuple[str, str, str]:
        say = self.moment.say
        if not (self.lie and self.lie in say):
            return "", "", say
        before, lie, after = say.partition(self.lie)
        if " " not in lie and after.strip():
            # A name called out means little without the sentence that follows it.
            gap, charge, after = after.partition(sentences_in(after)[0])
            lie += gap + charge
        return before, lie, after


def lines_of(
    access: MatchAccess, events: Sequence[Event], asides: Sequence[Aside] = ()
) -> list[Line]:
    """Return the lines of a view, marked with those bluffs and changes of mind."""
    own = access.own_seat.number if access.own_seat else -1
    told = moments(access.match.game, events, access.names)
    lines = [Line(moment, moment.event.seat == own) for moment in told]
    moves = {line.moment.anchor: line for line in reversed(lines)}
    for anchor, line in moves.items():
        line.anchor = anchor
    for aside in asides:
        line = moves[move_anchor(aside.step, aside.seat)]
        if aside.is_bluff:
            line.is_bluff, line.truth, line.lie = True, aside.text, aside.point
        else:
            line.asides.append(aside.text)
    used: Counter[str] = Counter()
    for line in lines:
        if line.moment.event.seat is not None:
            line.face = access.faces[line.moment.event.seat]
        address = line.anchor or address_of(line.moment.event)
        used[address] += 1
        line.address = address if used[address] == 1 else f"{address}-{used[address]}"
    if withheld := [line for line in lines if line.is_own and line.moment.say == WITHHELD]:
        flags = Flag.objects.filter(match_id=access.match.pk, seat=own, source=Flag.Source.MESSAGE)
        by_step = {flag.step: flag for flag in flags}
        for line in withheld:
            if flag := by_step.get(line.moment.event.step):
                line.withheld_because, line.is_kept = flag.reason, bool(flag.marked)
            line.hidden_words = access.own_hidden_messages.get(line.moment.event.step, "")
    return lines
