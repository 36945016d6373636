"""Reading and saving versions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import OuterRef, Subquery

from agents.locks import lock_agent
from agents.models import Agent
from playbooks.models import NOTE_LIMIT, Version, fingerprint, texts_from
from playbooks.texts import GENERAL, PERSONA, all_texts
from players.reading.saved import reading_to_save
from players.turn import Texts
from referee.catalog import all_games
from referee.game import Game
from referee.shapes import Json, JsonObject


@dataclass(frozen=True)
class Edit:
    body: str
    based_on: int
    """The number of the version that the coach was looking at."""
    opened: str = ""
    """The fingerprint of the draft that the field held at first."""
    follows: str = ""
    """The fingerprint of a waiting draft that it grew from, which may have been saved since."""
    tab: str = ""
    """The key of the tab that sent it. A form without JavaScript has none."""


class StaleEdit(Exception):
    def __init__(self, newer: list[Version]) -> None:
        self.newer = newer


def newest_versions(
    agents: Iterable[Agent], texts: Iterable[str]
) -> dict[tuple[int, str], Version]:
    """Return the newest version of each of these texts, keyed by agent id and text."""
    same_text = Version.objects.filter(agent=OuterRef("agent"), text=OuterRef("text"))
    newest = Subquery(same_text.order_by("-number").values("number")[:1])
    versions = Version.objects.filter(agent__in=agents, text__in=texts, number=newest)
    return {(version.agent_id, version.text): version for version in versions}


def current_versions(agent: Agent) -> dict[str, Version]:
    return {text: version for (_, text), version in newest_versions([agent], all_texts()).items()}


def current_texts(agent: Agent, game: Game) -> Texts:
    """Return what the agent would play that game with now."""
    keys = (PERSONA.key, GENERAL.key, game.key)
    newest = newest_versions([agent], keys)
    persona, general, playbook = (newest.get((agent.pk, key)) for key in keys)
    return texts_from(persona, general, playbook)


def games_reading(text: str) -> list[Game]:
    """Return the games that read a text: all for the general playbook, none for the persona."""
    return [game for game in all_games() if text in (game.key, GENERAL.key)]


def readings_of(text: str, body: str) -> JsonObject:
    return {game.key: reading_to_save(game, body) for game in games_reading(text)}


def warm_reader_cache(bodies: Mapping[str, str]) -> None:
    """Read the texts before a save takes its lock, since a reading can take a second."""
    for text, body in bodies.items():
        readings_of(text, body)


@transaction.atomic
def save_texts(agent: Agent, bodies: Mapping[str, str], note: str = "") -> list[Version]:
    """Add a version of each text that changed, and return the new versions."""
    lock_agent(agent)
    current = current_versions(agent)
    changed = [
        (text, body, readings_of(text, body))
        for text, body in bodies.items()
        if text not in current or body != current[text].body
    ]
    return add_versions(agent, changed, current, note)


def add_versions(
    agent: Agent,
    new: Sequence[tuple[str, str, Json]],
    current: Mapping[str, Version],
    note: str = "",
) -> list[Version]:
    """Store each text, body and readings after its current version. A hidden body stays hidden."""
    hidden = set()
    if any(text in current for text, _, _ in new):
        hidden = set(agent.versions.filter(is_hidden=True).values_list("text", "body"))
    return Version.objects.bulk_create(
        Version(
            agent=agent,
            text=text,
            number=current[text].number + 1 if text in current else 1,
            body=body,
            note=note,
            readings=readings,
            is_hidden=(text, body) in hidden,
        )
        for text, body, readings in new
    )


@transaction.atomic
def save_edits(agent: Agent, edits: Mapping[str, Edit], note: str = "") -> list[Version]:
    """Save all the edits or none. Raises StaleEdit rather than overwrite an unseen version."""
    lock_agent(agent)
    changed = changed_only(agent, edits)
    check_not_stale(agent, changed)
    for text, edit in changed.items():
        agent.drafts.filter(text=text, body=edit.body).delete()
    return save_texts(agent, {text: edit.body for text, edit in changed.items()}, note)


def add_note(agent: Agent, texts: Sequence[str], note: str) -> Version:
    """Add to the note of whichever text changed last, or else of the first.

    Needs the agent's lock. Raises ValidationError.
    """
    current = current_versions(agent)
    version = max((current[text] for text in texts), key=lambda v: v.pk if v.number > 1 else 0)
    if not version.note.endswith(note):
        version.note = f"{version.note} · {note}" if version.note else note
        if (over := len(version.note) - NOTE_LIMIT) > 0:
            raise ValidationError(
                f"No text has changed, so this would join the note of version {version.number}, "
                f"and the two are too long together. Please cut {over}."
            )
        version.save(update_fields=["note"])
    return version


def check_not_stale(agent: Agent, changed: Mapping[str, Edit]) -> None:
    newer = [
        version
        for text, version in current_versions(agent).items()
        if text in changed
        and version.number != changed[text].based_on
        and version.body != changed[text].body
    ]
    if newer:
        raise StaleEdit(newer)


def changed_only(agent: Agent, edits: Mapping[str, Edit]) -> dict[str, Edit]:
    """Return the edits that differ from what the coach opened, whatever was saved since."""
    changed = {}
    for text, edit in edits.items():
        since = agent.versions.filter(text=text, number__gte=edit.based_on)
        bodies = dict(since.values_list("number", "body"))
        # A draft that the coach was looking at may have become a version in the meantime.
        own = (edit.opened, edit.follows)
        seen = (number for number, body in bodies.items() if fingerprint(text, body) in own)
        based_on = max(seen, default=edit.based_on)
        if bodies.get(based_on) != edit.body:
            changed[text] = replace(edit, based_on=based_on)
    return changed


@transaction.atomic
def restore(version: Version) -> list[Version]:
    """Save an old version again with its old readings, so that it plays as it did."""
    agent, note = version.agent, f"Restored version {version.number}"
    lock_agent(agent)
    current = current_versions(agent)
    if current[version.text].body == version.body:
        return []
    return add_versions(agent, [(version.text, version.body, version.readings)], current, note)
