import pytest
from playwright.sync_api import expect

PHONE = {"width": 360, "height": 640}
LOADED = """performance.getEntries().filter(each => "transferSize" in each)
    .map(each => [each.name, each.transferSize])"""


@pytest.fixture
def replay(tab, site, stock):
    tab.set_viewport_size(PHONE)
    tab.goto(site.url + stock.replays["mole"])
    return tab


def told(tab):
    return tab.locator("#log > li:not([hidden])")


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def switch(tab):
    control = tab.get_by_role("switch", name="Show secrets")
    was_on = control.is_checked()
    control.click()
    expect(control).to_be_checked(checked=not was_on)


def step_to(tab, line):
    index = line.evaluate("line => [...line.parentElement.children].indexOf(line)")
    tab.get_by_role("slider").fill(str(index))
    return line.get_attribute("id")


def stop_the_clock(tab):
    tab.clock.install(time=0)
    tab.clock.pause_at(3600)


def shared_link(tab):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.locator("#share").click()
    expect(tab.locator("#share")).to_have_text("Copied")
    return tab.evaluate("navigator.clipboard.readText()")


def test_buttons_and_arrow_keys_step_one_line_at_a_time(replay):
    whole = told(replay).count()
    press(replay, "Step on")
    first, button = told(replay).count(), replay.locator("[data-go=next]").bounding_box()
    assert first < whole
    expect(replay.locator("#result")).to_be_hidden()

    for _ in range(4):
        replay.keyboard.press("ArrowRight")
    expect(told(replay)).to_have_count(first + 4)
    sentence = told(replay).last.locator(".action").text_content()
    expect(replay.locator(".controls [role=status]")).to_contain_text(sentence)
    assert replay.locator("[data-go=next]").bounding_box() == pytest.approx(button, abs=1)

    replay.keyboard.press("ArrowLeft")
    press(replay, "Step back")
    expect(told(replay)).to_have_count(first + 2)

    press(replay, "Show the rest")
    expect(told(replay)).to_have_count(whole)
    expect(replay.locator("#result")).to_be_visible()


def test_playing_runs_until_it_is_paused_and_ends_on_the_result(replay):
    whole = told(replay).count()
    stop_the_clock(replay)
    press(replay, "Play")
    first = told(replay).count()
    replay.clock.run_for(8000)
    press(replay, "Pause")
    paused = told(replay).count()
    assert first < paused < whole

    replay.clock.run_for(60_000)
    assert told(replay).count() == paused

    press(replay, "Play")
    replay.clock.run_for(8000 * whole)
    assert told(replay).count() == whole
    expect(replay.locator("#result h2")).to_be_in_viewport()


def test_highlights_show_the_secrets_and_reach_the_result_in_twenty_seconds(replay):
    chosen = replay.locator("[data-go=highlights]").get_attribute("data-lines").split()
    expect(replay.locator(".key-moments i")).to_have_count(len(chosen))
    switch(replay)
    stop_the_clock(replay)
    press(replay, "Highlights")
    expect(replay.locator(".current")).to_have_id(chosen[0])
    expect(replay.get_by_role("switch")).to_be_checked()

    shown = []
    for _ in range(9):
        replay.clock.run_for(2000)
        shown.append(replay.locator(".current").get_attribute("id"))
    assert list(dict.fromkeys(shown)) == chosen
    replay.clock.run_for(2000)
    expect(replay.locator("#result h2")).to_be_in_viewport()


def test_the_stage_stays_in_view_and_keeps_up_with_a_reader_who_scrolls(replay):
    scrubber = replay.get_by_role("slider")
    start = int(scrubber.input_value())
    replay.mouse.wheel(0, 1200)
    expect(scrubber).not_to_have_value(str(start))
    for part in ("#scene", ".controls"):
        expect(replay.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(replay.locator(".current")).to_be_in_viewport()


def test_the_switch_keeps_the_step_without_loading_the_page_again(replay):
    place = step_to(replay, replay.locator("[id*=ejected]").first)
    replay.evaluate("window.isTheSamePage = true")
    for has_secrets in (False, True):
        switch(replay)
        assert bool(replay.locator("#log .secret").count()) == has_secrets
        expect(told(replay).last).to_have_id(place)
        expect(told(replay).last).to_be_in_viewport()
    assert replay.evaluate("window.isTheSamePage")


def test_a_link_to_a_secret_move_opens_at_the_nearest_step_that_its_view_has(replay):
    secret = replay.locator(".move.secret").last.get_attribute("id")
    replay.goto(f"{replay.url}?view=public&move={secret}")
    expect(replay.locator(f"#{secret}")).to_have_count(0)
    expect(replay.locator(f".current[id^=step-{secret.split('-')[1]}-]")).to_be_in_viewport()


@pytest.mark.parametrize("where", ["last step", "secret line", "all shown", "secrets off"])
def test_a_shared_link_opens_on_the_same_step_and_switch_ready_to_step_on(replay, where):
    lines = {"last step": "#log > li", "secret line": ".move.secret"}.get(where, ".move:has(.say)")
    if where == "secrets off":
        switch(replay)
    place = step_to(replay, replay.locator(lines).last)
    if where == "all shown":
        replay.get_by_role("button", name="Show the rest").press("Enter")
    link = shared_link(replay)

    replay.goto("about:blank")
    replay.goto(link)
    expect(told(replay).last).to_have_id(place)
    expect(replay.get_by_role("switch")).to_be_checked(checked=where != "secrets off")
    expect(replay.locator(".current")).to_be_in_viewport()
    for part in ("#scene", ".controls"):
        expect(replay.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_link_leaves_its_card_to_the_best_lie_unless_it_is_to_another_bluff(tab, site, stock):
    address = site.url + stock.longest
    tab.goto(address)
    assert shared_link(tab) == address
    honest = step_to(tab, tab.locator(".move:not(:has(.bluff))").last)
    assert shared_link(tab) == f"{address}#{honest}"
    bluff = step_to(tab, tab.locator(".move:has(.bluff)").last)
    assert shared_link(tab) == f"{address}?move={bluff}#{bluff}"


def test_a_second_tap_on_share_says_copied_for_as_long_as_the_first(replay):
    stop_the_clock(replay)
    for _ in range(2):
        shared_link(replay)
        replay.clock.run_for(1500)
    expect(replay.locator("#share")).to_have_text("Copied", timeout=1000)
    replay.clock.run_for(1000)
    expect(replay.locator("#share")).to_have_text("Share")


def test_a_replay_is_whole_without_javascript_and_its_switch_works(replay, browser):
    sentences = replay.locator("#log .action").all_text_contents()
    with browser.new_context(java_script_enabled=False) as plain:
        tab = plain.new_page()
        tab.goto(replay.url)
        shown = tab.locator("#log .action").all()
        assert [each.inner_text() for each in shown] == sentences
        assert min(each.bounding_box()["width"] for each in shown) > 50
        expect(tab.get_by_role("slider")).to_be_hidden()
        expect(tab.locator("#result .verdict")).to_be_visible()
        switch(tab)
        expect(tab.locator("#log .secret")).to_have_count(0)


def test_the_longest_replay_is_light_and_comes_from_the_site_alone(tab, site, stock):
    tab.goto(site.url + stock.longest)
    loaded = dict(tab.evaluate(LOADED))
    weight = sum(size for address, size in loaded.items() if not address.endswith(".woff2"))
    print(f"{told(tab).count()} lines weigh {weight / 1000:.0f} KB.")
    assert told(tab).count() > 150
    assert all(loaded.values())
    assert weight < 150_000
    assert [address for address in loaded if not address.startswith(site.url)] == []
