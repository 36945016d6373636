"""Download my data: each package's part, put together."""

from accounts import rights as accounts
from accounts.models import Coach
from billing import rights as billing
from calls import rights as calls
from cases import rights as cases
from clubs import rights as clubs
from coaching import rights as coaching
from competitions.assignments import rights as assignments
from competitions.daily import rights as daily
from competitions.ladder import rights as ladder
from competitions.tournaments import rights as tournaments
from matches import rights as matches
from matches.flag_excerpts import excerpt_of, flags_shown_to
from matches.in_person import matches_seated_in
from moderation import rights as moderation
from playbooks import rights as playbooks
from referee.shapes import JsonObject


def _api_export(coach: Coach) -> JsonObject:
    """Export keys and lobbies through their agents, since the API is a layer above."""
    keys, lobbies = [], []
    for agent in coach.agents.all():
        keys += [{"agent": agent.name, **key} for key in agent.keys.values("ending", "made_at")]
        lobbies += [
            {"agent": agent.name, "game": each.lobby.game_key, "match": each.lobby.match_id}
            for each in agent.arrivals.select_related("lobby")
        ]
    return {"api_keys": keys, "lobbies": lobbies}


def _moderation_export(coach: Coach) -> JsonObject:
    return moderation.export(coach, flags_shown_to(coach), excerpt_of)


def _calls_export(coach: Coach) -> JsonObject:
    # What a step cost would tell a player how many seats moved in secret.
    return calls.export(coach.pk, but_for_matches=matches_seated_in(coach))


EXPORTS = (
    accounts.export,
    playbooks.export,
    matches.export,
    _moderation_export,
    coaching.export,
    ladder.export,
    daily.export,
    clubs.export,
    cases.export,
    tournaments.export,
    assignments.export,
    billing.export,
    _calls_export,
    _api_export,
)


def export(coach: Coach) -> JsonObject:
    return {key: value for part in EXPORTS for key, value in part(coach).items()}
