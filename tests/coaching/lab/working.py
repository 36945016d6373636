"""Starting lab work as a coach does, and doing it as a worker does."""

import json
from dataclasses import replace
from itertools import count
from urllib.parse import urlsplit

from django.urls import resolve
from django.utils import timezone

from accounts.allowance import lab_calls_left
from accounts.models import Plan
from coaching.lab import steps
from coaching.lab.change import Change, Side
from coaching.models import Job
from coaching.tasks import run_job
from matches.models import Match
from matches.seating import Entrant, house_agents, store_match
from matches.storage import opening_of, steps_of, store_playthrough
from playbooks.versions import current_versions, save_texts
from players.table import Playthrough
from referee.catalog import load_game
from referee.events import WITHHELD
from tests.making import form_data, page, play
from tests.support.stand_in import completion

UNREADABLE = "Think of the sea."
# To the practice bot, a Deal playbook that loses and one that seldom does.
GENEROUS = "Open by asking for 1 point.\nConcede 3 points each turn."
FIRM = "Open by asking for 10 points.\nNever accept a deal worth less than 8 to me."
GREEDY_LINE = "Ask for the whole pile."


def started(response):
    return Job.objects.get(pk=resolve(urlsplit(response.url).path).kwargs["job_id"])


def work(job, deliveries=1):
    for _ in range(deliveries):
        run_job(job.pk)
    job.refresh_from_db()
    return job


def work_until_it_rests(job):
    while work(job).is_running and job.free_at <= timezone.now():
        pass
    return job


def played(agent, game="deal"):
    """A finished match in which the agent moved."""
    matches = (play(agent, game, seed) for seed in count(1))
    return next(match for match in matches if match.seats.get(agent=agent).moved)


def own_steps(match):
    return list(match.moves.filter(seat=0).values_list("step", flat=True))


def start_test(agent, game="deal", **draft):
    """Test a draft without the editor, whose screening would call the model."""
    game = load_game(game)
    old = Side.saved(agent, game)
    draft = replace(old.texts, **draft or {"playbook": FIRM})
    return steps.start(agent, Change(game, old, old.with_draft(draft)))


def at_step(job, kind, **request):
    """Skip a queued test's earlier steps."""
    job.kind, job.request = kind, job.request | request
    job.save()
    return job


def start_rematches(agent, game="deal", **draft):
    return at_step(start_test(agent, game, **draft), "matches")


def lab_matches(job):
    return [
        Match.objects.get(pk=each[side])
        for each in job.result["matches"]
        for side in ("old", "new")
    ]


def played_on(match, step):
    """A copy of a Deal that reads its messages up to `step` from it, as releases stored them."""
    own, opening = match.seats.get(number=0).agent, opening_of(match)
    *played, _ = steps_of(match)
    moves, end = [], opening
    for position, answers in played:
        say = WITHHELD if position.step < step else "New words."
        moves.append({n: replace(a, say=a.say and say, think="") for n, a in answers.items()})
        end = end.after(moves[-1])
    entrants = [Entrant(own), Entrant(house_agents()["Pip"])]
    fields = {"kind": "lab", "private_to": own.owner, "origin": match, "origin_step": step}
    copy = store_match(match.game, opening, entrants, **fields)
    store_playthrough(copy, Playthrough(opening, moves, end))
    return copy


def keep(client, match, step=None):
    url = f"/matches/{match.pk}/moves/{step or own_steps(match)[-1]}/drill/"
    return client.post(url, {"keep": ""}, follow=True)


def in_editor(client, game="deal", **typed):
    return form_data(client.get(f"/agents/quill/coach/{game}/"), "playbook") | typed


def run_check(client, game="deal", **typed):
    return started(
        client.post(f"/agents/quill/coach/{game}/test/", in_editor(client, game, **typed))
    )


def saved(agent, body, game="deal"):
    save_texts(agent, {game: body})
    return current_versions(agent)[game]


def start_trial(new, old, measure="aim"):
    game = load_game(new.text)
    side = Side.saved(new.agent, game)
    job = steps.start(new.agent, Change(game, side.with_version(old), side.with_version(new)))
    return at_step(job, "trial", seed="1", measure=measure, seats=[])


def allow(calls):
    Plan.objects.update(lab_calls_a_day=calls)


def calls_spent(agent):
    agent.owner.refresh_from_db()
    balance = lab_calls_left(agent.owner)
    return balance.limit - balance.left


def greed_wins(request):
    """Deal on any seed: the house takes every offer, and only one line makes Quill ask for any."""
    fields = request.schema["properties"]
    if "action" not in fields:
        return completion(request, json.dumps(request.fitting_value()))
    is_quill = 'You are "Quill"' in request.user
    if not is_quill and "accept" in fields["action"]["enum"]:
        return completion(request, '{"action": "accept"}')
    wants_all = not is_quill or GREEDY_LINE in request.user
    share = {
        "keep": fields["keep"]["enum"][0 if wants_all else -1],
        "also_keep": fields["also_keep"]["enum"][-1 if wants_all else 0],
    }
    return completion(request, json.dumps({"action": "propose", **share}))


def rows_of(owner, job):
    """The listed positions of a test's page."""
    return page(owner.get(job.get_absolute_url())).select("#moves .rows > li")
