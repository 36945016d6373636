"""Sites that each release's own code has stocked, once for a whole run of the tests."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

from filelock import FileLock

from tests.support.environment import ROOT, environment

RELEASES = ["1c1d686", "a122c2f"]
# This runs in the release, so it keeps the names that the release had.
STOCK = """
import json
from importlib import import_module
from accounts.allowance import holder_of, spend
from coaching.lab import drills, rethink, trials
from coaching.models import Job
from coaching.tasks import run_job
from playbooks.versions import save_texts
from players.turn import Texts
from django.apps import apps
from django.db.models.functions import Left
from agents.models import Agent
from ladder.ranked import challenge_token
from ladder.recap_mail import unsubscribe_signer
from playbooks.models import Draft
from referee.catalog import load_game
from tests.browser.stock import stock
from tests.ladder.making import settled, start_as
from tests.making import make_agent

stock()
if apps.is_installed("clubs"):
    # The release's test helper makes one name that is longer than its join form takes.
    apps.get_model("clubs.Member").objects.update(name=Left("name", 40))
climber = make_agent("Climber", "climber@example.com")
for game, seed in [("deal", 1), ("deal", 2), ("mole", 1), *(("murder", n) for n in range(1, 5))]:
    settled(start_as("ranked", climber, game, seed))

wide, deal = Agent.objects.get(slug="w" * 40), load_game("deal")
seat = wide.seats.earliest("match")
step = seat.match.moves.filter(seat=0).first().step
seat.kept_drills.create(step=step, title="An old drill", acceptable=[{"action": "walk"}])
draft = Texts(playbook="Open by asking for 1 point. Think of the sea.")
run_job(drills.start(wide, deal, draft).pk)
if "check" in Job.Kind.values:
    import_module("coaching.experiment.estimate").SECONDS = 0
    run_job(import_module("coaching.lab.quick_check").start(wide, deal, draft).pk)
save_texts(wide, {"deal": draft.playbook})
trial = trials.start(wide, deal, *wide.versions.filter(text="deal").order_by("number"), "points")
Job.objects.filter(pk=trial.pk).update(request=trial.request | {"seed": "1"})
for _ in range(3):
    run_job(trial.pk)
Job.objects.filter(pk=trial.pk).update(status="cancelled")
unfinished = rethink.start(seat, step, play_on=False)
if hasattr(unfinished, "charge"):
    charge = spend(holder_of(wide.owner), "lab", limit=10, amount=5)
    Job.objects.filter(pk=unfinished.pk).update(charge=charge.row, cost=5)
Draft.objects.create(
    agent=wide,
    text="deal", body="An old draft.", based_on=2, note="An old note", state="blocked",
)
print(json.dumps([
    f"/unsubscribe/{unsubscribe_signer.sign(str(climber.owner_id))}/",
    f"/challenge/deal/{challenge_token(climber, load_game('deal'))}/",
]))
"""


def query(data_dir, sql):
    with closing(sqlite3.connect(data_dir / "sideline.sqlite3")) as database:
        return database.execute(sql).fetchall()


class Release:
    """A release's source, and a copy of its site's data folder for one test to change."""

    def __init__(self, commit, tmp_path_factory):
        folder = tmp_path_factory.getbasetemp()
        if "PYTEST_XDIST_WORKER" in os.environ:
            folder = folder.parent
        self.source, self.data_dir = folder / commit, tmp_path_factory.mktemp("data")
        stocked, printed = folder / f"{commit}-data", folder / f"{commit}.json"
        with FileLock(folder / f"{commit}.lock"):
            if printed.exists():
                shutil.copytree(stocked, self.data_dir, dirs_exist_ok=True)
            else:
                self.source.mkdir(exist_ok=True)
                archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
                subprocess.run(["tar", "-x", "-C", self.source], input=archive, check=True)
                lines = self.shell(STOCK)
                shutil.copytree(self.data_dir, stocked)
                printed.write_bytes(lines)
        stock, links = map(json.loads, printed.read_text().splitlines())
        self.stock = stock | {"links": links}

    def manage(self, *arguments, **settings):
        return subprocess.check_output(
            [sys.executable, "manage.py", *arguments],
            cwd=self.source,
            env=environment(self.data_dir, PRACTICE_PACE="0", **settings),
        )

    def shell(self, script, **settings):
        return self.manage("shell", "--no-imports", "-c", script, **settings)
