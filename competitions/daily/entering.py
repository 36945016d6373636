"""Entering the day's contest. Its matches stay sealed until the day closes."""

from itertools import count

from django.conf import settings
from django.db import transaction

from accounts.allowance import holder_of, spend, today
from accounts.locks import lock_coach
from accounts.models import Allowance
from agents.locks import lock_agent
from agents.models import Agent
from calls.models import Lane
from competitions.daily.models import Board, DailyEntry, Day
from matches.match_request import CannotStart
from matches.models import Match
from matches.reservations import check_room_for, reserve_for
from matches.seating import Entrant, house_agents, store_match
from matches.start import check_can_play, enqueue_match
from playbooks.texts import GENERAL, PERSONA
from playbooks.versions import current_versions
from players.difficulty import easiest_first
from referee.catalog import DAILY_GAME_KEY, load_game
from referee.chance import Chance, fresh_seed
from referee.position import Position

BOARDS = 4


def current_day() -> Day:
    game = load_game(DAILY_GAME_KEY)
    rivals = easiest_first(game)
    drawn = {
        "game_key": game.key,
        "opponent": rivals[today().toordinal() % len(rivals)],
        "seed": str(fresh_seed()),
    }
    return Day.objects.get_or_create(
        date=today(), model=settings.ENGINE.model_name, defaults=drawn
    )[0]


@transaction.atomic
def enter(agent: Agent) -> DailyEntry:
    """Enter the agent for today and start its boards. Called again, it replays only void ones.

    Raises CannotStart, AllowanceSpent or BudgetSpent.
    """
    assert agent.owner_id
    lock_coach(agent.owner_id)
    lock_agent(agent)
    check_can_play(agent)
    day = current_day()
    entry = day.entries.filter(agent=agent).first() or _new_entry(day, agent)
    entry.boards.filter(seat__match__status=Match.Status.VOID).delete()
    played = set(entry.boards.values_list("number", flat=True))
    check_room_for_boards(day, BOARDS - len(played))
    own = Entrant(agent, versions={version.text: version for version in entry.versions.all()})
    entrants = [own, Entrant(house_agents()[day.opponent])]
    for number in sorted(set(range(1, BOARDS + 1)) - played):
        fields = {"kind": Match.Kind.DAILY, "sealed_until": day.closes_at}
        match = store_match(day.game, _opening(day, number), entrants, **fields)
        Board.objects.create(entry=entry, number=number, seat=match.seats.get(number=0))
        reserve_for(match, coach_id=agent.owner_id)
        enqueue_match(match)
    return entry


def check_room_for_boards(day: Day, boards: int) -> None:
    """Raise BudgetSpent unless the budget has room for all these boards together.

    Checked one by one, the first boards' reservations would seem to hold up the last.
    """
    if boards:
        check_room_for(Lane.PLAY, day.game.formats[0], boards)


def _new_entry(day: Day, agent: Agent) -> DailyEntry:
    assert agent.owner
    tables_today = Day.objects.filter(date=day.date).count()
    has_entered = day.entries.filter(agent__owner=agent.owner).exists()
    if has_entered or not spend(holder_of(agent.owner), Allowance.Kind.DAILY, limit=tables_today):
        raise CannotStart("You have had today's entry. The next day opens at midnight UTC.")
    entry, versions = day.entries.create(agent=agent), current_versions(agent)
    entry.versions.set(versions[text] for text in (PERSONA.key, GENERAL.key, day.game_key))
    return entry


def _opening(day: Day, number: int) -> Position:
    """Return a board's opening, from a seed of its own. The entrant moves first on odd boards."""
    chance = Chance(int(day.seed))
    drawn = (day.game.opening(chance.draw("board", number, attempt)) for attempt in count())
    return next(opening for opening in drawn if (0 in opening.asks) == bool(number % 2))
