"""A test's first step: the old and the new texts' moves, in the same positions."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import islice

from calls.models import ModelCall
from coaching.experiment.repeats import ASKS, NEW, OLD, SIDES, Compared, Difference, compare
from coaching.lab.change import Change
from coaching.lab.jobs import ClaimedJob
from coaching.lab.moves import answer_json
from coaching.lab.positions import Place, places_of
from coaching.models import Job
from playbooks.readings import read_together
from players.model import CallOutcome
from players.prompt import build_prompt
from players.reader import read_playbook
from players.reading.saved import tactics_of
from players.turn import Texts, Turn
from players.voice import nearest_voice
from referee.game import Game
from referee.moves import Answer, Move
from referee.phrases import counted, listed

SAMPLES_OF_A_VOICE = 3
# A match's last calls are logged just after it ends.
LOGGED_WITHIN = timedelta(minutes=5)


def most_calls(positions: int) -> int:
    return len(SIDES) * ASKS * positions


def run(claimed_job: ClaimedJob) -> None:
    job, change = claimed_job.job, Change.of(claimed_job.job)
    old, new, places = change.old.texts, change.new.texts, list(places_of(job))
    turns = [(place.turn(job.game, old), place.turn(job.game, new)) for place in places]
    known = {} if job.is_on_practice_engine else _already_answered(job, places, turns)
    with claimed_job.paying(most_calls(len(turns))):
        compared = compare(claimed_job, turns, known)
    shows_voice = old.persona != new.persona and not job.is_on_practice_engine
    samples = _samples_of_voice(compared) if shows_voice else []
    moves = [
        {
            # The move that was played is read from its match, where staff may hide its message.
            "old": None if (number, OLD) in known else answer_json(each.old),
            "new": None if (number, NEW) in known else answer_json(each.new),
            "difference": Difference.WORDS if number in samples else each.difference,
        }
        for number, each in enumerate(compared)
    ]
    result = {"moves": moves, "notes": _what_bots_miss(change) if job.is_on_practice_engine else []}
    if job.is_on_practice_engine and job.request["seats"] and not is_same_to_bots(change):
        claimed_job.update(result=result, kind=Job.Kind.MATCHES)
        claimed_job.requeue()
    else:
        claimed_job.finish(result)


def _already_answered(
    job: Job, places: Sequence[Place], turns: Sequence[tuple[Turn, Turn]]
) -> dict[tuple[int, int], Answer]:
    """Return the moves that this model made in a match, for the very prompt that is due now."""
    known: dict[tuple[int, int], Answer] = {}
    logged: dict[int, set[str]] = {}
    for number, place in enumerate(places):
        if not (place.redactions and isinstance(place.played, Move)):
            continue
        match = place.redactions.match
        if match.pk not in logged and match.ended_at:
            calls = ModelCall.objects.filter(
                made_at__range=(match.started_at, match.ended_at + LOGGED_WITHIN),
                match_id=match.pk,
                model=job.model,
                outcome=CallOutcome.LEGAL,
            )
            logged[match.pk] = set(calls.values_list("prompt_digest", flat=True))
        for side in SIDES:
            if build_prompt(turns[number][side]).digest in logged[match.pk]:
                known[number, side] = place.played
    return known


def _samples_of_voice(compared: Sequence[Compared]) -> list[int]:
    """Choose a few messages to show. A model's words always differ, so only the coach can judge."""
    spoken = (
        number
        for number, each in enumerate(compared)
        if isinstance(each.old, Move) and isinstance(each.new, Move) and not each.difference
        if each.old.say != each.new.say
    )
    return list(islice(spoken, SAMPLES_OF_A_VOICE))


def is_same_to_bots(change: Change) -> bool:
    """Whether the bots play both alike. A persona changes only their words."""
    return _tactics(change.game, change.old.texts) == _tactics(change.game, change.new.texts)


def _what_bots_miss(change: Change) -> list[str]:
    """Return sentences on the parts of a change that make no difference to the practice bots."""
    game, old, new = change.game, change.old.texts, change.new.texts
    notes = []
    for verb, lines in (("added", _unread(game, new, old)), ("removed", _unread(game, old, new))):
        if lines:
            quoted = listed(f"“{line}”" for line in lines)
            some = counted(len(lines), "line")
            notes.append(f"The bots do not follow {some} that you {verb}: {quoted}")
    if not notes and old.playbooks != new.playbooks and is_same_to_bots(change):
        notes.append("The bots find the same tactics before and after the change.")
    if old.persona != new.persona:
        notes.append(
            "The bots give both personas the same scripted voice."
            if nearest_voice(old.persona) == nearest_voice(new.persona)
            else "A persona changes how a bot talks, and not how it plays."
        )
    return notes


def _unread(game: Game, texts: Texts, besides: Texts) -> list[str]:
    """Return the sentences of `texts` that give the bots no tactic, unless `besides` has them."""
    found = []
    for own, other in ((texts.playbook, besides.playbook), (texts.general, besides.general)):
        shared = {sentence.text for sentence in read_playbook(game, other).sentences}
        found += [
            line.sentence.text
            for line in read_together(game, {"own": own})["own"].lines
            if line.is_rule and not (line.reading or line.sentence.text in shared)
        ]
    return list(dict.fromkeys(found))


def _tactics(game: Game, texts: Texts) -> list[tuple[str, int]]:
    return [(identity, tactic.number) for identity, tactic in tactics_of(game, texts).items()]
