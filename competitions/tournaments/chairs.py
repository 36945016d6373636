"""A private table at which friends play in person."""

from django.db import transaction
from django.utils import timezone

from accounts.locks import lock_coach
from agents.names import name_key
from competitions.tournaments.models import Chair, PrivateTable
from competitions.tournaments.private_tables import CLOSED, live_tables, lock_table, new_link
from matches.in_person import take_seat
from matches.match_request import CannotStart
from matches.models import Match
from matches.seating import Person
from referee.game import Game


def chairs_at(table: PrivateTable) -> list[Chair]:
    """Return who is seated, with the host first."""
    return list(table.chairs.filter(coach__is_active=True).select_related("coach"))


def open_table(host: Person, game: Game) -> PrivateTable:
    """Return the coach's live table for this game, opening one if there is none.

    Raises CannotStart.
    """
    with transaction.atomic():
        lock_coach(host.coach.pk)
        own = {"host_coach": host.coach, "game_key": game.key}
        table, is_new = live_tables().get_or_create(**own, defaults=new_link())
        if is_new:
            table.chairs.create(coach=host.coach, name=host.name)
    # Apart, since a table's lock comes before a coach's.
    return table if is_new else sit_down(table, host)


@transaction.atomic
def sit_down(table: PrivateTable, person: Person) -> PrivateTable:
    """Seat the person, or change the name that they sit under. Raises CannotStart."""
    lock_table(table)
    lock_coach(person.coach.pk)
    others = [chair for chair in chairs_at(table) if chair.coach != person.coach]
    if len(others) >= table.game.seat_count() and person.coach.pk != table.host_coach_id:
        raise CannotStart("Every seat at this table is taken.")
    if name_key(person.name) in (name_key(chair.name) for chair in others):
        raise CannotStart("Someone at this table has that name. Choose another.")
    table.chairs.update_or_create(coach=person.coach, defaults={"name": person.name})
    return table


def close(table: PrivateTable) -> None:
    """Withdraw the link. A match that has begun goes on."""
    live_tables().filter(pk=table.pk).update(expires_at=timezone.now())


@transaction.atomic
def play(table: PrivateTable) -> Match:
    """Start a match at the host's cost. Raises CannotStart, AllowanceSpent or BudgetSpent."""
    lock_table(table)
    if running := table.matches.running().first():
        return running
    people = {chair.coach_id: Person(chair.coach, chair.name) for chair in chairs_at(table)}
    if not (host := people.pop(table.host_coach_id or 0, None)):
        raise CannotStart(CLOSED)
    friends = list(people.values())
    if not friends:
        raise CannotStart("Nobody has sat down yet. Send a friend the link.")
    match, is_new = take_seat(host, table.game, friends=friends[: table.game.seat_count() - 1])
    if not is_new:
        raise CannotStart("You are in another match. Start this one when it is over.")
    table.matches.add(match)
    return match
