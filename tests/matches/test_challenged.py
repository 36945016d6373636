"""Anyone can challenge an agent as often as they like, so that must not shape its record."""

import pytest

from competitions.ladder.settling import settle
from matches.models import Match, Seat
from matches.records import record_of
from matches.scouting import tendencies_of
from playbooks.versions import save_texts
from tests.making import fast_forward, play, text_of
from tests.pressing import press


@pytest.fixture
def challenge(agent, other_coach):
    def challenge(game):
        press(other_coach, other_coach.get(f"/agents/quill/beat/{game}/"), "Accept")
        match = fast_forward(Match.objects.latest("pk"))
        # As in a match that is older than this column.
        Seat.objects.update(request=None)
        return match

    return challenge


def test_challenges_are_recorded_apart_for_both_agents(agent, rival, stranger, challenge):
    play(agent)
    for _ in range(2):
        challenge("deal")
    played = [
        {line.apart: line.tally.played for line in record_of(each).overall()}
        for each in (agent, rival)
    ]
    assert played == [{"": 1, "Challenges": 2}, {"Challenges": 2}]
    assert "Challenges" in text_of(stranger.get("/agents/quill/"))


def test_being_challenged_shows_no_tendency(agent, rival, challenge):
    for each in (agent, rival):
        save_texts(each, {"deal": "Open by asking for 10 points. Never concede."})
    challenge("deal")
    assert tendencies_of(rival) and not tendencies_of(agent)


def test_being_challenged_earns_no_badge(agent, rival, challenge):
    match = challenge("mole")
    match.seats.update(outcome="loss")
    match.seats.filter(agent__in=[agent, rival]).update(outcome="win", moved=True)
    settle(match.pk)
    assert rival.owner.ledger.exists()
    assert not agent.owner.ledger.exists()
