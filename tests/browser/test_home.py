"""The highlights on the home page, as a browser plays them."""

from playwright.sync_api import expect


def test_the_highlights_play_until_they_are_paused(tab, site):
    tab.clock.install()
    tab.goto(site.url)
    first, second = (tab.locator(".featured .moment").nth(n) for n in (0, 1))
    tab.get_by_role("button", name="Pause").press("Enter")
    tab.clock.fast_forward(20_000)
    expect(first).to_be_visible()
    expect(second).to_be_hidden()
    tab.reload()
    tab.clock.fast_forward(20_000)
    expect(second).to_be_visible()
    expect(first).to_be_hidden()


def test_the_highlights_wait_to_be_played_under_reduced_motion(tab, site):
    tab.emulate_media(reduced_motion="reduce")
    tab.goto(site.url)
    tab.get_by_role("button", name="Play", exact=True).click()
    expect(tab.locator(".featured .moment").nth(1)).to_be_visible()
