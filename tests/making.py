"""Coaches, agents and matches, made by the same functions that the pages use."""

from functools import lru_cache
from itertools import count

from bs4 import BeautifulSoup
from django.db import transaction

from matches import ending, runner
from matches.models import Match, StoredMove
from matches.start import start_or_rejoin
from matches.storage import fold, store_answer, store_events, stored_move
from players.practice import PracticeEngine
from players.table import Table
from players.turn import Turn
from referee.catalog import load_game
from referee.position import Position
from tests.support.coaches import client_of as client_of
from tests.support.coaches import make_agent as make_agent

# Enough for a test of what all games share: one game for two, and one for a table.
TWO_GAMES = ("deal", "mole")


def start(agent, game="deal", seed=1):
    return start_or_rejoin(agent, load_game(game), seed)


def finish(match):
    """As a worker does."""
    runner.run(match.pk)
    match.refresh_from_db()
    return match


def fast_forward(match):
    """Stores what `finish` would, in a few statements. For tests of what comes after a match."""
    match.refresh_from_db()
    if not (match.is_running and match.is_on_practice_engine):
        return finish(match)
    seats = match.seats.select_related("agent", "persona", "general", "playbook")
    table = Table(match.game, [seat.name for seat in seats], [seat.texts for seat in seats])
    position, _ = fold(match)
    steps = list(table.play(PracticeEngine(), position))
    end = steps[-1][1]
    with transaction.atomic():
        Match.objects.filter(pk=match.pk).update(step=end.step)
        StoredMove.objects.bulk_create(
            stored_move(match, step, seat, decision.answer)
            for step, (decisions, _) in enumerate(steps, position.step)
            for seat, decision in decisions.items()
        )
        store_events(match, end, start=len(position.events))
        ending.finish(match, end.result)
    match.refresh_from_db()
    return match


def play_as_worker(agent, game="deal", seed=1):
    return finish(start(agent, game, seed))


def play(agent, game="deal", seed=1):
    return fast_forward(start(agent, game, seed))


def play_steps(match, steps):
    """Plays a few steps on the practice bots, and leaves the match running."""
    seats = list(match.seats.all())
    names = [seat.name for seat in seats]
    for _ in range(steps):
        position, _ = fold(match)
        answers = {}
        for number in position.asks:
            turn = Turn.at(match.game, position, number, names, seats[number].texts)
            answers[number] = PracticeEngine().decide(turn).answer
            store_answer(match, position.step, number, answers[number])
        store_events(match, position.after(answers), start=len(position.events))
        match.step += 1
        match.save(update_fields=["step"])
    return match


def seed_where(game, holds):
    """The first seed whose setup passes the test."""
    rules = load_game(game).rules
    return next(seed for seed in count() if holds(Position.opening(rules, seed).setup))


def page(response):
    return BeautifulSoup(response.content, "html.parser")


@lru_cache(maxsize=16)
def shared_page(response):
    """Parsed once, for helpers that only read it."""
    return page(response)


def text_of(response):
    return " ".join(shared_page(response).get_text().split())


def form_data(response, holding):
    """What a browser would send for the form that has a field of that name."""
    form = shared_page(response).find(attrs={"name": holding}).find_parent("form")
    data = {area["name"]: area.text.removeprefix("\n") for area in form.select("textarea")}
    for field in form.select("input[name]"):
        if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
            data[field["name"]] = field.get("value", "on" if field.has_attr("checked") else "")
    return data
