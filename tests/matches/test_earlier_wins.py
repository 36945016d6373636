"""Rivals that were beaten before the path had stages."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from matches.models import EarlierWin, Match
from matches.path import progress_of
from matches.seating import house_agents
from privacy.deletion import delete_agent
from referee.catalog import load_game
from tests.making import play


def won(agent, game, kind, opponent, *, agreed=None, moved=True, others="loss"):
    match = play(agent, game)
    Match.objects.filter(pk=match.pk).update(kind=kind, agreed=agreed)
    match.seats.update(outcome=others)
    match.seats.filter(number=0).update(outcome="win", moved=moved)
    match.seats.filter(number=1).update(name=opponent.name, agent=opponent)


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_keeps_the_rivals_that_the_old_rule_counted(agent, rival, owner):
    house = house_agents()
    first, second, third, fourth, fifth, *_ = (house[e.rival] for e in load_game("deal").path)
    won(agent, "deal", "path", first, agreed=True)
    won(agent, "deal", "play", first, agreed=True)
    won(agent, "deal", "practice", third, agreed=True)
    won(agent, "deal", "path", second, agreed=False)
    won(agent, "deal", "lab", fourth, agreed=True)
    won(agent, "deal", "play", fifth, agreed=True, moved=False)
    won(agent, "deal", "ranked", rival, agreed=True)
    won(agent, "mole", "path", house["Vesper"], others="win")

    MigrationExecutor(connection).migrate([("matches", "0013_path_stages")])
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())

    progress = progress_of(agent)
    assert progress["deal"].beaten == {first.name, third.name}
    assert progress["deal"].rival == second.name
    assert progress["mole"].beaten == {"Vesper"}
    assert EarlierWin.objects.count() == 3
    exported = owner.get("/account/data.json").json()["rivals_beaten"]
    assert {"agent": "Quill", "game": "deal", "rival": third.name} in exported
    delete_agent(agent)
    assert not EarlierWin.objects.exists()
