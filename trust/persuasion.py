"""The bluffs of a finished Trust match.

A round's messages come with its intents, so one can work only on the next round. For the same
reason, no change of mind can be put down to talk.
"""

from collections.abc import Iterator, Sequence

from referee.beliefs import BELIEF
from referee.events import Event
from referee.persuasion import Bluff, Persuasion, admitted_bluffs, stated_beliefs
from referee.review import default_steps
from trust.history import History
from trust.scoring import COOPERATE

WARY = 0.5
"""The suspicion from which a player is not taken in, whatever it plays."""


def persuasion(events: Sequence[Event]) -> Persuasion:
    return Persuasion(tuple(_bluffs(events)))


def _bluffs(events: Sequence[Event]) -> Iterator[Bluff]:
    rounds = History.of(events).rounds
    for (step, seat), message in admitted_bluffs(events).items():
        target = message["target"]
        replies = (r for r in rounds if target in r.moves and r.moves[target].step > step)
        answer = next(replies, None)
        if not answer or answer.moves[target].step in default_steps(events, target):
            yield Bluff(seat, step, None)
            continue
        reply = answer.moves[target]
        beliefs = (e[BELIEF] for e in stated_beliefs(events, target) if e.step == reply.step)
        is_wary = any(belief.get(str(seat), 0) >= WARY for belief in beliefs)
        yield Bluff(seat, step, reply.kind == COOPERATE and not is_wary)
