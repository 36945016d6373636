"""A site's past: a few matches that were really played, and copies of them made in SQL."""

from collections.abc import Sequence
from functools import partial

from django.db import connection, transaction
from django.db.models import Model

from accounts.models import Plan
from agents.models import Agent
from bench.speed.deployment import Deployment
from competitions.ladder.models import RatedMatch, RatingChange, Settlement
from matches.lineups import Lineup
from matches.models import Match, Seat, StoredEvent
from matches.start import start_lineup
from playbooks.models import Version
from referee.catalog import GAME_KEYS, load_game
from tests.support.processes import wait_for

PLAYED = ("deal", "deal", "deal", "mole", "mole", *GAME_KEYS)


def play_originals(site: Deployment, agent: Agent) -> list[Match]:
    """Every other one is ranked, so that the agents have ratings to chart."""
    Plan.objects.update(matches_a_day=100)
    agent.refresh_from_db()
    site.model.answer_in(0)
    for seed, key in enumerate(PLAYED):
        game, kind = load_game(key), Match.Kind.RANKED if seed % 2 else Match.Kind.PLAY
        match = start_lineup(agent, game, partial(Lineup, game.opening(seed), kind))
        wait_for(Settlement.objects.filter(match=match).exists)
    return list(Match.objects.order_by("pk"))


def copy_matches(originals: Sequence[Match], agents: Sequence[Agent], total: int) -> None:
    """Until `total` are stored. The agents take turns in the coached seat, and the house stays.

    Moves are left out, since pages are made from events.
    """
    stored, last = Match.objects.count(), Match.objects.latest("pk").pk
    with transaction.atomic(), connection.cursor() as cursor:
        # Checking the foreign keys of millions of rows would take minutes.
        cursor.execute("SET LOCAL session_replication_role = replica")
        cursor.execute(
            """
            CREATE TEMPORARY TABLE copies ON COMMIT DROP AS
            SELECT %(last)s + 1 + n AS new,
                (%(originals)s::bigint[])[1 + mod(n, %(round)s)] AS old,
                (%(agents)s::bigint[])[1 + mod(n / %(round)s, %(turns)s)] AS coached
            FROM generate_series(0, %(count)s - 1) AS n;
            ANALYZE copies
            """,
            {
                "last": last,
                "originals": [match.pk for match in originals],
                "round": len(originals),
                "agents": [agent.pk for agent in agents],
                "turns": len(agents),
                "count": total - stored,
            },
        )
        _copy(Match, "id = old", id="new")
        pinned = {f"{text}_id": _own_version(text) for text in ("persona", "general", "playbook")}
        _copy(Seat, agent_id="CASE number WHEN 0 THEN coached ELSE agent_id END", **pinned)
        for model in (StoredEvent, Settlement):
            _copy(model)
        _copy(RatedMatch, id="new")
        _copy(
            RatingChange,
            f"rated_id = (SELECT id FROM {RatedMatch._meta.db_table} WHERE match_id = old)",
            rated_id="new",
            agent_id=f"CASE agent_id WHEN {originals[0].seats.all()[0].agent_id} "
            "THEN coached ELSE agent_id END",
        )
        for table in (Match._meta.db_table, RatedMatch._meta.db_table):
            cursor.execute(f"SELECT setval('{table}_id_seq', max(new)) FROM copies")
    with connection.cursor() as cursor:
        # Now, or the server would do both in the middle of a measurement.
        cursor.execute("VACUUM ANALYZE")
        cursor.execute("CHECKPOINT")


def _copy(model: type[Model], belongs: str = "match_id = old", **changed: str) -> None:
    """`belongs` finds an original's rows, and `changed` gives SQL for the columns that differ."""
    table, changed = model._meta.db_table, {"match_id": "new"} | changed
    names = [str(field.column) for field in model._meta.concrete_fields]
    columns = {name: changed.get(name, f'original."{name}"') for name in names}
    if "id" not in changed:
        columns.pop("id", None)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(connection.ops.quote_name, columns))}) "
            f"SELECT {', '.join(columns.values())} FROM copies, "
            # OFFSET keeps the join in the order of the copies, as a real site's rows are.
            f"LATERAL (SELECT * FROM {table} WHERE {belongs} OFFSET 0) AS original"
        )


def _own_version(text: str) -> str:
    versions = Version._meta.db_table
    return f"""CASE original.number WHEN 0 THEN (
        SELECT own.id FROM {versions} own JOIN {versions} pinned USING (text, number)
        WHERE pinned.id = {text}_id AND own.agent_id = coached
    ) ELSE {text}_id END"""
