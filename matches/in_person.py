"""Starting a match that a coach plays in person, and finding their seats."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.conf import settings
from django.db import transaction

from accounts.allowance import charge_match
from accounts.locks import Closed, lock_coaches
from accounts.models import Coach
from agents.faces import PERSON_FACE, Face, distinct
from agents.locks import lock_agents_for_share
from agents.models import Agent
from agents.names import name_key
from agents.roster import check_not_resting
from matches.deadlines import deadline_for
from matches.match_request import CannotStart
from matches.models import Match, Seat
from matches.reservations import reserve_for
from matches.seating import Entrant, Person, fill_with_house, house_agents, store_match
from matches.start import Start, enqueue_match
from matches.tally import ShareTally
from referee.chance import fresh_seed
from referee.game import Format, Game
from referee.rules import Outcome
from referee.shapes import Setup

# With more, the killers could have nobody else to choose, and who went out would give them away.
MOST_SPARED = 3


def waiting_seat(coach: Coach) -> Seat | None:
    """Return the seat that the coach is playing. A person has one at a time."""
    return coach.seats.filter(busy=True).select_related("match").first()


def matches_seated_in(coach: Coach) -> list[int]:
    """Return the running matches in which the coach has a seat, even if they are out."""
    running = coach.seats.filter(match__status=Match.Status.RUNNING)
    return list(running.values_list("match", flat=True))


def latest_name(coach: Coach) -> str:
    return coach.seats.order_by("-match").values_list("name", flat=True).first() or ""


def people_faces(count: int) -> list[Face]:
    return distinct([PERSON_FACE] * count)


def results_of(coach: Coach, game: Game) -> Counter[str]:
    """Count the coach's outcomes by the game's aim, and as "left" the matches that they left."""
    seats = coach.seats.ended().filter(match__game_key=game.key)
    return Counter(
        "left" if has_left else game.aim.counts_as(Outcome(outcome), agreed)
        for has_left, outcome, agreed in seats.values_list("has_left", "outcome", "match__agreed")
        if has_left or outcome
    )


def shares_of(coach: Coach, game: Game) -> ShareTally | None:
    """Add up the coach's shares, if they have any that are not confidential."""
    seats = coach.seats.filter(match__game_key=game.key, match__is_confidential=False)
    rows = seats.filter(share__isnull=False).values_list("share", "match__agreed")
    tallies = [ShareTally.of(share or 0, bool(agreed)) for share, agreed in rows]
    return sum(tallies, ShareTally()) if tallies else None


def cost_of(coach: Coach, game: Game, people: int = 1, game_format: Format | None = None) -> int:
    """Return what a match takes from the host's allowance: nothing, unless a model plays."""
    has_model = not settings.ENGINE.is_practice and people < game.seat_count()
    return coach.plan.cost_of(game_format or game.formats[0]) if has_model else 0


@transaction.atomic
def take_seat(
    host: Person,
    game: Game,
    *,
    agent: Agent | None = None,
    friends: Sequence[Person] = (),
    seed: int | None = None,
    seat: int | None = None,
    setup: Setup | None = None,
    club_id: int | None = None,
    is_confidential: bool = False,
) -> Start:
    """Start a match at the host's cost, or return the one that they are playing.

    The host has that `seat`, or else the first that the game gives out. Then come their own
    `agent`, which stays free, their friends and the house. With no `setup` the seed draws one.
    Raises CannotStart, AllowanceSpent or BudgetSpent.
    """
    # The second of two clicks waits here, and then finds the first one's match.
    here = lock_coaches(person.coach.pk for person in (host, *friends))
    if host.coach not in here:
        raise Closed
    if waiting := waiting_seat(host.coach):
        return Start(waiting.match, is_new=False)
    friends = [friend for friend in friends if friend.coach in here]
    for friend in friends:
        if waiting_seat(friend.coach):
            raise CannotStart(f"{friend.name} is in another match. Start when it is over.")
    rivals = [Entrant(_own(agent, host.coach))] if agent else []
    seed, game_format = fresh_seed() if seed is None else seed, game.format_for(setup)
    if cost := cost_of(host.coach, game, 1 + len(friends), game_format):
        host = replace(host, charge=charge_match(host.coach, cost))
    players: list[Entrant | Person] = [host, *rivals, *friends]
    if len({name_key(player.name) for player in players}) < len(players):
        raise CannotStart("Two players cannot have the same name. Choose another.")
    order = sorted(game.seat_order(game.opening(seed, game_format)), key=lambda n: n != seat)
    placed = dict(zip(order, players, strict=False))
    people = [number for number, player in placed.items() if isinstance(player, Person)]
    opening = game.opening(
        seed, game_format, coached=placed, spared=people if len(people) <= MOST_SPARED else ()
    )
    entrants = fill_with_house(game, opening, placed, house_agents())
    match = store_match(
        game,
        opening,
        entrants,
        kind=Match.Kind.IN_PERSON,
        club_id=club_id,
        is_confidential=is_confidential,
    )
    seats = list(match.seats.all())
    match.deadline = deadline_for(game, opening, seats)
    match.save(update_fields=["deadline"])
    reserve_for(match, seats, host.coach.pk)
    enqueue_match(match)
    return Start(match, is_new=True)


def _own(agent: Agent, coach: Coach) -> Agent:
    if not (agent.belongs_to(coach.pk) and lock_agents_for_share([agent])):
        raise CannotStart("You can play only against an agent of your own.")
    check_not_resting(agent)
    return agent
