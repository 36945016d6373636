"""A match as JSON. Once the match is over this is a match file, with more keys."""

from matches.access import MatchAccess
from matches.storage import content_of
from referee.inner import PRIVATE_FIELDS
from referee.match_file import FORMAT, MatchFile
from referee.rules import Outcome
from referee.shapes import Json, JsonObject


def match_json(sight: MatchAccess) -> JsonObject:
    match = sight.match
    document: JsonObject = {
        "format": FORMAT,
        "game": match.game_key,
        "id": match.pk,
        "status": match.status,
        "model": match.model,
        "division": match.division,
        "started_at": match.started_at.isoformat(),
        "names": sight.names,
        "events": [event.as_json() for event in sight.events],
    }
    if not match.is_running:
        document |= MatchFile(match.game, int(match.seed), match.setup, _moves(sight)).as_json()
    if hidden := sight.own_hidden_messages:
        document["your_hidden_messages"] = list(hidden.values())
    if match.is_void:
        document["void_reason"] = match.void_notice
    if match.is_finished:
        scores = [seat.score for seat in sight.seats]
        document["winners"] = [seat.number for seat in sight.seats if seat.outcome == Outcome.WIN]
        document["scores"] = None if None in scores else scores
    return document


def _moves(access: MatchAccess) -> list[list[Json]]:
    moves: list[list[Json]] = [[] for _ in access.seats]
    for row in access.match.moves.filter(step__lt=access.match.step):
        content = content_of(row, access.marks)
        if content and row.seat not in access.reader.thoughts:
            content = {name: v for name, v in content.items() if name not in PRIVATE_FIELDS}
        moves[row.seat].append(content)
    return moves
