from playwright.sync_api import expect

from tests.browser.steps import sign_up, wait_for_the_end


def test_a_live_page_polls_when_its_stream_fails(tab, site):
    sign_up(tab, site, "Polly", "polly@example.com")
    tab.route("**/stream/*", lambda route: route.abort())

    with tab.expect_request("**/live/*"):
        tab.get_by_role("button", name="Play Mole").click()

    wait_for_the_end(tab)
    watched = tab.locator("#log .deed").all_text_contents()
    tab.keyboard.press("ArrowLeft")
    expect(tab.locator("#log > li:visible")).to_have_count(len(watched) - 1)
    tab.reload()
    assert tab.locator("#log .deed").all_text_contents() == watched


def test_on_a_phone_the_live_table_stays_in_sight_of_the_latest_move(tab, site, stock):
    tab.set_viewport_size({"width": 360, "height": 600})
    tab.goto(site.url + stock.live["mole"])

    tab.evaluate("document.querySelector('#poll').scrollIntoView({block: 'center'})")

    expect(tab.get_by_role("heading", level=1)).not_to_be_in_viewport()
    expect(tab.locator("#scene")).to_be_in_viewport(ratio=0.99)
