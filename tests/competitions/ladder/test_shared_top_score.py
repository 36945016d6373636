"""Records from when a shared top score was a draw for every seat are put right."""

from importlib import import_module

import pytest
from django.db.migrations.loader import MigrationLoader
from django.db.models import JSONField

from competitions.ladder.models import Rating
from competitions.ladder.settling import settle
from matches.models import Seat
from privacy.deletion import delete_account
from tests.competitions.ladder.making import start_as
from tests.making import finish

MIGRATE = (
    import_module("matches.migrations.0010_shared_top_score").mark_those_behind_as_losers,
    import_module(
        "competitions.ladder.migrations.0004_shared_top_score"
    ).count_those_behind_as_losers,
)


def models_with_the_old_field_name():
    state = MigrationLoader(None).project_state()
    state.remove_field("ladder", "ratedmatch", "results")
    state.add_field("ladder", "ratedmatch", "showings", JSONField(db_column="results"), True)
    return state.apps


@pytest.mark.parametrize(
    ("game", "still_in", "drawing"),
    [
        ("murder", {}, {1, 2, 3}),
        ("trust", {"active": [0, 2, 3]}, {2, 3}),
        ("trust", {"active": []}, {0, 1, 2, 3, 4, 5}),
    ],
)
def test_only_those_who_shared_it_keep_their_draw(agent, game, still_in, drawing):
    match, scores = finish(start_as("ranked", agent, game)), [5, 9, 9, 9, 0, 7]
    match.events.filter(kind="result").update(data={"winners": [], "scores": scores, **still_in})
    for number, score in enumerate(scores):
        match.seats.filter(number=number).update(outcome="draw", score=score)
    settle(match.pk)
    keys = [f"player:{seat.agent_id}" for seat in match.seats.all()]
    delete_account(agent.owner)

    for step in MIGRATE:
        step(models_with_the_old_field_name(), None)

    expected = ["draw" if number in drawing else "loss" for number in range(6)]
    assert [seat.outcome for seat in Seat.objects.filter(match=match)] == expected
    assert [each["outcome"] for each in match.rated.results] == expected
    tallies = [Rating.objects.get(key=key).tally for key in keys]
    assert [(t.draws, t.losses) for t in tallies] == [(o == "draw", o == "loss") for o in expected]
