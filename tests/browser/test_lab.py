from playwright.sync_api import expect

from tests.browser.steps import sign_up, wait_for_the_end
from tests.coaching.lab.working import GREEDY_LINE, greed_wins
from tests.processes import Site
from tests.support.stand_in import StandIn


def test_a_coach_loses_changes_a_line_and_learns_that_it_helped(tab, tmp_path):
    with (
        StandIn() as model,
        Site(tmp_path, GEMINI_API_KEY="k", GOOGLE_GEMINI_BASE_URL=model.url) as site,
    ):
        model.respond = greed_wins
        sign_up(tab, site)
        tab.get_by_role("button", name="Play a Deal").click()
        wait_for_the_end(tab)
        expect(tab.locator("#result h2")).to_contain_text("Quill lost")

        tab.get_by_role("link", name="See the turning point").click()
        expect(tab.locator(".moment.current")).to_contain_text("Turning point")
        tab.get_by_role("link", name="Coach your agent").click()
        playbook = tab.get_by_label("Deal playbook")
        playbook.fill(playbook.input_value().replace("Open by asking for 9 points.", GREEDY_LINE))
        tab.get_by_role("button", name="Test this change").click()
        expect(tab.get_by_text("A different move").first).to_be_visible()
        tab.get_by_role("button", name="Play the same matches again").click()
        expect(tab.locator(".sides .chip")).to_have_text(["Lost", "Won"])
        tab.get_by_role("button", name="Keep going until it is sure").click()
        expect(tab.get_by_role("heading", name="Your draft is better")).to_be_visible()
        verdict = tab.url

        tab.get_by_role("link", name="Back to the editor").click()
        tab.get_by_role("button", name="Save", exact=True).click()
        expect(tab.get_by_text("Saved: Deal playbook version 2.")).to_be_visible()
        tab.goto(verdict)
        expect(tab.get_by_text("Version 2 is the one that plays now")).to_be_visible()
