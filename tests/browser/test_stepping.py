import pytest
from playwright.sync_api import expect

ON_STAGE = "#scene [data-from]:not([hidden])"


@pytest.fixture
def replay(tab, site, stock):
    tab.goto(site.url + stock.replays["mole"])
    expect(tab.get_by_role("button", name="Watch")).to_be_visible()
    return tab


def told(tab):
    return tab.locator("#log > li:visible")


def test_buttons_and_arrow_keys_step_one_moment_at_a_time(replay):
    whole = told(replay).count()
    replay.get_by_role("button", name="Next").click()
    first = told(replay).count()
    assert first < whole
    expect(replay.locator(".reveal")).to_be_hidden()

    replay.keyboard.press("ArrowRight")
    replay.keyboard.press("ArrowRight")
    expect(told(replay)).to_have_count(first + 2)
    sentence = told(replay).last.locator(".action").text_content().removesuffix(" #")
    expect(replay.locator(".controls [role=status]")).to_contain_text(sentence)

    replay.keyboard.press("ArrowLeft")
    replay.get_by_role("button", name="Back").click()
    expect(told(replay)).to_have_count(first)

    replay.get_by_role("button", name="Show all").click()
    expect(told(replay)).to_have_count(whole)
    expect(replay.locator(".reveal")).to_be_visible()


def test_watching_runs_until_it_is_paused_and_stops_at_the_end(replay):
    whole = told(replay).count()
    replay.clock.install(time=0)
    replay.clock.pause_at(3600)
    replay.get_by_role("button", name="Watch").click()
    first = told(replay).count()
    replay.clock.run_for(8000)
    replay.get_by_role("button", name="Pause").click()
    paused = told(replay).count()
    assert first < paused < whole

    replay.clock.run_for(60_000)
    assert told(replay).count() == paused

    replay.get_by_role("button", name="Watch").click()
    replay.clock.run_for(8000 * whole)
    assert told(replay).count() == whole
    expect(replay.get_by_role("button", name="Watch")).to_be_visible()
    expect(replay.locator(".reveal")).to_be_visible()


def test_a_link_to_a_move_opens_on_it_with_the_table_as_it_was_in_any_view(replay):
    vote = replay.locator(".move", has_text="votes for").first
    anchor = vote.get_attribute("id")
    expect(replay.locator(f"{ON_STAGE}.arrow")).to_have_count(0)
    vote.get_by_label("Link to this move").click()
    address = replay.url

    replay.goto("about:blank")
    replay.goto(address)
    expect(replay.locator(f"#{anchor}.current")).to_be_in_viewport()
    expect(replay.locator(f"{ON_STAGE}.arrow")).to_have_count(1)

    replay.get_by_role("link", name="All-knowing").click()
    expect(replay.locator(".tabs [aria-current]")).to_have_text("All-knowing")
    expect(replay.locator(f"#{anchor}.current")).to_be_in_viewport()


def test_a_change_of_view_keeps_the_place_on_a_step_that_is_no_move_and_keeps_stepping(replay):
    while not replay.locator(".news.current[id*=ejected]").count():
        replay.keyboard.press("ArrowRight")
    place = replay.locator(".current").get_attribute("id")
    replay.get_by_role("link", name="All-knowing").click()
    expect(replay.locator(".tabs [aria-current]")).to_have_text("All-knowing")
    expect(replay.locator("#match.stepping")).to_be_visible()
    expect(told(replay).last).to_have_id(place)


def test_a_link_to_a_secret_move_opens_at_the_nearest_step_that_the_reader_may_see(replay):
    public = replay.url
    replay.goto(f"{public}?view=all")
    secret = replay.locator(".move:has(.chip.secret:not(.bluff))").last.get_attribute("id")
    replay.goto(f"{public}#{secret}")
    expect(replay.locator(f"#{secret}")).to_have_count(0)
    expect(replay.locator(f".current[id^=step-{secret.split('-')[1]}-]")).to_be_in_viewport()


def test_share_copies_a_link_to_the_move_in_view(replay):
    replay.context.grant_permissions(["clipboard-read", "clipboard-write"])
    replay.keyboard.press("ArrowRight")
    place, base = replay.locator(".current").get_attribute("id"), replay.url.split("#")[0]
    replay.get_by_role("button", name="Share").click()
    expect(replay.get_by_role("button", name="Link copied")).to_be_visible()
    assert replay.evaluate("navigator.clipboard.readText()") == f"{base}?move={place}#{place}"


def test_on_a_phone_the_table_and_the_controls_stay_in_sight_to_the_last_step(replay):
    replay.set_viewport_size({"width": 360, "height": 740})
    for _ in range(told(replay).count()):
        replay.keyboard.press("ArrowRight")

    for part in ("#scene", ".controls", ".current"):
        expect(replay.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_replay_is_whole_without_javascript(replay, browser):
    moments = told(replay).all_inner_texts()
    with browser.new_context(java_script_enabled=False) as plain:
        tab = plain.new_page()
        tab.goto(replay.url)
        assert told(tab).all_inner_texts() == moments
        expect(tab.locator("#log svg[role=img]").first).to_be_visible()
        expect(tab.get_by_role("button", name="Watch")).to_be_hidden()
        expect(tab.locator("#result .verdict")).to_be_visible()
