"""The change that a test is about: an agent's old texts, and its new ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from agents.models import Agent
from coaching.models import Job
from playbooks.models import Version, texts_from
from playbooks.texts import GENERAL, PERSONA, Text, playbook_of
from playbooks.versions import current_versions
from players.turn import Texts
from referee.game import Game
from referee.phrases import listed
from referee.shapes import JsonObject


def texts_by_field(game: Game) -> dict[str, Text]:
    """Return a game's three texts, by their field in `Texts` and in a seat."""
    return {"playbook": playbook_of(game), "general": GENERAL, "persona": PERSONA}


@dataclass(frozen=True)
class Side:
    """Three texts, by field. Each is a saved version or the words of a draft."""

    game: Game
    versions: Mapping[str, Version]
    drafts: Mapping[str, str]

    @classmethod
    def saved(cls, agent: Agent, game: Game) -> Self:
        current = current_versions(agent)
        return cls(game, {f: current[text.key] for f, text in texts_by_field(game).items()}, {})

    @classmethod
    def of(cls, job: Job, name: str) -> Self:
        """Read a side of a job's request. A draft that has been saved since is that version."""
        versions, drafts = {}, {}
        for field, text in texts_by_field(job.game).items():
            stored, own = job.request[name][field], job.agent.versions.filter(text=text.key)
            if isinstance(stored, int):
                versions[field] = own.get(pk=stored)
            elif since := own.filter(body=stored, saved_at__gt=job.started_at).first():
                versions[field] = since
            else:
                drafts[field] = stored
        return cls(job.game, versions, drafts)

    def as_json(self) -> JsonObject:
        return {**{field: version.pk for field, version in self.versions.items()}, **self.drafts}

    def with_version(self, version: Version) -> Self:
        field = version.text if version.text in (PERSONA.key, GENERAL.key) else "playbook"
        return replace(self, versions={**self.versions, field: version})

    def with_draft(self, draft: Texts) -> Self:
        kept = {f: each for f, each in self.versions.items() if each.body == getattr(draft, f)}
        drafts = {f: getattr(draft, f) for f in self.versions if f not in kept}
        return replace(self, versions=kept, drafts=drafts)

    @property
    def texts(self) -> Texts:
        persona, general, playbook = map(self.versions.get, ("persona", "general", "playbook"))
        saved = texts_from(persona, general, playbook, self.game.key)
        drafts: JsonObject = dict(self.drafts)
        return replace(saved, **drafts)


@dataclass(frozen=True)
class Change:
    game: Game
    old: Side
    new: Side

    @classmethod
    def of(cls, job: Job) -> Self:
        return cls(job.game, Side.of(job, "old"), Side.of(job, "new"))

    def as_json(self) -> JsonObject:
        return {"old": self.old.as_json(), "new": self.new.as_json()}

    @property
    def edits(self) -> list[tuple[Text, str, str]]:
        """Each text that differs, before and after."""
        old, new, texts = self.old.texts, self.new.texts, texts_by_field(self.game)
        return [(texts[f], getattr(old, f), getattr(new, f)) for f in self.fields]

    @property
    def fields(self) -> list[str]:
        """The fields of the texts that differ."""
        old, new = self.old.texts, self.new.texts
        return [f for f in texts_by_field(self.game) if getattr(old, f) != getattr(new, f)]

    @property
    def old_name(self) -> str:
        return self.name_of(self.old)

    @property
    def new_name(self) -> str:
        return self.name_of(self.new)

    @property
    def title(self) -> str:
        return f"{self.new_name} against {self.old_name}" if self.fields else self.new_name

    def name_of(self, side: Side) -> str:
        """Name a side by the versions of the texts that differ."""
        fields = self.fields or ["playbook"]
        if any(field in side.drafts for field in fields):
            return "your draft"
        titles = {"playbook": "version", "general": "general playbook", "persona": "persona"}
        first, *others = (f"{titles[field]} {side.versions[field].number}" for field in fields)
        return f"{first} with {listed(others)}" if others else first
