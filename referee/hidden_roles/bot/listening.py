"""How the arguments that a bot has heard move its suspicions."""

from collections import defaultdict
from collections.abc import Iterator

from referee.hidden_roles.bot.listeners import Listener
from referee.hidden_roles.bot.record import Record, Remark
from referee.shapes import Seat

MOST_VOUCHERS = 2


def clues_heard(record: Record, seat: Seat, listener: Listener) -> Iterator[tuple[Seat, str, int]]:
    """Yield each player against whom the talk gives a clue, with the clue's kind and weight."""
    for remark in record.remarks:
        for charged in remark.heard.charged:
            is_told = remark.by != seat and not listener.checks
            if is_told or record.upholds(remark, charged):
                yield charged, "contradiction", listener.contradiction
            elif listener.slander:
                yield remark.by, "slander", listener.slander
    if listener.latest:
        accused = [s for r in record.today if r.by != seat for s in r.heard.accused if s != seat]
        yield from ((other, "latest", listener.latest) for other in accused[-1:])


def suspicion_left(record: Record, seat: Seat, listener: Listener) -> dict[Seat, float]:
    """Return the fraction of its suspicion of each player that is left after today's talk."""
    accused: dict[Seat, int] = {}
    answers: dict[Seat, float] = {}
    vouchers: dict[Seat, set[Seat]] = defaultdict(set)
    threats = set()
    for remark in record.today:
        by, _, step, heard = remark
        if accused.get(by, step) < step and (left := _answer(record, remark, listener)):
            answers[by] = min(left, answers.get(by, left))
        for other in heard.accused:
            accused.setdefault(other, step)
            vouchers[other].discard(by)
        for other in heard.vouched:
            vouchers[other].add(by)
        if seat in heard.threatened:
            threats.add(by)
    fractions = defaultdict(lambda: 1.0, answers)
    for other, friends in vouchers.items():
        # It keeps its own word.
        fractions[other] *= (
            0 if seat in friends else listener.vouch ** min(len(friends), MOST_VOUCHERS)
        )
    for other in threats:
        fractions[other] *= listener.threat
    return fractions


def _answer(record: Record, remark: Remark, listener: Listener) -> float | None:
    """Return the fraction of a suspicion that a remark leaves, or None if it is no answer."""
    heard = remark.heard
    verdicts = [
        record.bears_out(cited, remark.step) if listener.checks else True
        for cited in heard.citations
        if record.speaks_for(remark.by, cited)
    ]
    if False in verdicts:
        return None
    if True in verdicts:
        return listener.record
    return listener.reason if heard.gives_reason else listener.denial if heard.denies else None
