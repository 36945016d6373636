"""What a tournament's pages say of the time that it will take."""

from datetime import timedelta

from django.db.models import F

from competitions.tournaments.models import Tournament
from matches.models import Match
from tests.competitions.tournaments.making import go_on, play_out, play_round, with_entrants
from tests.making import text_of


def stretch_each_round(**time):
    Match.objects.finished().update(started_at=F("ended_at") - timedelta(**time))


def test_the_time_left_follows_the_pace_of_the_rounds_so_far(agent, owner, stranger):
    tournament, _ = with_entrants(agent.owner, 4, system="round_robin")
    go_on(tournament)
    assert "About 5 seconds of play left" in text_of(owner.get(tournament.get_absolute_url()))
    play_round(tournament)
    stretch_each_round(minutes=10)

    for page in ("", "screen/"):
        shown = text_of(stranger.get(tournament.get_absolute_url() + page))
        assert "Round 2 of 3. About 20 minutes of play left." in shown

    play_out(tournament)
    assert "of play left" not in text_of(owner.get(tournament.get_absolute_url()))


def test_the_bots_forecast_follows_the_last_large_tournament(agent, owner):
    last, _ = with_entrants(agent.owner, 4, system="round_robin")
    go_on(last)
    play_out(last)
    stretch_each_round(minutes=10)
    coming = Tournament.objects.create(
        organiser=agent.owner, game_key="deal", system="round_robin", seed="2"
    )
    for entry in last.entries.all():
        coming.entries.create(agent=entry.agent)
    assert "about 5 seconds of play" in text_of(owner.get(coming.get_absolute_url()))

    Tournament.objects.filter(pk=last.pk).update(paid_matches=100)
    assert "about 30 minutes of play" in text_of(owner.get(coming.get_absolute_url()))
