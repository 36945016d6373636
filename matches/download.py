"""A match as JSON. Once its secrets are open this is a match file, with more keys."""

from collections.abc import Collection, Iterator

from django.db.models import QuerySet

from matches.access import MatchAccess
from matches.models import Match
from matches.redactions import Redactions
from matches.storage import content_of
from referee.inner import PRIVATE_FIELDS
from referee.match_file import FORMAT, MatchFile
from referee.rules import Outcome
from referee.shapes import Json, JsonObject


def match_json(access: MatchAccess) -> JsonObject:
    match = access.match
    document: JsonObject = {
        "format": FORMAT,
        "game": match.game_key,
        "id": match.pk,
        "status": match.status,
        "model": match.model,
        "division": match.division,
        "started_at": match.started_at.isoformat(),
        "names": access.names,
        "events": [event.as_json() for event in access.events],
    }
    if access.sees_secrets:
        moves = _moves(match, access.redactions, access.reader.thoughts)
        document |= MatchFile(match.game, int(match.seed), match.setup, moves).as_json()
    if hidden := access.own_hidden_messages:
        document["your_hidden_messages"] = list(hidden.values())
    if match.is_void:
        document["void_reason"] = match.void_notice
    if match.is_finished:
        scores = [seat.score for seat in access.seats]
        document["winners"] = [seat.number for seat in access.seats if seat.outcome == Outcome.WIN]
        document["scores"] = None if None in scores else scores
    return document


def match_files(matches: QuerySet[Match]) -> Iterator[JsonObject]:
    """Yield a match file, without thoughts, for each finished match. The caller checks access."""
    whole = matches.filter(status=Match.Status.FINISHED).prefetch_related("seats", "moves")
    for match in whole.order_by("pk").iterator(chunk_size=200):
        seats = list(match.seats.all())
        moves = _moves(match, Redactions(match, seats), thoughts=())
        names = {"id": match.pk, "names": [seat.name for seat in seats]}
        yield MatchFile(match.game, int(match.seed), match.setup, moves).as_json() | names


def _moves(match: Match, redactions: Redactions, thoughts: Collection[int]) -> list[list[Json]]:
    moves: list[list[Json]] = [[] for _ in redactions.seats]
    for row in (row for row in match.moves.all() if row.step < match.step):
        content = content_of(row, redactions)
        if content and row.seat not in thoughts:
            content = {name: v for name, v in content.items() if name not in PRIVATE_FIELDS}
        moves[row.seat].append(content)
    return moves
