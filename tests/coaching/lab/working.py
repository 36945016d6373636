"""Starting lab work as a coach does, and doing it as a worker does."""

import json
from itertools import count

from django.urls import resolve
from django.utils import timezone

from accounts.allowance import lab_calls_left
from accounts.models import Plan
from coaching.models import Job
from coaching.tasks import run_job
from playbooks.versions import current_versions, save_texts
from tests.making import form_data, page, play
from tests.support.stand_in import completion

UNREADABLE = "Think of the sea."
# To the practice bot, a Deal playbook that loses and one that seldom does.
GENEROUS = "Open by asking for 1 point.\nConcede 3 points each turn."
FIRM = "Open by asking for 10 points.\nNever accept a deal worth less than 8 to me."
GREEDY_LINE = "Ask for the whole pile."


def started(response):
    return Job.objects.get(pk=resolve(response.url).kwargs["job_id"])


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


def what_now(client, match, step=None, **data):
    step = step or own_steps(match)[0]
    return started(client.post(f"/matches/{match.pk}/moves/{step}/what-now/", data))


def keep_drill(client, match, title="A hard one", acceptable=(0,)):
    url = f"/matches/{match.pk}/moves/{own_steps(match)[-1]}/drill/"
    return client.post(url, {"title": title, "acceptable": acceptable})


def run_drills(client, game="deal", data=None):
    return started(client.post(f"/agents/quill/lab/{game}/drills/", data))


def in_editor(client, game="deal", **typed):
    return form_data(client.get(f"/agents/quill/coach/{game}/"), "playbook") | typed


def run_check(client, game="deal", **typed):
    return started(
        client.post(f"/agents/quill/lab/{game}/check/", in_editor(client, game, **typed))
    )


def saved(agent, body, game="deal"):
    save_texts(agent, {game: body})
    return current_versions(agent)[game]


def start_trial(client, a, b, measure="aim"):
    data = {"a": a.pk, "b": b.pk, "measure": measure}
    job = started(client.post(f"/agents/quill/lab/{a.text}/", data))
    job.request["seed"] = "1"
    job.save()
    return job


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


def marks(owner, job):
    """Each drill's chip, by its title."""
    rows = page(owner.get(job.get_absolute_url())).select("#job li > details > summary")
    return {row.contents[-1].strip(): row.select_one(".chip").text for row in rows}
