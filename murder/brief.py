"""What a seat is asked now, with the arithmetic done. Tactics are left to the playbook."""

from collections.abc import Iterator

from murder.casting import MURDERER
from murder.knowledge import Knowledge
from murder.scoring import FREE_PASSES, MANY_PASSES, SILENT_CYCLE
from murder.state import CYCLE_LIMIT, TURNS_OF_TALK
from murder.words import each_with
from referee.asks import Ask
from referee.hidden_roles.words import VOTE_TASK
from referee.phrases import listed
from referee.shapes import Names
from referee.views import View, first, of_kind


def brief(view: View, ask: Ask) -> str:
    known = Knowledge.of(view)
    return "\n".join((*_standing(view, known), *_role(known, view.names), *_task(known, ask)))


def _standing(view: View, known: Knowledge) -> Iterator[str]:
    opening = first(known.events, "round")
    yield f"Round {opening['round']} of {opening['rounds']}, cycle {known.cycle} of {CYCLE_LIMIT}."
    if closings := list(of_kind(view.events, "round_over")):
        yield f"Totals: {each_with(view.names, closings[-1]['totals'])}."
        yield "Roles in earlier rounds say nothing about this one."


def _role(known: Knowledge, names: Names) -> Iterator[str]:
    rest = listed(names[seat] for seat in known.others if seat not in known.partners)
    if known.role == MURDERER:
        yield f"You are a murderer, and must keep that secret. The innocents alive: {rest}."
        if partners := [names[seat] for seat in known.partners if seat in known.others]:
            yield f"Your partner: {listed(partners)}."
        return
    yield f"You are a {known.role}. At least one of these is a murderer: {rest}."
    if finding := known.finding:
        fact = "is a murderer" if finding["is_murderer"] else "is not a murderer"
        yield f"Your investigation proved to you alone that {names[finding['target']]} {fact}."


def _task(known: Knowledge, ask: Ask) -> Iterator[str]:
    if "murder" in ask.actions:
        yield 'It is night. Whom will you "murder"? That is your "target".'
    elif "protect" in ask.actions:
        yield 'It is night. Whom will you "protect"? That is your "target", and may be you.'
    elif "vote" in ask.actions:
        yield VOTE_TASK
    else:
        turn = len(known.turns_taken) + 1
        yield f'Your turn {turn} of {TURNS_OF_TALK}. If you accuse or defend, "say" whom and why.'
        if "investigate" in ask.actions:
            yield 'You may "investigate" your "target" instead. Others hear only what you "say".'
        if cost := cost_of_passing(known):
            yield f"A pass now costs you {cost} points."


def cost_of_passing(known: Knowledge) -> int:
    passes = [event for event in of_kind(known.events, "pass") if event.seat == known.seat]
    is_second = any(map(known.is_recent, passes))
    return -(SILENT_CYCLE * is_second + MANY_PASSES * (len(passes) == FREE_PASSES))
