"""Coaches, agents and matches, made by the same functions that the pages use."""

from itertools import count

from bs4 import BeautifulSoup

from matches import runner
from matches.start import start_or_rejoin
from matches.storage import fold, store_answer, store_events
from players.practice import PracticeEngine
from players.turn import Turn
from referee.catalog import load_game
from referee.position import Position
from tests.support.coaches import client_of as client_of
from tests.support.coaches import make_agent as make_agent


def start(agent, game="deal", seed=1):
    return start_or_rejoin(agent, load_game(game), seed)


def finish(match):
    runner.run(match.pk)
    match.refresh_from_db()
    return match


def play(agent, game="deal", seed=1):
    return finish(start(agent, game, seed))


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


def text_of(response):
    return " ".join(page(response).get_text().split())


def form_data(response, holding):
    """What a browser would send for the form that has a field of that name."""
    form = page(response).find(attrs={"name": holding}).find_parent("form")
    data = {area["name"]: area.text.removeprefix("\n") for area in form.select("textarea")}
    for field in form.select("input[name]"):
        if field.get("type") not in ("radio", "checkbox") or field.has_attr("checked"):
            data[field["name"]] = field.get("value", "on" if field.has_attr("checked") else "")
    return data
