import re
from threading import Event

from playwright.sync_api import expect

from bench.stand_in import StandIn, completion, fitting
from tests.browser.steps import sign_up, wait_for_the_end
from tests.processes import Site, Visitor

NEW_RULE = "Never accept a deal worth less than 7 to me."


def play_coach_and_play_again(tab, site):
    tab.goto(f"{site.url}/dashboard/")
    tab.get_by_role("button", name="Play a Deal").click()
    wait_for_the_end(tab)
    tab.get_by_role("link", name=re.compile("^Coach")).first.click()
    tab.get_by_label("Deal playbook").fill(NEW_RULE)
    tab.get_by_role("button", name="Save and play again").click()
    wait_for_the_end(tab)

    tab.goto(f"{site.url}/agents/quill/")
    versions = tab.locator("details", has_text="Deal playbook").locator(".version")
    expect(versions).to_have_count(2)
    for version in versions.all():
        assert sum(map(int, re.findall(r"(\d+) (?:won|lost|drawn)", version.inner_text()))) == 1


def test_the_whole_loop_on_the_practice_engine(tab, tmp_path):
    with Site(tmp_path, PRACTICE_PACE="0.15") as site:
        sign_up(tab, site)
        tab.get_by_role("button", name="Play Mole").click()
        wait_for_the_end(tab)
        tab.get_by_text("The reveal", exact=True).click()
        expect(tab.locator(".reveal .verdict")).to_contain_text("Mole")

        play_coach_and_play_again(tab, site)


def test_the_whole_loop_through_the_gemini_client(tab, tmp_path):
    watching, seen = Event(), Event()

    def in_step_with_the_test(request):
        move = request.fitting_value()
        if "action" not in move:
            return fitting(request)
        (seen if "speaks." in request.user else watching).wait(60)
        if move["action"] == "walk" and "move 1 of" in request.user:
            return completion(request, '{"action": "propose", "keep": [0, 0, 0]}')
        return fitting(request)

    with (
        StandIn() as model,
        Site(tmp_path, GEMINI_API_KEY="k", GOOGLE_GEMINI_BASE_URL=model.url) as site,
    ):
        model.respond = in_step_with_the_test
        sign_up(tab, site)
        tab.get_by_role("button", name="Play Mole").click()
        expect(tab.get_by_text("Night 1 falls.").first).to_be_visible()
        expect(tab.locator(".say")).to_have_count(0)
        tab.evaluate("window.neverReloaded = true")
        watching.set()
        expect(tab.locator(".say")).to_have_count(1)
        seen.set()
        wait_for_the_end(tab)
        assert tab.evaluate("window.neverReloaded")
        expect(tab.get_by_text("gemini-3.5-flash-lite").first).to_be_visible()

        play_coach_and_play_again(tab, site)

        assert any(NEW_RULE in request.system for request in model.requests)
        for path in ("/", "/agents/quill/", "/matches/", "/matches/3/", "/matches/3.json"):
            public = Visitor(site.url).get(path).text
            assert "Quill" in public
            assert NEW_RULE not in public


def test_a_reloaded_tab_keeps_what_was_typed(tab, tmp_path):
    with Site(tmp_path) as site:
        sign_up(tab, site)
        tab.get_by_role("link", name="Edit Deal playbook").click()
        tab.get_by_label("Deal playbook").fill(NEW_RULE)
        expect(tab.locator(".followed q")).to_have_text([NEW_RULE])

        tab.reload()

        expect(tab.get_by_label("Deal playbook")).to_have_value(NEW_RULE)
        expect(tab.get_by_text(f"{len(NEW_RULE)} of 4,000")).to_be_visible()
