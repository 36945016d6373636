"""Coaches, agents and matches, made by the same functions that the pages use."""

import json
from functools import lru_cache
from itertools import count, islice

import lxml.html
from bs4 import BeautifulSoup
from django.db import transaction

from matches import runner
from matches.screening import MatchScreening
from matches.storage import fold, seats_with_texts, store_playthrough, table_of
from players.practice import PracticeEngine
from players.table import Playthrough
from referee.catalog import load_game
from referee.position import Position
from tests.support.coaches import client_of as client_of
from tests.support.coaches import make_agent as make_agent
from tests.support.matches import start_or_rejoin

# Enough for a test of what all games share: one game for two, and one for a table.
TWO_GAMES = ("deal", "mole")

_playthroughs = {}


def start(agent, game="deal", seed=1):
    return start_or_rejoin(agent, load_game(game), seed)


def finish(match):
    """As a worker does."""
    runner.run(match.pk)
    match.refresh_from_db()
    return match


def fast_forward(match):
    """Store what `finish` would, in a few statements. For tests of what comes after a match."""
    match.refresh_from_db()
    if not (match.is_running and match.is_on_practice_engine):
        return finish(match)
    return play_steps(match, None)


def play_as_worker(agent, game="deal", seed=1):
    return finish(start(agent, game, seed))


def play(agent, game="deal", seed=1):
    return fast_forward(start(agent, game, seed))


def play_steps(match, steps):
    """Play that many steps on the practice bots, or all of them for None."""
    played, withheld = _played_on_bots(match, steps)
    with transaction.atomic():
        store_playthrough(match, played, withheld)
    match.refresh_from_db()
    return match


def _played_on_bots(match, steps):
    """The bots always play the same match alike, so each is played once in a test process."""
    seats, (position, _) = seats_with_texts(match), fold(match)
    table, screening = table_of(match, seats), MatchScreening(match.game, position, seats)
    # Texts compare equal whatever their readings, so those go in by themselves.
    readings = [texts.readings for texts in table.texts]
    events = [event.as_json() for event in position.events]
    as_text = json.dumps([match.seed, match.setup, table.names, readings, events, steps])
    key = (match.game, position.step, as_text, *table.texts, *screening.screeners)
    if key not in _playthroughs:
        playing = table.play(PracticeEngine(), position, screening.screen)
        played = Playthrough.of(position, islice(playing, steps))
        _playthroughs[key] = played, screening.pop_withheld()
    return _playthroughs[key]


def seed_where(game, holds):
    """The first seed whose setup passes the test."""
    rules = load_game(game).rules
    return next(seed for seed in count() if holds(Position.opening(rules, seed).setup))


def page(response):
    return BeautifulSoup(response.content.decode(), "lxml")


@lru_cache(maxsize=16)
def shared_page(response):
    """Parsed once, for helpers that only read it."""
    return page(response)


def _tree(response):
    """Parse for the two commonest readings, which need no soup and are ten times quicker so."""
    return lxml.html.document_fromstring(response.content.decode() or "<html>")


def text_of(response):
    shown = "//text()[not(ancestor::script or ancestor::style or ancestor::template)]"
    return " ".join("".join(_tree(response).xpath(shown, smart_strings=False)).split())


def unfolded_words(review):
    """The words of a review that show before its fold is opened."""
    shown = review.select("h2, summary, p:not(details p), button")
    return " ".join(each.text for each in shown).split()


def form_data(response, holding):
    """What a browser would send for the form that has a field of that name."""
    (form,) = _tree(response).xpath("(//*[@name=$name])[1]/ancestor::form[1]", name=holding)
    data = {area.name: (area.text or "").removeprefix("\n") for area in form.iter("textarea")}
    for field in form.iterfind(".//input[@name]"):
        is_checked = "checked" in field.attrib
        if field.get("type") not in ("radio", "checkbox") or is_checked:
            data[field.name] = field.get("value", "on" if is_checked else "")
    return data
