"""Playing a seat in person, through the functions that the pages use."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Coach
from matches import outside, runner
from matches.access import MatchAccess, Visitor
from matches.in_person import take_seat
from matches.models import Match
from matches.seating import Person
from referee.catalog import load_game


def sit(coach, game="deal", seed=1, name="Ann", **company):
    """Start a match, and run it until it waits for a person. `company` is `agent` or `friends`."""
    return run(take_seat(Person(coach, name), load_game(game), seed=seed, **company).match)


def crowd(host):
    """Two more friends. With a third, the table is too full for anyone to be spared a night."""
    return [
        Person(Coach.objects.create(email=f"{name}@example.com", plan=host.plan), name)
        for name in ("Cy", "Di")
    ]


def run(match):
    runner.run(match.pk)
    match.refresh_from_db()
    return match


def snapshot(match, coach):
    return outside.seat_snapshot(MatchAccess.or_404(match.pk, Visitor(coach.pk)))


def move(match, coach, say="", **chosen):
    """Make that move, or else the first legal one, and run the match until it waits again."""
    sent = (chosen or snapshot(match, coach).ask.legal_moves()[0]) | {"say": say}
    outside.submit(coach, match.pk, match.step, lambda *_: sent)
    return run(match)


def time_out(match):
    past = timezone.now() - timedelta(seconds=1)
    Match.objects.filter(pk=match.pk).update(deadline=past, wake_at=past)
    return run(match)


def play_out(match, *coaches, say=""):
    while match.is_running:
        due = next((coach for coach in coaches if snapshot(match, coach).is_due), None)
        match = move(match, due, say) if due else time_out(match)
    return match
