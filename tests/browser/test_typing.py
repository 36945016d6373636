import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up, wait_for_the_end

RULE = "Never accept a deal worth less than 7 to me."


@pytest.fixture
def playbook(tab, site, request):
    """The editor's field, with a rule typed into it by a coach of this test's own."""
    sign_up(tab, site, request.param, f"{request.param}@example.com")
    tab.get_by_role("link", name="Edit Deal playbook").click()
    field = tab.get_by_label("Deal playbook")
    expect(tab.locator(".counter").first).to_be_visible()
    field.fill(RULE)
    return field


@pytest.mark.parametrize("playbook", ["Inky"], indirect=True)
def test_typed_text_survives_a_reload_until_it_is_discarded(tab, playbook):
    expect(tab.locator(".followed q")).to_have_text([RULE])

    tab.reload()

    expect(playbook).to_have_value(RULE)
    expect(tab.get_by_text(f"{len(RULE)} of 4,000")).to_be_visible()
    expect(tab.locator(".followed q")).to_have_text([RULE])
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
