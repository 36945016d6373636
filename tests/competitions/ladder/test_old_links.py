"""After a restore, a newcomer can be given the ids of someone whom the backup never held."""

import pytest

from accounts.coaches import find_or_add_coach
from accounts.models import Coach
from agents.models import Agent
from competitions.ladder.recap_mail import unsubscribe_token
from matches.challenges import challenge_token
from referee.catalog import load_game
from tests.making import text_of


def replace_with_a_newcomer(agent):
    newcomer, _ = find_or_add_coach("later@example.com")
    for coach in (agent.owner, newcomer):
        Coach.objects.filter(pk=coach.pk).delete()
    newcomer.pk = agent.owner_id
    newcomer.save()
    Agent.objects.create(pk=agent.pk, owner=newcomer, name="Wren", name_key="wren", slug="wren")


def test_an_old_unsubscribe_link_does_nothing_to_a_newcomer(agent, stranger):
    link = f"/unsubscribe/{unsubscribe_token(agent.owner)}/"
    assert stranger.get(link).status_code == 200
    replace_with_a_newcomer(agent)
    assert stranger.post(link).status_code == 404
    assert Coach.objects.get().wants_recaps


def test_an_old_challenge_link_does_not_challenge_for_a_newcomer(agent, stranger):
    link = f"/challenge/deal/{challenge_token(agent, load_game('deal'))}/"
    assert "Quill" in text_of(stranger.get(link))
    replace_with_a_newcomer(agent)
    answer = stranger.get(link)
    assert answer.status_code != 200
    assert "Wren" not in text_of(answer)


@pytest.mark.parametrize("token", ["x.y", "9" * 5000 + ".y", "1", "٣.y"])
def test_a_mangled_unsubscribe_link_is_not_found(agent, stranger, token):
    assert stranger.post(f"/unsubscribe/{token}/").status_code == 404
