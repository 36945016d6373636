import pytest

from tests.making import form_data, page, text_of


@pytest.mark.parametrize("address", ["/sign-in/", "/terms/"])
def test_only_a_gemini_site_says_that_coaches_must_be_adults(stranger, request, address):
    assert "18 or over" not in text_of(stranger.get(address))
    request.getfixturevalue("gemini")
    assert "18 or over" in text_of(stranger.get(address))


def test_the_privacy_page_says_what_google_may_do_on_the_sites_tier(stranger, gemini, settings):
    assert "may use your playbooks to train" in text_of(stranger.get("/privacy/"))
    settings.GEMINI_PAID_TIER = True
    assert "does not use prompts to improve" in text_of(stranger.get("/privacy/"))


def test_the_privacy_page_says_that_unsaved_text_is_stored_as_it_is(agent, owner, stranger):
    editor = owner.get("/agents/quill/coach/deal/")
    typed = form_data(editor, "playbook") | {"playbook": "Unsaved words.", "sequence": 1}
    owner.post(page(editor).select_one("[data-autosave]")["data-autosave"], typed)
    assert agent.drafts.get().body == "Unsaved words."
    assert "sent to us as a draft, before you save it" in text_of(stranger.get("/privacy/"))


@pytest.mark.parametrize("address", ["/privacy/", "/faq/"])
def test_only_a_site_with_a_model_says_that_playbooks_are_sent_to_it(stranger, request, address):
    assert "sent to the model" not in text_of(stranger.get(address))
    request.getfixturevalue("gemini")
    assert "sent to the model" in text_of(stranger.get(address))
