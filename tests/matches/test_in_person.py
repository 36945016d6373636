import pytest

from matches.access import MatchAccess, Visitor
from matches.start import running_match
from moderation.messages import MessageRefused
from referee.catalog import GAME_KEYS
from tests.support.in_person import move, play_out, sit


@pytest.fixture
def ann(agent):
    return agent.owner


@pytest.mark.parametrize("game", GAME_KEYS)
def test_a_person_can_finish_any_game_against_their_agent(ann, agent, game):
    match = play_out(sit(ann, game, agent=agent), ann)

    assert match.is_finished
    assert not match.moves.filter(seat=0, content=None).exists()


def test_a_person_reads_their_own_seat_alone_and_their_agent_stays_free(ann, agent):
    access = MatchAccess.or_404(sit(ann, agent=agent).pk, Visitor(ann.pk))

    assert access.own_seat.coach == ann
    assert access.reader.secrets == access.reader.thoughts == {0}
    assert running_match(agent) is None


def test_a_refused_message_names_its_cause_and_stores_no_move(ann):
    match = sit(ann)

    with pytest.raises(MessageRefused, match="personal data"):
        move(match, ann, "Write to me at ann@example.com")

    assert not match.moves.filter(seat=0).exists()
