import json
from urllib.parse import urlsplit

from django.db import connection

from matches.models import StoredMove
from tests.processes import wait_for
from tests.production.accounting import assert_each_finishes_once, logged
from tests.support.stand_in import completion, failure

PRIVATE = "marmalade"


def test_a_row_that_the_database_refuses_is_logged_by_match_and_never_quoted(cluster):
    def thinking_aloud(request):
        return completion(request, json.dumps(request.fitting_value() | {"think": PRIVATE}))

    cluster.model.respond = thinking_aloud
    table = StoredMove._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT refuse CHECK (false) NOT VALID")
        try:
            match = cluster.coach().play("deal")
            wait_for(lambda: "Match interrupted" in logged(cluster, match))
        finally:
            cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT refuse")

    assert_each_finishes_once(cluster, match)
    assert match.moves.first().content["think"] == PRIVATE
    log = "\n".join(cluster.log_lines())
    assert "IntegrityError" in log
    assert PRIVATE not in log


def test_a_void_match_is_logged_with_no_playbook_address_or_password(cluster, postgres):
    cluster.model.respond = lambda request: failure(400, request.system + request.user)
    coach = cluster.coach(deal=f"Think of {PRIVATE}.")
    match = coach.play("deal")

    said = wait_for(lambda: logged(cluster, match))
    assert said == ["Match void: Gemini refused the request with HTTP 400."]
    log = "\n".join([*cluster.log_lines(), cluster.site.terminal.read_text()])
    for secret in (PRIVATE, coach.agent.owner.email, urlsplit(postgres.url).password):
        assert secret not in log
