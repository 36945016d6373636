import pytest

from referee.events import EVERYONE, THOUGHT, Event, only
from referee.views import Reader, visible

NEWS = Event("news", EVERYONE)
PLOT = Event("plot", only(0, 1))
IDEA = Event(THOUGHT, only(0), {"think": "hm"}, seat=0)


@pytest.mark.parametrize(
    ("reader", "seen"),
    [
        (Reader(), (NEWS,)),
        (Reader.at(2), (NEWS,)),
        (Reader.at(1), (NEWS, PLOT)),
        (Reader.at(0), (NEWS, PLOT, IDEA)),
    ],
)
def test_a_reader_sees_only_the_events_addressed_to_it(reader, seen):
    assert visible([NEWS, PLOT, IDEA], reader) == seen


def test_revealing_a_seats_secrets_does_not_reveal_its_thoughts():
    assert visible([PLOT, IDEA], Reader(secrets=frozenset({0}))) == (PLOT,)


def test_an_event_cannot_be_made_without_an_audience():
    with pytest.raises(TypeError, match="audience"):
        Event("news")
