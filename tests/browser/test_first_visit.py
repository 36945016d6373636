"""A new coach on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_in, sign_up, wait_for_the_end
from tests.processes import Site

SMALL_PHONE = {"width": 360, "height": 640}
SMALL_TARGETS = """[...document.querySelectorAll("nav a, .button, summary")]
    .filter(each => each.checkVisibility() && each.getBoundingClientRect().height < 43.5)
    .map(each => each.textContent)"""
# Every word on the page that the eye can see, from the masthead to the footer.
WORDS = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), parts = [];
    while (texts.nextNode()) {
        const holder = texts.currentNode.parentElement;
        if (holder.checkVisibility() && !holder.closest(".unseen, .skip")) {
            parts.push(texts.currentNode.data);
        }
    }
    return parts.join(" ").split(/\\s+/).filter(word => /[\\p{L}\\p{N}]/u.test(word)).length;
}"""


def test_from_the_link_to_a_better_second_match_in_five_taps(tab, site):
    taps = []

    def tap(target):
        expect(target).to_be_in_viewport(ratio=0.99)
        assert tab.evaluate(SMALL_TARGETS) == []
        assert tab.locator(".masthead").bounding_box()["height"] < 60
        assert all(bar.bounding_box()["height"] < 64 for bar in tab.locator(".action-bar").all())
        taps.append(len(tab.inner_text("body").split()))
        target.click()

    def check_the_page_is_short():
        expect(tab.locator("#review:not([data-pending])")).to_be_visible()
        words, height = tab.evaluate(WORDS), tab.evaluate("document.body.scrollHeight")
        print(f"The finished page has {words} words in {height} px.")
        assert 200 < words <= 350
        assert height <= 2600

    tab.set_viewport_size(SMALL_PHONE)
    sign_in(tab, site, "first@example.com")
    tap(tab.get_by_label("Name", exact=True))
    tab.keyboard.type("Fresher")
    tap(tab.get_by_role("button", name="Create my agent"))
    expect(tab.get_by_role("button", name="Play Mole")).to_be_in_viewport(ratio=0.99)
    tap(tab.get_by_role("button", name="Play a Deal"))
    expect(tab.locator("#result:not([data-pending]) h2")).to_contain_text("Fresher lost")
    check_the_page_is_short()
    tap(tab.get_by_role("link", name="Change one line"))
    tap(tab.get_by_role("button", name="Save and play again"))

    expect(tab.get_by_role("heading", name="Fresher won")).to_be_in_viewport()
    expect(tab.locator(".compared .chip")).to_have_text(["Lost", "Won"])
    check_the_page_is_short()
    print("Words on the page at each tap:", taps)
    assert taps[2] < 150


@pytest.fixture
def slow_site(tmp_path):
    """Its matches are still running when their page opens, however busy the machine."""
    with Site(tmp_path, PRACTICE_PACE="0.4") as site:
        yield site


def test_a_live_page_ends_on_its_result_with_the_stage_at_the_last_step(tab, slow_site):
    tab.set_viewport_size(SMALL_PHONE)
    sign_up(tab, slow_site)
    tab.get_by_role("button", name="Play Mole").click()
    tab.wait_for_selector("#match[data-live]")
    wait_for_the_end(tab)
    expect(tab.locator("#result h2")).to_be_in_viewport()
    expect(tab.locator("#log > li").last).to_contain_class("current")


def test_a_live_page_says_when_its_connection_is_lost_and_when_it_is_back(tab, site, stock):
    tab.goto(site.url + stock.live["mole"])
    tab.context.set_offline(True)
    expect(tab.get_by_text("The connection is lost")).to_be_visible()
    tab.context.set_offline(False)
    expect(tab.get_by_text("The connection is lost")).to_be_hidden()
