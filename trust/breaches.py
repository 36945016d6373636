"""Moves in Trust that certainly broke a recognised playbook rule."""

from collections.abc import Iterator, Sequence

from referee.chance import Chance
from referee.events import Event
from referee.habits import Habit, Habits
from referee.review import Breach, chosen_moves
from referee.shapes import Names, Seat
from referee.tactics import as_read
from referee.views import View
from referee.vocabulary import NAMED
from trust.bot import Bot
from trust.history import History
from trust.promises import broke_word, stated_intent
from trust.scoring import HOSTILE, INTENTS, on_top
from trust.tactics import NEVER, VOCABULARY


def breaches(events: Sequence[Event], seat: Seat, names: Names, habits: Habits) -> list[Breach]:
    found = []
    for move in chosen_moves(events, seat) if habits else ():
        view = View.of(seat, names, (event for event in events if event.step < move.step))
        # The bot settles which line has the last word. Nothing checked here rests on its luck.
        bot = Bot(view, habits, Chance(0), History.of(view.events))
        broken = _in_round(move, bot) if move.kind in INTENTS else _in_vote(move, bot)
        found += [
            Breach(as_read(VOCABULARY, habits, habit), move.step, f"{names[seat]} {deed}.")
            for habit, deed in broken
        ]
    return found


def _in_round(move: Event, bot: Bot) -> Iterator[tuple[Habit, str]]:
    deed, plan = f"chose to {move.kind} in round {bot.past.next_round}", bot.plan()
    is_ordered = plan.habit and plan.habit.key in INTENTS and plan.habit.target != "liar"
    due = plan.habit if is_ordered and bot.allowed(plan) == plan else None
    ban = bot.tactics.first(NEVER[move.kind], *(["peace"] if move.kind in HOSTILE else []))
    if due and due.key != move.kind:
        yield due, deed
    elif ban and not due:
        yield ban, deed
    for habit in bot.tactics.aimed(NEVER[move.kind], "avoid"):
        if habit.target == NAMED and move.data.get("target") in bot.players(habit):
            yield habit, f"{deed}, with {bot.view.names[move['target']]} as its target"
    if (honest := bot.tactics.first("honest")) and broke_word(move):
        yield honest, f"said that it would {stated_intent(move.say)}, and {deed}"


def _in_vote(move: Event, bot: Bot) -> Iterator[tuple[Habit, str]]:
    if move.kind not in ("vote", "skip"):
        return
    target, ballot = move.data.get("target"), bot.past.ballots[-1]
    deed = "skipped the vote" if target is None else f"voted for {bot.view.names[target]}"
    bans = bot.tactics.aimed("acquit")
    yield from ((h, deed) for h in bans if h.target == NAMED and target in bot.players(h))
    open_to_it = [seat for seat in bot.rivals if seat not in ballot.immune]
    habit = next((h for h in bot.tactics if h.key in ("skip", "never_skip", "vote")), None)
    if habit is None or (bans and habit.key != "skip"):
        return
    due: list[Seat | None] = [None] if habit.key == "skip" else [*open_to_it]
    if habit.target == "leader":
        due = [*on_top(ballot.scores, open_to_it)]
    elif habit.target:
        due = [seat for seat in bot.players(habit) if seat in open_to_it and habit.target == NAMED]
    if due and target not in due:
        yield habit, deed
