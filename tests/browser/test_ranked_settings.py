from playwright.sync_api import expect

from tests.browser.steps import sign_up


def test_autoplay_takes_the_browsers_time_zone_and_a_chosen_one_stays(browser, site):
    with browser.new_context(timezone_id="Asia/Tokyo") as context:
        tab = context.new_page()
        sign_up(tab, site, "Nightjar", "nightjar@example.com")
        settings, zone = f"{site.url}/agents/nightjar/ranked/", tab.get_by_label("My time zone")

        tab.goto(settings)
        tab.get_by_label("Autoplay: play ranked").check()
        tab.get_by_role("button", name="Save").click()
        expect(tab.get_by_text("Autoplay is on")).to_be_visible()
        tab.goto(settings)
        expect(zone.locator("[selected]")).to_have_text("Asia/Tokyo")

        zone.select_option("UTC")
        tab.get_by_role("button", name="Save").click()
        expect(tab.get_by_text("Saved.")).to_be_visible()
        tab.goto(settings)
        expect(zone).to_have_value("UTC")
