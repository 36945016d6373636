"""Export and erasure of a coach's data in matches."""

import re
from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q

from accounts.models import Coach
from agents.names import DELETED_NAME, DELETED_PERSON
from matches.access import MatchAccess, Visitor
from matches.download import match_json
from matches.mentions import name_hash
from matches.models import Match, Seat, StoredEvent, StoredMove
from matches.path import progress_of
from matches.redacting import names_of, revise, revise_all
from matches.redactions import Redactions
from moderation.models import Flag
from referee.bargaining.scenario import Scenario
from referee.catalog import CASE_GAME_KEY, load_game
from referee.events import THOUGHT, WITHHELD
from referee.inner import PRIVATE_FIELDS
from referee.position import Position
from referee.shapes import JsonObject

REMOVED = "[removed]"


def export(coach: Coach) -> JsonObject:
    seats = Seat.objects.filter(Q(agent__in=coach.agents.all()) | Q(coach=coach))
    played = Match.objects.unsealed().filter(pk__in=seats.values("match")).order_by("pk")
    ids = played.values_list("pk", flat=True)
    return {
        "matches": [
            _own_match_json(MatchAccess.or_404(match_id, Visitor(coach.pk))) for match_id in ids
        ],
        "rivals_beaten": [
            {"agent": agent.name, "game": key, "rival": rival}
            for agent in coach.agents.all()
            for key, progress in progress_of(agent).items()
            for rival in progress.game.house_playbooks
            if rival in progress.beaten
        ],
    }


def _own_match_json(access: MatchAccess) -> JsonObject:
    match, seat = access.match, access.coached_seat or access.own_seat
    assert seat
    pinned = {"persona": seat.persona, "general": seat.general, "playbook": seat.playbook}
    return match_json(access) | {
        "kind": match.kind,
        "agent": seat.agent and seat.agent.name,
        **({"seat_in_person": access.person_seat.number} if access.person_seat else {}),
        "seat": seat.number,
        "stage": {"rival": match.rival, "setup": match.stage_setup} if match.rival else None,
        "versions": {text: version.number for text, version in pinned.items() if version},
    }


@transaction.atomic
def forget_organiser(coach: Coach) -> None:
    """Erase the title, story and briefs of the coach's cases from their clubs' matches.

    The tables stay, so that students keep their results. A confidential match stays so for good.
    """
    game = load_game(CASE_GAME_KEY)
    played = Match.objects.filter(club__organiser=coach, game_key=game.key)
    revise_all(played)
    by_setup = defaultdict(list)
    for pk, setup in played.values_list("pk", "setup").iterator():
        if not game.is_shipped(setup):
            by_setup[Scenario.from_setup(setup).without_prose()].append(pk)
    for scenario, ids in by_setup.items():
        opening = Position.opening(game.rules, 0, scenario.as_setup())
        Match.objects.filter(pk__in=ids).update(setup=opening.setup)
        for number, event in enumerate(opening.events):
            StoredEvent.objects.filter(match__in=ids, number=number).update(data=event.data)


@transaction.atomic
def forget_seat(seat: Seat, phrases: Collection[str]) -> None:
    """Erase the seat's name, its thoughts and its coach's `phrases` from an ended match.

    All that a person typed is erased. Other seats' rows are unchanged, and the match can still be
    checked. It is safe to repeat. Call it before the agent is deleted. It does not unlink the seat.
    """
    match, number, agent = seat.match, seat.number, seat.agent
    revise(match)
    redactions = Redactions(match, list(Seat.objects.filter(match=match)))
    own = redactions.seats[number]
    former = {name_hash(own.name), *own.former_names, *(names_of(agent) if agent else ())}
    own.name = DELETED_PERSON if seat.is_person else DELETED_NAME
    own.former_names = sorted(former - {name_hash(own.name)})
    if agent:
        # Its other seats must still know these names once this one is unlinked.
        agent.seats.exclude(former_names=own.former_names).update(former_names=own.former_names)
    own.save(update_fields=["name", "former_names"])
    seat.name, seat.former_names = own.name, own.former_names

    longest_first = sorted(phrases, key=len, reverse=True)
    echo = re.compile("|".join(map(re.escape, longest_first)), re.IGNORECASE)

    def erased(step: int, fields: JsonObject) -> JsonObject:
        kept = {name: value for name, value in fields.items() if name not in PRIVATE_FIELDS}
        if "say" in kept and seat.is_person:
            kept["say"] = REMOVED
        elif "say" in kept:
            say = echo.sub(REMOVED, kept["say"]) if longest_first else kept["say"]
            kept["say"] = WITHHELD if step in own.hidden_steps else redactions.renamed(say)
        return kept

    match.events.filter(kind=THOUGHT, seat=number).delete()
    moves = list(match.moves.filter(seat=number, content__isnull=False))
    for move in moves:
        move.content = erased(move.step, move.content or {})
    StoredMove.objects.bulk_update(moves, ["content"])
    events = list(match.events.filter(seat=number, data__has_key="say"))
    for event in events:
        event.data["say"] = erased(event.step, event.data)["say"]
    StoredEvent.objects.bulk_update(events, ["data"])
    Flag.objects.filter(match_id=match.pk, seat=number).delete()
