import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_in, sign_up, wait_for_the_end

RULE = "Never accept a deal worth less than 7 to me."


@pytest.fixture
def playbook(tab, site, request):
    """The editor's field, with a rule typed into it by a coach of this test's own."""
    sign_up(tab, site, request.param, f"{request.param}@example.com")
    tab.get_by_text("All games").click()
    tab.get_by_role("link", name="Edit Deal playbook").click()
    field = tab.get_by_label("Deal playbook")
    expect(tab.locator(".counter").first).to_be_visible()
    field.fill(RULE)
    return field


@pytest.mark.parametrize("playbook", ["Inky"], indirect=True)
def test_typed_text_survives_a_reload_until_it_is_discarded(tab, playbook):
    expect(tab.locator("#playbook-reading .followed q")).to_have_text([RULE])

    tab.reload()

    expect(playbook).to_have_value(RULE)
    expect(tab.get_by_text(f"{len(RULE)} of 4,000")).to_be_visible()
    expect(tab.locator("#playbook-reading .followed q")).to_have_text([RULE])
    with tab.expect_event("load"):
        tab.get_by_role("button", name="Discard the draft").click()
    expect(playbook).not_to_have_value(RULE)


@pytest.mark.parametrize("playbook", ["Nib"], indirect=True)
def test_saved_text_does_not_come_back_over_a_later_version(tab, site, playbook):
    editor = tab.url
    tab.get_by_role("button", name="Save and play").click()
    wait_for_the_end(tab)
    tab.goto(f"{site.url}/agents/nib/history/deal/")
    with tab.expect_event("load"):
        tab.get_by_role("button", name="Restore").click()

    tab.goto(editor)

    expect(tab.get_by_text("Version 3 is playing")).to_be_visible()
    assert playbook.input_value() != RULE
    expect(tab.get_by_text("This is a draft")).to_be_hidden()


def saves(tab):
    with tab.expect_event("load"):
        tab.get_by_role("button", name="Save", exact=True).click()
    expect(tab.get_by_text("Saved: Deal playbook")).to_be_visible()


@pytest.mark.parametrize("playbook", ["Blot"], indirect=True)
def test_words_come_back_whatever_another_tab_types_or_saves(tab, site, playbook):
    other = tab.context.new_page()
    other.goto(f"{site.url}/agents/blot/coach/deal/")
    expect(other.get_by_label("Deal playbook")).to_have_value(RULE)
    other.get_by_label("Deal playbook").fill("From the other tab.")
    saves(other)

    tab.reload()

    expect(playbook).to_have_value(RULE)
    expect(tab.get_by_text("It was begun before version 2 was saved")).to_be_visible()


@pytest.mark.parametrize("playbook", ["Smudge"], indirect=True)
def test_words_that_cannot_reach_the_site_wait_in_the_browser(tab, playbook):
    tab.route("**/autosave/", lambda route: route.abort())
    playbook.fill("Typed in a tunnel.")
    tab.get_by_label("What did you change?").fill("Darker")
    expect(tab.get_by_text("have not reached the site")).to_be_visible()
    tab.reload()
    expect(tab.get_by_text("have not reached the site")).to_be_visible()

    tab.unroute("**/autosave/")

    expect(playbook).to_have_value("Typed in a tunnel.")
    expect(tab.get_by_label("What did you change?")).to_have_value("Darker")
    with tab.expect_event("load"):
        tab.get_by_label("What did you change?").press("Enter")
    expect(tab.get_by_text("Saved: Deal playbook version 2")).to_be_visible()
    tab.wait_for_function("() => localStorage.length === 0")
    expect(tab.locator("[data-drafts-of]")).to_have_count(0)


@pytest.mark.parametrize("playbook", ["Vellum"], indirect=True)
def test_what_the_first_release_kept_in_the_browser_comes_back(tab, site, playbook):
    saves(tab)
    agent = tab.locator("[data-keep]").get_attribute("data-keep").split(":")[0]
    huge = "Too long. " * 2100 + "End."
    stored = {
        "deal": [["playbook", "Old words.", "2"], ["note", "Old note", None]],
        "mole": [["general", "Old general words.", "1"]],
        "trust": [["playbook", huge, "1"]],
    }
    for game, typed in stored.items():
        entry = [f"sideline:typed:{agent}:{game}", json.dumps(typed)]
        tab.evaluate("entry => localStorage.setItem(...entry)", entry)

    tab.reload()

    expect(playbook).to_have_value("Old words.")
    expect(tab.get_by_label("What did you change?")).to_have_value("Old note")
    with tab.expect_event("load"):
        tab.locator("[data-drafts-of=general]").get_by_text("Show that draft").click()
    expect(tab.get_by_label("General playbook")).to_have_value("Old general words.")
    tab.goto(f"{site.url}/agents/vellum/coach/trust/")
    expect(tab.get_by_label("Trust playbook")).to_have_value(huge)
    expect(tab.get_by_text("too long to keep as a draft")).to_be_visible()


def test_each_tab_keeps_its_own_words_for_a_new_agent(tab, site):
    sign_in(tab, site, "two-minds@example.com")
    other = tab.context.new_page()
    other.goto(tab.url)
    for each, name in ((tab, "Thistle"), (other, "Bramble")):
        expect(each.locator(".counter").first).to_be_attached()
        each.get_by_label("Name", exact=True).fill(name)

    tab.reload()

    expect(tab.get_by_label("Name", exact=True)).to_have_value("Thistle")


def test_a_double_click_sends_a_form_once(tab, site):
    tab.goto(f"{site.url}/sign-in/")
    tab.get_by_label("Email address").fill("twice@example.com")
    posts = []

    def answer_without_leaving_the_page(route):
        posts.append(route.request)
        route.fulfill(status=204)

    tab.route("**/sign-in/", answer_without_leaving_the_page)
    tab.clock.set_fixed_time(1_000_000)

    tab.get_by_role("button", name="Send me a link").dblclick(delay=100)

    tab.goto(f"{site.url}/faq/")
    assert len(posts) == 1
