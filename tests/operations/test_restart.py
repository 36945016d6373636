import json
import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from threading import Event

from referee.match_file import referee_text
from tests.processes import Site, Visitor, manage, wait_for
from tests.support.processes import WebProcess
from tests.support.stand_in import StandIn, fitting

ANSWERED_BEFORE_THE_KILL = 5
ADD_A_VERSION = """
from agents.models import Agent
from playbooks.versions import save_texts
agent = Agent.objects.get(name="Quill")
save_texts(agent, {"deal": "Open by asking for 10 points."})
"""


def sign_up(site, name="Quill"):
    coach = Visitor(site.url)
    coach.press("/sign-in/", "Send me a link", email=f"{name.lower()}@example.com")
    coach.get(site.sign_in_link())
    coach.press("/dashboard/", "Create my agent", name=name, template="Chaos")
    return coach


def rows(site, query):
    with closing(sqlite3.connect(site.data_dir / "sideline.sqlite3", 30)) as database, database:
        return database.execute(query).fetchall()


def test_a_match_outlives_its_server_with_no_move_lost_or_made_twice(tmp_path):
    stalled, killed = Event(), Event()
    answered = []

    def stall_midway(request):
        if "action" in request.schema["properties"]:
            if len(answered) == ANSWERED_BEFORE_THE_KILL and not killed.is_set():
                stalled.set()
                killed.wait(60)
            else:
                answered.append(request.user)
        return fitting(request)

    with StandIn() as model:
        model.respond = stall_midway
        site = Site(
            tmp_path, GEMINI_API_KEY="k", GOOGLE_GEMINI_BASE_URL=model.url, LEASE_SECONDS="2"
        )
        with site:
            coach = sign_up(site)
            download = coach.press("/dashboard/", "Play Mole").url.path.rstrip("/") + ".json"
            assert stalled.wait(60)
            before = Visitor(site.url).get(download).json()["events"]
        killed.set()

        with site:
            wait_for(lambda: "seed" in coach.get(download).json())
            after = coach.get(download).json()

    assert next(referee_text(json.dumps(after)))["finished"]
    secret = ("role", "thought", "belief", "disable")
    public = [e for e in after["events"] if e["kind"] not in secret]
    assert public[: len(before)] == before
    assert len(set(answered)) == len(answered) == sum(map(len, after["moves"]))


def test_a_clean_stop_hands_a_match_and_a_trial_to_the_next_start(tmp_path):
    thinking, released = [], Event()

    def think(request):
        thinking.append(request)
        released.wait(120)
        return fitting(request)

    def stop(how):
        site.process.send_signal(how)
        assert site.process.wait(30) == 0
        printed = site.terminal.read_text()
        assert "ERROR" not in printed and "Traceback" not in printed

    with StandIn() as model:
        # So long that neither a lease's end nor beat's sweep can be what resumes them.
        site = Site(
            tmp_path, GEMINI_API_KEY="k", GOOGLE_GEMINI_BASE_URL=model.url, LEASE_SECONDS="900"
        )
        with site:
            coach = sign_up(site)
            manage(tmp_path, "shell", "--no-imports", "-c", ADD_A_VERSION)
            test = coach.press(
                "/agents/quill/history/deal/2/test/", re.compile("Start the test")
            ).url.path
            wait_for(lambda: "Keep going" in coach.get(test).text)
            model.respond = think
            match = coach.press("/dashboard/", "Play a Deal").url.path
            wait_for(lambda: thinking)
            coach.press(test, re.compile("Keep going"), step="trial")
            wait_for(lambda: len(thinking) > 1)
            with coach.stream("GET", f"{match}stream/"):
                stop(signal.SIGINT)
        released.set()

        with site:
            wait_for(lambda: "seed" in coach.get(match.rstrip("/") + ".json").json())
            wait_for(lambda: rows(site, "SELECT 1 FROM coaching_trialpair"))
            stop(signal.SIGTERM)

    [(status, for_pairs, unfinished)] = rows(site, "SELECT status, calls, cost FROM coaching_job")
    assert status != "failed"
    spent = dict(rows(site, "SELECT kind, spent FROM accounts_allowance"))
    assert (spent["matches"], spent["lab"]) == (1, for_pairs + unfinished)


def assert_two_start_together(folder, **settings):
    sites = [WebProcess(folder, **settings) for _ in range(2)]
    sites[1].terminal = folder / "second.txt"
    with ExitStack() as running, ThreadPoolExecutor(2) as starts:
        for site in starts.map(running.enter_context, sites):
            assert Visitor(site.url).get("/agents/").status_code == 200
            assert "Traceback" not in site.terminal.read_text()


def test_two_start_together_on_a_new_data_folder(tmp_path):
    assert_two_start_together(tmp_path)


def test_without_site_url_a_recap_links_to_the_port_that_is_served(tmp_path):
    script = """
from tests.competitions.ladder.making import allow_a_night, sleeper
from django.core.management import call_command
allow_a_night(1)
sleeper("Wren")
call_command("night")
"""
    with Site(tmp_path, PRACTICE_PACE="0") as site:
        pass
    mail = manage(tmp_path, "shell", "--no-imports", "-c", script).stdout
    assert set(re.findall(r"http://[\d.:]+", mail.replace("=\n", ""))) == {site.url}


OPEN_A_TOURNAMENT = """
from django.utils import timezone
from accounts.coaches import find_or_add_coach
from tests.competitions.tournaments.making import with_entrants
with_entrants(find_or_add_coach("org@example.com")[0], 4)[0].change(deadline=timezone.now())
"""


def test_a_tournament_outlives_its_server_with_no_match_lost_or_repeated(tmp_path):
    killed = Event()

    def stall_in_the_second_round(request):
        played = "SELECT count(*) FROM matches_match WHERE status = 'finished'"
        if rows(site, played)[0][0] >= 5:
            stalled.set()
            killed.wait(60)
        return fitting(request)

    with StandIn() as model:
        stalled, model.respond = Event(), stall_in_the_second_round
        gemini = {"GEMINI_API_KEY": "k", "GOOGLE_GEMINI_BASE_URL": model.url}
        with (site := Site(tmp_path, **gemini, LEASE_SECONDS="2", BACKGROUND_THREADS="2")):
            assert manage(tmp_path, "shell", "-c", OPEN_A_TOURNAMENT).returncode == 0
            assert stalled.wait(60)
        cut_short = rows(site, "SELECT id FROM matches_match WHERE status = 'running'")
        killed.set()
        with site:
            wait_for(lambda: rows(site, "SELECT ended_at FROM tournaments_tournament")[0][0])

    pairs = rows(site, "SELECT entrants FROM tournaments_tournamentmatch")
    assert cut_short and len(set(pairs)) == len(pairs) == 12
    assert rows(site, "SELECT status, count(*) FROM matches_match GROUP BY 1") == [("finished", 12)]
    assert rows(site, "SELECT kind, spent FROM accounts_allowance") == [("tournament", 84)]
