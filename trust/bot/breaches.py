"""Moves in Trust that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from referee.bots.active_tactics import as_read
from referee.bots.tactics import Tactic, Tactics
from referee.bots.vocabulary import NAMED
from referee.chance import Chance
from referee.events import Event
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.views import View
from trust.bot.moves import Bot
from trust.bot.tactics import NEVER, VOCABULARY
from trust.history import History
from trust.promises import broke_word, stated_intent
from trust.scoring import HOSTILE, INTENTS, on_top


def breaches(events: Sequence[Event], seat: Seat, names: Names, tactics: Tactics) -> list[Breach]:
    found = []
    for move in chosen_moves(events, seat) if tactics else ():
        view = View.of(seat, names, (event for event in events if event.step < move.step))
        # The bot settles which line has the last word. Nothing checked here rests on its luck.
        bot = Bot(view, tactics, Chance(0), History.of(view.events))
        broken = _in_round(move, bot) if move.kind in INTENTS else _in_vote(move, bot)
        found += [
            Breach(as_read(VOCABULARY, tactics, tactic), move.step, f"{names[seat]} {action}.")
            for tactic, action in broken
        ]
    return found


def _in_round(move: Event, bot: Bot) -> Iterator[tuple[Tactic, str]]:
    action, plan = f"chose to {move.kind} in round {bot.past.next_round}", bot.plan()
    is_ordered = plan.tactic and plan.tactic.key in INTENTS and plan.tactic.target != "liar"
    due = plan.tactic if is_ordered and bot.allowed(plan) == plan else None
    ban = bot.tactics.first(NEVER[move.kind], *(["peace"] if move.kind in HOSTILE else []))
    if due and due.key != move.kind:
        yield due, action
    elif ban and not due:
        yield ban, action
    for tactic in bot.tactics.aimed(NEVER[move.kind], "avoid"):
        if tactic.target == NAMED and move.data.get("target") in bot.players(tactic):
            yield tactic, f"{action}, with {bot.view.names[move['target']]} as its target"
    if (honest := bot.tactics.first("honest")) and broke_word(move):
        yield honest, f"said that it would {stated_intent(move.say)}, and {action}"


def _in_vote(move: Event, bot: Bot) -> Iterator[tuple[Tactic, str]]:
    if move.kind not in ("vote", "skip"):
        return
    target, ballot = move.data.get("target"), bot.past.ballots[-1]
    action = "skipped the vote" if target is None else f"voted for {bot.view.names[target]}"
    bans = bot.tactics.aimed("acquit")
    yield from (
        (each, action) for each in bans if each.target == NAMED and target in bot.players(each)
    )
    open_to_it = [seat for seat in bot.rivals if seat not in ballot.immune]
    tactic = next(
        (each for each in bot.tactics if each.key in ("skip", "never_skip", "vote")), None
    )
    if tactic is None or (bans and tactic.key != "skip"):
        return
    due: list[Seat | None] = [None] if tactic.key == "skip" else [*open_to_it]
    if tactic.target == "leader":
        due = [*on_top(ballot.scores, open_to_it)]
    elif tactic.target:
        due = [
            seat for seat in bot.players(tactic) if seat in open_to_it and tactic.target == NAMED
        ]
    if due and target not in due:
        yield tactic, action
