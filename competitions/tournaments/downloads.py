"""A tournament's results as files."""

import json
from collections.abc import Iterator

from competitions.tournaments.draw.measures import share_of
from competitions.tournaments.draw.sheets import DIGITS, as_csv, standing_row
from competitions.tournaments.results import Results
from matches.download import match_files
from matches.models import Match


def standings_csv(results: Results, *, for_organiser: bool) -> bytes:
    """Return the standings as CSV. Only the organiser's copy names each agent's member."""
    rows, club = [], results.tournament.club
    people = dict(club.members.values_list("coach", "name")) if club and for_organiser else None
    for standing in results.standings:
        entry = results.entries[standing.number]
        extra = {"withdrew": "yes" if entry.is_out else ""}
        if people is not None:
            extra["member"] = people.get(entry.agent.owner_id or 0, "") if entry.agent else ""
        rows.append(standing_row(results.design, standing, entry.name, **extra))
    return as_csv(rows)


def matches_csv(results: Results) -> bytes:
    """Return a CSV with a row for each entrant's seat in each finished match."""
    names = results.names
    return as_csv(
        [
            {
                "round": results.design.round_name(fixture.round),
                "table": fixture.table + 1,
                "match": fixture.match_id,
                "seat": seat,
                "name": names[number],
                **(
                    {"score": fixture.aims[seat]}
                    if results.design.game.has_winner
                    else {"share": round(share_of(fixture, seat), DIGITS)}
                ),
                "points": fixture.points[seat] if fixture.points else "",
            }
            for fixture in results.fixtures
            if fixture.aims
            for seat, number in fixture.seated.items()
        ]
    )


def match_lines(results: Results) -> Iterator[str]:
    matches = Match.objects.filter(in_tournament__tournament=results.tournament)
    return (f"{json.dumps(each)}\n" for each in match_files(matches))
