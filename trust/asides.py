"""What a Trust replay says about its bluffs."""

from collections.abc import Iterator, Sequence

from referee.asides import Aside
from referee.events import Event
from referee.persuasion import admitted_bluffs
from referee.sentences import sentences_in
from referee.shapes import Names
from referee.views import of_kind
from trust.history import History
from trust.promises import broke_word, stated_intent
from trust.scoring import COOPERATE, HOSTILE
from trust.words import DOES


def asides(events: Sequence[Event], names: Names) -> Iterator[Aside]:
    """Yield each admitted bluff and each broken promise, beside what its speaker really did."""
    admitted = admitted_bluffs(events)
    scores = {event["round"]: event for event in of_kind(events, "scored")}
    for played in History.of(events).rounds:
        for seat, move in played.moves.items():
            if not (broke_word(move) or (move.step, seat) in admitted):
                continue
            target = move["target"]
            if broke_word(move) or move.kind in HOSTILE:
                text = f"{names[seat]} {DOES[move.kind]} {names[target]}."
            else:
                text = f"{names[seat]} means this to mislead."
            point = next(filter(stated_intent, sentences_in(move.say)), "")
            # A message is heard only after its round, so it is weighed by the deed that it hid.
            is_hurt = move.kind in HOSTILE and played.intent(target) == COOPERATE
            effects = (scores[played.number],) if is_hurt else ()
            weight = played.met(seat)[target] if is_hurt else 0
            yield Aside(
                move.step, seat, text, is_bluff=True, point=point, effects=effects, weight=weight
            )
