"""The texts that a lab job ran on, named by their version numbers."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cached_property

from django.db.models import Max

from coaching.models import Job
from playbooks.texts import GENERAL, PERSONA, Text, playbook_of
from players.turn import Texts
from referee.game import Game
from referee.phrases import listed
from referee.shapes import JsonObject

Numbers = Mapping[str, int]
"""A version's number, by the key of its text."""


def as_request(saved: Texts, draft: Texts) -> JsonObject:
    return {"saved": list(astuple(saved)), "draft": list(astuple(draft))}


def numbers_at_start(job: Job) -> Numbers:
    versions = job.agent.versions.filter(saved_at__lte=job.started_at)
    return dict(versions.values_list("text").annotate(Max("number")).order_by())


def in_words(game: Game, numbers: Numbers) -> str:
    """Name a set of versions. The general playbook and the persona appear only once changed."""
    others = [
        f"{text.title.lower()} {number}"
        for text in (GENERAL, PERSONA)
        if (number := numbers.get(text.key, 1)) > 1
    ]
    return f"version {numbers.get(game.key, 1)}{f' with {listed(others)}' if others else ''}"


@dataclass(frozen=True)
class ComparedTexts:
    """The saved texts and the draft that a job compares. Its request is made by `as_request`."""

    job: Job

    @property
    def saved(self) -> Texts:
        return Texts(*self.job.request["saved"])

    @property
    def draft(self) -> Texts:
        return Texts(*self.job.request["draft"])

    @property
    def edits(self) -> list[tuple[Text, str, str]]:
        """Each text that the draft changes, before and after."""
        saved, draft = self.saved, self.draft
        texts = (
            (playbook_of(self.job.game), saved.playbook, draft.playbook),
            (GENERAL, saved.general, draft.general),
            (PERSONA, saved.persona, draft.persona),
        )
        return [(text, old, new) for text, old, new in texts if old != new]

    @property
    def saved_name(self) -> str:
        return in_words(self.job.game, self._numbers)

    @cached_property
    def saved_as(self) -> str:
        """The name of the versions that the draft was later saved as. Empty if any is unsaved."""
        numbers = dict(self._numbers)
        for text, _, body in self.edits:
            same = self.job.agent.versions.filter(text=text.key, body=body).order_by("number")
            if not (version := same.filter(saved_at__gt=self.job.started_at).first()):
                return ""
            numbers[text.key] = version.number
        return in_words(self.job.game, numbers)

    @property
    def title(self) -> str:
        if not self.edits:
            return self.saved_name
        return f"{self.saved_as or 'a draft'} against {self.saved_name}"

    @cached_property
    def _numbers(self) -> Numbers:
        return numbers_at_start(self.job)
