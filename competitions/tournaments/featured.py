"""Which match the big screen shows next, and whether it may show that match's secrets."""

from collections import Counter
from collections.abc import Sequence

from competitions.tournaments.draw.fixtures import Fixture
from competitions.tournaments.results import Results
from matches.lists import finished_matches
from matches.models import Match

WARM_UPS = 8
# Lessons, practice and the daily contest use setups that somebody in the room may yet play.
FRESH_SETUPS = (Match.Kind.EXHIBITION, Match.Kind.RANKED, Match.Kind.PLAY)


def next_match(results: Results, seen: Sequence[int], *, wants_live: bool = True) -> int | None:
    """Return the live match, or else the replay or the warm-up, that was `seen` longest ago."""
    order = (_live(results) if wants_live else []) or _replays(results) or _warm_ups(results)
    return min(order, key=lambda each: seen.index(each) if each in seen else -1, default=None)


def settled(results: Results) -> list[Fixture]:
    """Return the finished fixtures whose round has nothing left to play on their setups.

    In a game for two the whole round plays one setup. A larger table passes its own roles round.
    """
    tournament = results.tournament
    if tournament.ended_at or tournament.status == tournament.Status.BREAK:
        return [each for each in results.fixtures if each.aims]
    left = [each for each in results.fixtures if each.round == tournament.round and not each.aims]
    seeds, tables = {each.seed for each in left}, {(each.round, each.table) for each in left}
    return [
        each
        for each in results.fixtures
        if each.aims and each.seed not in seeds and (each.round, each.table) not in tables
    ]


def _live(results: Results) -> list[int]:
    begun = Match.objects.running().filter(in_tournament__tournament=results.tournament, step__gt=1)
    moving = {match.pk for match in begun.only("held_until") if not match.is_held}
    return _best_first(results, [each for each in results.fixtures if each.match_id in moving])


def _replays(results: Results) -> list[int]:
    fixtures = settled(results)
    latest = max((each.round for each in fixtures), default=0)
    order = _best_first(results, [each for each in fixtures if each.round == latest])
    return list(dict.fromkeys([*(each.fixture.match_id for each in results.to_discuss), *order]))


def _best_first(results: Results, fixtures: Sequence[Fixture]) -> list[int]:
    """Order matches from the best-placed table down, with one of each table before any second."""
    places: dict[int | None, int] = {row.number: row.place for row in results.standings}
    taken: Counter[int] = Counter()
    keys = []
    for fixture in fixtures:
        taken[fixture.table] += 1
        placing = sum(places.get(each, len(places)) for each in fixture.entrants)
        keys.append((taken[fixture.table], placing, fixture.match_id))
    return [match_id for *_, match_id in sorted(keys)]


def _warm_ups(results: Results) -> list[int]:
    public = finished_matches().filter(kind__in=FRESH_SETUPS).values_list("pk", flat=True)
    same_game = public.filter(game_key=results.tournament.game_key)
    return list(same_game[:WARM_UPS] or public[:WARM_UPS])
