import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.steps import resume_session, sign_up, wait_for_the_end


def test_a_live_page_polls_when_its_stream_fails(tab, site):
    sign_up(tab, site, "Polly", "polly@example.com")
    tab.route("**/stream/*", lambda route: route.abort())

    with tab.expect_request("**/live/*"):
        tab.get_by_role("button", name="Play Mole").click()

    wait_for_the_end(tab)
    watched = tab.locator("#log .action").all_text_contents()
    tab.keyboard.press("ArrowLeft")
    expect(tab.locator("#log > li:visible")).to_have_count(len(watched) - 1)
    tab.reload()
    assert tab.locator("#log .action").all_text_contents() == watched


def test_eight_windows_all_load_and_follow_their_match_to_the_end(tab, site, stock):
    windows = [tab, *(tab.context.new_page() for _ in range(7))]
    for window in windows:
        with window.expect_request("**/stream/*"):
            window.goto(f"{site.url}/matches/{stock.paused}/")
    assert {window.evaluate("document.visibilityState") for window in windows} == {"visible"}

    with closing(sqlite3.connect(stock.data_dir / "sideline.sqlite3")) as database, database:
        database.execute("UPDATE matches_match SET lease_token = NULL WHERE id = ?", [stock.paused])

    for window in windows:
        wait_for_the_end(window)


def test_on_a_phone_the_live_table_stays_in_sight_of_the_latest_move(tab, site, stock):
    tab.set_viewport_size({"width": 360, "height": 600})
    tab.goto(site.url + stock.live["mole"])

    tab.evaluate("document.querySelector('#poll').scrollIntoView({block: 'center'})")

    expect(tab.get_by_role("heading", level=1)).not_to_be_in_viewport()
    expect(tab.locator("#scene")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("which", [0, 1], ids=["live", "replay"])
def test_a_message_that_staff_hide_leaves_an_open_page(tab, browser, site, stock, which):
    address = f"{site.url}/matches/{stock.reported[which]}/"
    tab.clock.install()
    tab.goto(address)
    withheld = tab.locator("#log .say", has_text="[message withheld]")
    expect(withheld).to_have_count(0)

    with closing(browser.new_page()) as staff:
        resume_session(staff, site, stock.sessions["staff"])
        staff.goto(f"{address}report/")
        staff.get_by_label("What should staff look at?").select_option(index=1)
        staff.get_by_role("button", name="Send the report").click()
        staff.goto(f"{site.url}/admin/moderation/flag/")
        staff.locator(".action-select").first.check()
        staff.locator("select[name=action]").select_option("hide")
        staff.locator("button[name=index]").click()
        expect(staff.locator(".messagelist")).to_contain_text("Staff hid it")
    tab.clock.fast_forward(20_000)

    expect(withheld).to_have_count(1)
