"""What the shared site holds when it starts. `manage.py shell` runs this in its database."""

import json
from datetime import timedelta
from pathlib import Path
from random import Random
from uuid import uuid4

from django.conf import settings
from django.core.management import call_command
from django.utils import timezone

from accounts.coaches import find_or_add_coach
from accounts.models import Coach, Plan
from agents.models import NAME_LIMIT
from clubs.membership import share, start_club
from coaching.suggestions import ask_for_search
from competitions.tournaments.entries import enter
from matches.lineups import Lineup
from matches.models import Match, StoredEvent
from matches.start import start_lineup
from matches.storage import store_playthrough
from playbooks.versions import save_texts
from players.table import Playthrough
from referee.catalog import GAME_KEYS, all_games, load_game
from referee.match_file import MatchFile
from referee.moves import SAY_LIMIT
from tests.coaching.lab.working import start_test, work
from tests.competitions.tournaments.making import entrant, organise, play_out
from tests.making import client_of, fast_forward, make_agent, play, play_steps, start
from tests.support.assignments import assign
from tests.support.matches import start_or_rejoin

# The widest letter, with nowhere to break.
LONGEST_NAME, LONGEST_MESSAGE = "W" * NAME_LIMIT, "W" * SAY_LIMIT
MODEL_WRITTEN = Path(__file__).parent.parent / "coaching/reviewer/matches"
MODEL_MOLE = "mole-swings-the-table"


def hold_a_tournament(agent):
    club = start_club(agent.owner, LONGEST_NAME)
    share(club.members.get(), agent, all_games()[0])
    finished = organise(agent.owner, club, name=LONGEST_NAME, finalists=2)
    enter(finished.pk, agent)
    entrant("M" * NAME_LIMIT, finished)
    for name in ("Émeraude", "Konstantinos"):
        entrant(name, finished)
    play_out(finished)
    assign(club, load_game("case").formats[-1].setup, title=LONGEST_NAME)


def model_written(name):
    return MatchFile.from_json(json.loads((MODEL_WRITTEN / f"{name}.json").read_text("utf-8")))


def all_but_the_end(agent, written):
    """A running match with a model's words. A test moves its `step` to tell more or less of it."""
    positions, answers = zip(*written.steps(), strict=True)
    match = start_lineup(agent, written.game, lambda: Lineup(positions[0]))
    store_playthrough(match, Playthrough(positions[0], answers[:-2], positions[-2]))
    return match.pk


def at_a_models_length(match):
    """Fill each message and thought with a model's words, shuffled so that no two are alike."""
    said = [m["say"] for own in model_written(MODEL_MOLE).moves for m in own if "say" in m]
    words, chance = " ".join(said).split(), Random(1)
    rows = list(match.events.all())
    for row in rows:
        for field in row.data.keys() & {"say", "think"}:
            row.data[field] = " ".join(chance.sample(words, len(chance.choice(said).split())))
    StoredEvent.objects.bulk_update(rows, ["data"])
    return match


def stock():
    call_command("migrate", verbosity=0)
    Plan.objects.update(matches_a_day=1000)
    wide = make_agent(LONGEST_NAME, f"{'w' * 60}@example.com", persona=LONGEST_MESSAGE)
    replays = {game: play(wide, game).get_absolute_url() for game in GAME_KEYS}
    save_texts(wide, {"general": LONGEST_MESSAGE}, note=LONGEST_NAME)
    # So that these replays do not change while they are looked at.
    for game in all_games():
        ask_for_search(wide, game)
    wide.line_searches.update(result={}, due_at=None)
    work(start_test(wide), deliveries=2)

    hold_a_tournament(wide)

    live = {}
    for game in GAME_KEYS:
        agent = make_agent(f"{game}{LONGEST_NAME}"[:NAME_LIMIT], f"{game}@example.com")
        live[game] = play_steps(start(agent, game), 2).get_absolute_url()
    paused = play_steps(start(make_agent("Tabby", "tabby@example.com"), "mole"), 1).pk
    asleep = play_steps(start(make_agent("Hush", "hush@example.com"), "deal"), 2).pk
    Match.objects.filter(pk=asleep).update(wake_at=timezone.now() + timedelta(days=1))
    reported = [asleep, play(make_agent("Shush", "shush@example.com")).pk]
    talking = {
        "mole": all_but_the_end(make_agent("Tell", "tell@example.com"), model_written(MODEL_MOLE)),
        "mafia": play_steps(start(make_agent("Chorus", "chorus@example.com"), "mafia"), 3),
    }
    murder = load_game("murder")
    long = start_or_rejoin(make_agent("Long", "long@example.com"), murder, 1, murder.formats[-1])
    longest = fast_forward(long)
    # No worker takes up a match that seems to have one.
    Match.objects.update(lease_token=uuid4(), lease_until=timezone.now() + timedelta(days=1))

    for event in StoredEvent.objects.filter(data__has_key="say", seat=0).exclude(
        match=talking["mole"]
    ):
        event.data["say"] = LONGEST_MESSAGE
        event.save()

    talking["mafia"] = at_a_models_length(talking["mafia"]).pk
    at_a_models_length(longest)

    coaches = {"wide": wide.owner, "newcomer": find_or_add_coach("new@example.com")[0]}
    coaches["staff"] = find_or_add_coach("staff@example.com")[0]
    Coach.objects.filter(pk=coaches["staff"].pk).update(is_staff=True)
    sessions = {
        who: client_of(coach).cookies[settings.SESSION_COOKIE_NAME].value
        for who, coach in coaches.items()
    }
    matches = {"replays": replays, "live": live, "paused": paused, "reported": reported}
    matches |= {"talking": talking, "longest": longest.get_absolute_url()}
    print(json.dumps({**matches, "sessions": sessions}))
