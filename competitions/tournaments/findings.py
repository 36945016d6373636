"""Which tendencies went with winning. It reads every match, so it is worked out once and kept."""

from collections import defaultdict
from dataclasses import asdict

from competitions.tournaments.draw.lessons import findings
from competitions.tournaments.models import Tournament, TournamentQuerySet
from competitions.tournaments.results import Results
from matches.models import Seat
from matches.scouting import observations_at
from referee.tendencies import Observation

MATCHES_AT_A_TIME = 100


def without_findings() -> TournamentQuerySet:
    return Tournament.objects.filter(status=Tournament.Status.FINISHED, findings__isnull=True)


def store_findings(tournament: Tournament) -> None:
    if tournament.game.bargaining:
        # Its debrief says more, and is worked out when it is opened.
        tournament.change(findings=[])
        return
    results = Results(tournament)
    league = [
        each for each in results.fixtures if each.aims and each.round <= results.design.rounds
    ]
    seen: dict[int, list[Observation]] = defaultdict(list)
    for start in range(0, len(league), MATCHES_AT_A_TIME):
        seated = {each.match_id: each.seated for each in league[start : start + MATCHES_AT_A_TIME]}
        seats = list(Seat.objects.filter(match__in=seated).select_related("match"))
        for seat, observations in zip(seats, observations_at(seats), strict=True):
            if seat.number in seated[seat.match_id]:
                seen[seated[seat.match_id][seat.number]] += observations
    tournament.change(findings=[asdict(each) for each in findings(results.standings, seen)])
