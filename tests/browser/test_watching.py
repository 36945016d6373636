import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.steps import resume_session, sign_up, wait_for_the_end

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1280, "height": 800}
# Notes each line that is at some moment on the screen from top to bottom, with nothing over it.
NOTE_WHAT_IS_SEEN = """() => {
    window.seen = [];
    new MutationObserver(() => document.querySelectorAll("#log > li").forEach(line => {
        const {left, top, bottom} = line.getBoundingClientRect();
        const isClear = y => line.contains(document.elementFromPoint(left + 50, y));
        if (isClear(top + 2) && isClear(bottom - 2)) seen.push(line.id);
    })).observe(document.querySelector("#log"), {childList: true, subtree: true, attributes: true});
}"""


def test_a_live_page_polls_when_its_stream_fails(tab, site):
    sign_up(tab, site, "Polly", "polly@example.com")
    tab.route("**/stream/*", lambda route: route.abort())

    with tab.expect_request("**/live/*"):
        tab.get_by_role("button", name="Play Mole").click()

    wait_for_the_end(tab)
    watched = tab.locator("#log .action").all_text_contents()
    tab.keyboard.press("ArrowLeft")
    expect(tab.locator("#log > li:not([hidden])")).to_have_count(len(watched) - 1)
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


def move_to(stock, match_id, step):
    with closing(sqlite3.connect(stock.data_dir / "sideline.sqlite3", 60)) as database, database:
        database.execute("UPDATE matches_match SET step = ? WHERE id = ?", [step, match_id])


def watch_from(tab, site, stock, game, step):
    move_to(stock, stock.talking[game], step)
    tab.goto(f"{site.url}/matches/{stock.talking[game]}/")
    tab.evaluate(NOTE_WHAT_IS_SEEN)


@pytest.mark.parametrize(
    ("game", "steps", "size"),
    [("mole", range(3, 8), PHONE), ("mole", range(3, 8), LAPTOP), ("mafia", [2], PHONE)],
    ids=["phone", "laptop", "all speak at once"],
)
def test_each_live_message_comes_onto_the_screen_whole(tab, site, stock, game, steps, size):
    tab.set_viewport_size(size)
    watch_from(tab, site, stock, game, steps[0])
    for step in steps:
        move_to(stock, stock.talking[game], step + 1)
        expect(tab.locator(f"#log > [id^=move-{step}-]").last).to_be_visible()
    new = [line for step in steps for line in tab.locator(f"#log > [id^=move-{step}-]").all()]
    assert len(new) >= 5
    assert {line.get_attribute("id") for line in new} <= set(tab.evaluate("seen"))
    expect(tab.locator("#scene")).to_be_in_viewport(ratio=0.99)


def test_a_live_page_leaves_a_reader_who_scrolled_up_where_they_are(tab, site, stock):
    tab.set_viewport_size(PHONE)
    watch_from(tab, site, stock, "mole", 6)
    expect(tab.locator("#poll")).to_be_in_viewport()
    tab.evaluate("new Promise(done => { onscroll = done; scrollTo(0, 100); })")
    move_to(stock, stock.talking["mole"], 7)
    expect(tab.locator("[id^=move-6-]")).to_be_visible()
    assert tab.evaluate("scrollY") == 100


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
