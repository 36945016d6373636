"""Opinions that coaches stored while the site had an assistant."""

import pytest

from playbooks.versions import current_versions
from tests.coaching.lab.working import played, saved, work
from tests.making import form_data, page, text_of
from tests.pressing import press
from tests.screening import EDITOR

PLAYBOOK = "Be tough.\nAlways be nice."
NOTE = {"quote": "Be tough.", "problem": "vague", "why": "<i>So.</i>"}


@pytest.fixture
def job(agent, settings):
    saved(agent, PLAYBOOK)
    return agent.jobs.create(
        game_key="deal",
        kind="advice",
        model=settings.ENGINE.model_name,
        request={"match": played(agent).pk},
    )


@pytest.fixture
def shown(job, owner):
    job.status, job.result = "done", {"notes": [NOTE], "old": "Be tough.", "new": "Ask for 9."}
    job.save()
    return owner.get(job.get_absolute_url())


def take(owner, shown):
    return owner.get(page(shown).find("a", string="Put it in the editor")["href"])


def playbook_in(editor):
    return form_data(editor, "playbook")["playbook"]


def test_a_stored_opinion_still_opens(shown):
    assert [quote.text for quote in page(shown).select("blockquote")] == ["Be tough."]
    assert "<i>So.</i>" in text_of(shown)


def test_one_that_was_still_queued_fails_and_says_why(job):
    assert work(job).notice == "The site no longer does this kind of work."


def test_its_edit_goes_into_the_editor_unsaved(shown, agent, owner):
    editor = take(owner, shown)

    assert playbook_in(editor) == "Ask for 9.\nAlways be nice."
    assert "not saved yet" in text_of(editor)
    assert current_versions(agent)["deal"].body == PLAYBOOK


def test_the_edit_is_made_in_the_draft_and_can_be_rejected_after_more_typing(shown, owner):
    press(owner, owner.get(EDITOR), "Test this change", playbook=f"Mine.\n{PLAYBOOK}")

    editor = take(owner, shown)
    assert playbook_in(editor) == "Mine.\nAsk for 9.\nAlways be nice."

    rejected = press(owner, editor, "Reject the edit", playbook=f"More.\n{playbook_in(editor)}")
    assert playbook_in(rejected) == f"More.\nMine.\n{PLAYBOOK}"
    assert "Show that draft" not in text_of(rejected)


def test_an_edit_that_does_not_fit_the_draft_changes_nothing_and_says_so(shown, owner):
    press(owner, owner.get(EDITOR), "Test this change", playbook="All new.")

    assert playbook_in(editor := take(owner, shown)) == "All new."
    assert "does not have the words to change" in text_of(editor)
