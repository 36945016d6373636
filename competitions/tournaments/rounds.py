"""Running a tournament. Each step is one transaction, so a crash repeats and loses nothing."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.allowance import AllowanceSpent
from accounts.locks import lock_coach
from accounts.models import Coach
from agents.locks import lock_agents_for_share
from agents.models import Agent
from calls.budget import BudgetSpent, TooExpensive, limit_named_in
from calls.models import Lane
from clubs.models import Club
from competitions.tournaments import cost
from competitions.tournaments.draw.design import FEWEST_ENTRANTS, Ranking, systems_for
from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.draw.pairing import draw_round
from competitions.tournaments.entries import drop_absent, freeze
from competitions.tournaments.limits import MOST_ENTRANTS, MOST_TRIES, MOST_UNFINISHED
from competitions.tournaments.locks import lock_tournament
from competitions.tournaments.models import Tournament, TournamentEntry, TournamentMatch
from competitions.tournaments.results import Results
from matches.ending import void
from matches.enqueue import enqueue_on_commit
from matches.match_request import CannotStart
from matches.models import PLAYER_DELETED, Match
from matches.reservations import check_room_for, reserve_for
from matches.seating import Entrant, house_agents, store_match
from matches.start import enqueue_match
from playbooks.models import Version
from referee.catalog import load_game
from referee.chance import fresh_seed
from referee.shapes import Seat, Setup

Status = Tournament.Status

LONGEST_WAIT = timedelta(days=1)
"""A break or a pause ends by itself after this, in case the organiser has gone."""
TOO_FEW = "A tournament needs at least two entrants."
TOO_MANY_UNFINISHED = (
    f"You have {MOST_UNFINISHED} unfinished tournaments. Play or cancel one first."
)
ORGANISER_LEFT = "Its organiser has left the site."
WRITE_DEBRIEF = "tournaments.tasks.write_debrief"


@transaction.atomic
def start_with(
    entrants: Sequence[tuple[Agent, Seat | None, Iterable[Version]]],
    *,
    organiser: Coach,
    club: Club,
    name: str,
    game_key: str,
    setup: Setup | None = None,
    ranking: str = Ranking.AIM,
    is_confidential: bool = False,
    rounds: int | None = None,
) -> Tournament:
    """Make and start a tournament of these agents alone, each with its seat and its versions.

    Either all have a seat or none has. A text with no version here plays as it is saved now.
    `cost_of(usual_design(...))` is its cost. Raises CannotStart, AllowanceSpent or BudgetSpent.
    """
    if len({seat is None for _, seat, _ in entrants}) > 1:
        raise ValueError("Either every entrant has a seat, or none has.")
    if len(entrants) > MOST_ENTRANTS:
        raise CannotStart(f"A tournament takes {MOST_ENTRANTS} entrants at most.")
    own = lock_coach(organiser.pk).organised_tournaments
    if own.unfinished().count() >= MOST_UNFINISHED:
        raise CannotStart(TOO_MANY_UNFINISHED)
    tournament = own.create(
        name=name,
        club=club,
        game_key=game_key,
        system=systems_for(load_game(game_key))[-1],
        rounds=rounds,
        setup=setup,
        ranking=ranking,
        is_confidential=is_confidential,
        has_fixed_entries=True,
        seed=str(fresh_seed()),
    )
    kept = set(lock_agents_for_share([agent for agent, _, _ in entrants]))
    entries = TournamentEntry.objects.bulk_create(
        TournamentEntry(tournament=tournament, agent=agent, seat=seat)
        for agent, seat, _ in entrants
        if agent in kept
    )
    chosen = [version for *_, versions in entrants for version in versions]
    freeze(tournament, entries, timezone.now(), chosen)
    _stop_waiting(tournament)
    return tournament


@transaction.atomic
def advance(tournament_id: int) -> None:
    """Take the tournament's next step, if one is due. Safe to call at any time, and twice."""
    tournament = lock_tournament(tournament_id)
    if not Tournament.objects.due().filter(pk=tournament_id).exists():
        return
    if not tournament.is_waiting:
        _take_next_step(tournament)
        return
    try:
        with transaction.atomic():
            _stop_waiting(tournament)
    except (AllowanceSpent, BudgetSpent, CannotStart) as refusal:
        notice = f"It did not start at its deadline. {refusal}"
        Tournament.objects.filter(pk=tournament_id).update(deadline=None, notice=notice)


@transaction.atomic
def go_on(tournament_id: int, after_round: int) -> None:
    """Start the tournament, or end its break or pause.

    `after_round` is the round that the organiser saw, so that a second click ends no later break.
    Raises CannotStart, AllowanceSpent or BudgetSpent.
    """
    tournament = lock_tournament(tournament_id)
    if tournament.is_waiting and tournament.round == after_round:
        _stop_waiting(tournament)


@transaction.atomic
def end_early(tournament_id: int, notice: str) -> None:
    tournament = lock_tournament(tournament_id)
    if not tournament.ended_at:
        running = Match.objects.running().filter(in_tournament__tournament=tournament)
        for match in running.order_by("pk"):
            void(match, "Its tournament was ended early.")
        _end(tournament, notice)


def _stop_waiting(tournament: Tournament) -> None:
    now = timezone.now()
    frozen_at = min(tournament.deadline or now, now)
    drop_absent(tournament)
    if tournament.is_open:
        _start(tournament)
    if tournament.status != Status.PAUSED and not tournament.has_fixed_entries:
        freeze(tournament, list(tournament.entries.all()), frozen_at)
    tournament.change(status=Status.PLAYING, deadline=None, notice="")
    _take_next_step(tournament, may_pause=False)


def _start(tournament: Tournament) -> None:
    tournament.entries.filter(is_out=True).delete()
    entries = list(tournament.entries.all())
    if len(entries) < FEWEST_ENTRANTS:
        raise CannotStart(TOO_FEW)
    if not (tournament.organiser and tournament.organiser.is_active):
        raise CannotStart(ORGANISER_LEFT)
    design = tournament.design(len(entries), [entry.seat for entry in entries])
    if refusal := cost.budget_refusal(design):
        raise CannotStart(refusal)
    for number, entry in enumerate(design.chance.shuffled(entries, "numbers")):
        entry.number = number
    TournamentEntry.objects.bulk_update(entries, ["number"])
    tournament.change(
        rounds=design.rounds,
        finalists=design.finalists,
        model=settings.ENGINE.model_name,
        rules_version=design.game.rules.version,
        calls_a_match=cost.calls_a_match(design),
    )
    cost.pay(tournament, design.matches())


def _take_next_step(tournament: Tournament, *, may_pause: bool = True) -> None:
    """End, pause, break, replay void matches or start a round. No match may be running."""
    drop_absent(tournament)
    results, again = Results(tournament), _to_play_again(tournament)
    if not again and tournament.round == results.design.last_round:
        _end(tournament)
    elif reason := _reason_to_end(results):
        _end(tournament, reason)
    elif may_pause and any(each.tries > 1 and _has_failed(each.match) for each in again):
        notice = "A match was void again, so the site’s model may be down."
        _wait(tournament, Status.PAUSED, notice=notice)
    elif not again and _is_break_due(tournament):
        _wait(tournament, Status.BREAK, last_break=tournament.round, wants_break=False)
    else:
        matches = len(again) or results.design.matches_in(tournament.round + 1)
        try:
            check_room_for(Lane.BACKGROUND, results.design.game_format, matches)
            with transaction.atomic():
                if again:
                    _play_again(results, again)
                else:
                    _start_round(results)
        except TooExpensive:
            _end(tournament, "A round has come to cost more than the site’s daily budget allows.")
        except BudgetSpent as refusal:
            tournament.change(notice=f"{refusal.reason} The tournament will go on by itself.")
        else:
            tournament.change(notice="")


def _to_play_again(tournament: Tournament) -> list[TournamentMatch]:
    """Return the round's void matches that get another try.

    If none has finished they all do, since the model must be down.
    """
    this_round = tournament.matches.filter(round=tournament.round)
    is_all_void = not this_round.filter(match__status=Match.Status.FINISHED).exists()
    return [
        each
        for each in this_round.filter(match__status=Match.Status.VOID).select_related("match")
        if is_all_void or each.tries < MOST_TRIES or not _has_failed(each.match)
    ]


def _has_failed(match: Match) -> bool:
    """Whether a void match used up a try. One void for a deletion, budget or quota did not."""
    return match.void_reason != PLAYER_DELETED and not limit_named_in(match.void_reason)


def _reason_to_end(results: Results) -> str:
    tournament = results.tournament
    if tournament.model != settings.ENGINE.model_name:
        return "The site changed its model, and results from two models are never added up."
    if tournament.rules_version != tournament.game.rules.version:
        return "The game’s rules have changed."
    if len(results.entries) - len(results.out) < FEWEST_ENTRANTS:
        return "Fewer than two entrants were left."
    return ""


def _is_break_due(tournament: Tournament) -> bool:
    is_halfway = tournament.round == max(1, (tournament.rounds or 0) // 2)
    is_planned = {Tournament.Breaks.EVERY.value: True, Tournament.Breaks.HALFWAY: is_halfway}
    is_wanted = tournament.wants_break or is_planned.get(tournament.breaks, False)
    return is_wanted and tournament.round > tournament.last_break


def _wait(tournament: Tournament, status: Status, **fields: object) -> None:
    tournament.change(status=status, deadline=timezone.now() + LONGEST_WAIT, **fields)


def _start_round(results: Results) -> None:
    tournament = results.tournament
    fixtures = draw_round(results.design, tournament.round + 1, results.fixtures, results.out)
    tournament.change(round=tournament.round + 1)
    TournamentMatch.objects.bulk_create(
        TournamentMatch(
            tournament=tournament,
            match=match,
            round=fixture.round,
            table=fixture.table,
            entrants=fixture.entrants,
        )
        for fixture, match in zip(fixtures, _store_matches(results, fixtures), strict=True)
    )


def _play_again(results: Results, rows: Sequence[TournamentMatch]) -> None:
    """Replay void matches on the same setups, with the house in place of anyone who left.

    An agent that was given a place since does not play either: its coach may have seen the setup.
    """
    fixtures = []
    staying = {(e.number, e.agent_id) for e in results.entries if not e.is_out}
    for row in rows:
        seated = zip(row.entrants, row.match.seats.values_list("agent", flat=True), strict=True)
        row.entrants = [each if (each, agent) in staying else None for each, agent in seated]
        fixtures.append(Fixture(row.round, row.table, int(row.match.seed), tuple(row.entrants)))
    for row, match in zip(rows, _store_matches(results, fixtures), strict=True):
        row.match, row.tries = match, row.tries + _has_failed(row.match)
        row.save()


def _store_matches(results: Results, fixtures: Sequence[Fixture]) -> list[Match]:
    tournament, game, house = results.tournament, results.design.game, house_agents()
    playing = tournament.entries.filter(is_out=False).select_related("agent")
    entrants = {
        entry.number: Entrant(entry.agent, versions={v.text: v for v in entry.versions.all()})
        for entry in playing.prefetch_related("versions")
        if entry.agent
    }
    club = tournament.club
    is_private = club and (
        club.is_private or tournament.is_confidential or tournament.has_clubs_case
    )
    matches = []
    for fixture in fixtures:
        seats = {seat: Entrant(house[name]) for seat, name in fixture.house(game).items()}
        seats |= {seat: entrants[number] for seat, number in fixture.seated.items()}
        match = store_match(
            game,
            fixture.opening(results.design),
            [seats[seat] for seat in sorted(seats)],
            kind=Match.Kind.TOURNAMENT,
            lane=Lane.BACKGROUND,
            club=club if is_private else None,
            is_confidential=tournament.is_confidential,
        )
        matches.append(match)
    # Last, because it locks the day's budget until the commit.
    for match in matches:
        reserve_for(match, coach_id=tournament.organiser_id)
        enqueue_match(match)
    return matches


def _end(tournament: Tournament, notice: str = "") -> None:
    has_results = tournament.matches.filter(match__status=Match.Status.FINISHED).exists()
    status = Status.FINISHED if has_results else Status.CANCELLED
    tournament.change(status=status, ended_at=timezone.now(), deadline=None, notice=notice)
    cost.refund_unplayed(tournament)
    enqueue_on_commit(WRITE_DEBRIEF, tournament.pk)
