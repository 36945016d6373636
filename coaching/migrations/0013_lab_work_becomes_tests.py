"""Quick checks, drills, rethinks and trials take the one shape of coaching/lab/steps.py."""

from math import ceil, floor
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

Json = dict[str, Any]
FIELDS = ("persona", "general", "playbook")
IDLE = {"say", "belief", "claim", "bluffing", "cause", "think", "note", "suspicions"}
IDLE |= {"plan", "emotions", "bluff"}
PRACTICE = "practice bots"
ASKED_ONCE = "Each move was asked for once, and a model does not always answer alike."
STOPPED = "The site was upgraded before it ended. Nothing was charged."


def convert_jobs(apps: Apps, schema_editor: object) -> None:
    jobs = apps.get_model("coaching", "Job").objects
    converters = {"check": _check, "drills": _drills, "rethink": _rethink, "trial": _trial}
    # An agent that is being erased has lost matches that its jobs are about.
    jobs.filter(agent__closed_at__isnull=False).delete()
    for pk in list(jobs.filter(kind__in=converters).values_list("pk", flat=True)):
        job = jobs.get(pk=pk)
        converters[job.kind](job, apps)
        if job.kind != "trial":
            job.kind = "matches" if "matches" in job.result else "check"
            if job.result.get("moves") and job.model != PRACTICE:
                job.result["notes"] = [ASKED_ONCE, *job.result.get("notes", ())]
            # Its charge stays on the row, from which the sweep refunds it.
            if job.status == "running":
                job.status, job.notice = "failed", STOPPED
        job.save()


def _check(job: Any, apps: Apps) -> None:
    was, request = job.result, job.request
    positions = [{"seat": seat, "step": step} for seat, step in request["positions"]]
    notes = [request["refusal"]] if request.get("refusal") else []
    if gain := was.get("gain"):
        mean = gain["after"] - gain["before"]
        low = max(-100, floor(100 * (mean - gain["margin"])))
        high = min(100, ceil(100 * (mean + gain["margin"])))
        notes.append(
            f"On {gain['seeds']} setups, the practice bots put the change at {100 * mean:+.0f} "
            f"wins in 100 matches, and likely between {low:+} and {high:+}."
        )
    elif "gain" in was:
        notes.append("The bots found the same tactics before and after the change.")
    for verb, lines in was.get("unread", {}).items():
        notes += [f"The bots did not follow what you {verb}: “{line}”" for line in lines]
    job.request, job.result = _sides(job) | {"positions": positions}, {"notes": notes}
    if "moves" in was:
        job.result["moves"] = [_moves(old, new) for old, new in was["moves"]]


def _drills(job: Any, apps: Apps) -> None:
    was, kept = job.result, {f"kept-{each['id']}": each for each in job.request["kept"]}
    keys = [key for key in was.get("draft", ()) if key in kept or not key.startswith("kept-")]
    positions = [
        {"seat": each["seat_id"], "kept": True}
        | {field: each[field] for field in ("step", "title", "acceptable")}
        if (each := kept.get(key))
        else {"drill": key}
        for key in keys
    ]
    job.request = _sides(job) | {"name": job.request["name"], "positions": positions}
    if was:
        moves = [_moves(was["saved"][key], was["draft"][key]) for key in keys]
        job.result = {"moves": moves, "lists_all": True}


def _rethink(job: Any, apps: Apps) -> None:
    was, step = job.result, job.request["step"]
    seat = apps.get_model("matches", "Seat").objects.get(pk=job.request["seat"])
    old, new = {field: getattr(seat, f"{field}_id") or "" for field in FIELDS}, {}
    for field, name in zip(FIELDS, ("persona", "general", "version"), strict=True):
        versions = _versions(job, field)
        found = (
            versions.filter(number=was[name])
            if name in was
            else versions.filter(saved_at__lte=job.started_at)
        )
        new[field] = found.values_list("pk", flat=True).last() or ""
    job.request = {"old": old, "new": new, "positions": [{"seat": seat.pk, "step": step}]}
    if was:
        played = seat.match.moves.get(step=step, seat=seat.number).content or {}
        job.result = {"moves": [_moves(played, was["move"]) | {"old": None}], "lists_all": True}
    if "match" in was:
        job.result["matches"] = [{"seat": seat.pk, "old": seat.match_id, "new": was["match"]}]


def _trial(job: Any, apps: Apps) -> None:
    """Version A is now always the newer, so a trial of an older version is turned round."""
    was = job.request
    older, newer = _versions(job, "playbook").filter(pk__in=[was["a"], was["b"]])
    shared = {field: was[field] for field in ("persona", "general")}
    job.request = {
        "old": shared | {"playbook": older.pk},
        "new": shared | {"playbook": newer.pk},
        "seed": was["seed"],
        "measure": was["measure"],
    }
    for pair in job.pairs.all() if was["a"] == older.pk else ():
        for measure in ("wins", "points", "aim"):
            if pair.score and pair.score.get(measure):
                pair.score[measure].reverse()
        pair.replays = [["b" if side == "a" else "a", match] for side, match in pair.replays]
        pair.save()


def _versions(job: Any, field: str) -> Any:
    text = job.game_key if field == "playbook" else field
    return job.agent.versions.filter(text=text).order_by("number")


def _sides(job: Any) -> Json:
    old, new = {}, {}
    for field, saved, draft in zip(
        FIELDS, job.request["saved"], job.request["draft"], strict=False
    ):
        same = _versions(job, field).filter(body=saved, saved_at__lte=job.started_at)
        old[field] = same.values_list("pk", flat=True).last() or saved
        new[field] = old[field] if draft == saved else draft
    return {"old": old, "new": new}


def _moves(old: Json, new: Json) -> Json:
    before, after = ({name: each[name] for name in each if name not in IDLE} for each in (old, new))
    difference = "move" if before != after else "words" if old.get("say") != new.get("say") else ""
    return {"old": old, "new": new, "difference": difference}


class Migration(migrations.Migration):
    dependencies = [("agents", "0005_name_keys"), ("coaching", "0012_kept_positions")]

    operations = [migrations.RunPython(convert_jobs)]
