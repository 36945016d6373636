import re
from threading import Event

from playwright.sync_api import expect

from tests.browser.steps import sign_up, wait_for_the_end
from tests.processes import Site, Visitor
from tests.support.stand_in import StandIn, completion, fitting

NEW_RULE = "Never accept a deal worth less than 7 to me."


def play_coach_and_play_again(tab, site):
    tab.goto(f"{site.url}/dashboard/")
    tab.get_by_role("button", name="Play a Deal").click()
    wait_for_the_end(tab)
    tab.get_by_role("link", name=re.compile("^Coach")).first.click()
    expect(tab.get_by_role("button", name="Save and play again")).to_be_in_viewport()
    tab.get_by_label("Deal playbook").fill(NEW_RULE)
    tab.get_by_role("button", name="Save and play again").click()
    wait_for_the_end(tab)


def check_each_version_has_one_result(tab, site, slug):
    tab.goto(f"{site.url}/agents/{slug}/")
    versions = tab.locator("#versions-deal .version")
    expect(versions).to_have_count(2)
    for version in versions.all():
        assert sum(map(int, re.findall(r"(\d+) (?:won|lost|drawn)", version.inner_text()))) == 1


def tab_to(tab, target):
    """Presses Tab until the target has the focus, and checks that the focus can be seen."""
    expect(target).to_be_visible()
    target = target.element_handle()
    for _ in range(150):
        tab.keyboard.press("Tab")
        if target.evaluate("it => it === document.activeElement"):
            assert target.evaluate("it => getComputedStyle(it).outlineStyle") != "none"
            return
    raise AssertionError(f"Tab never reaches {target}")


def test_the_whole_loop_works_by_keyboard_alone(tab, site):
    def press(target):
        tab_to(tab, target)
        tab.keyboard.press("Enter")

    def type_in(target, text):
        tab_to(tab, target)
        tab.keyboard.press("Control+A")
        tab.keyboard.type(text)

    tab.goto(f"{site.url}/sign-in/")
    type_in(tab.get_by_label("Email address"), "keys@example.com\n")
    expect(tab.get_by_text("printed in the terminal")).to_be_visible()
    tab.goto(site.sign_in_link())
    type_in(tab.get_by_label("Name", exact=True), "Keys\n")
    press(tab.get_by_role("button", name="Play a Deal"))
    expect(tab.locator("#result .verdict")).to_be_visible()
    press(tab.get_by_role("link", name="Coach your agent"))
    type_in(tab.get_by_label("Deal playbook"), NEW_RULE)
    press(tab.get_by_role("button", name="Save and play again"))
    wait_for_the_end(tab)

    check_each_version_has_one_result(tab, site, "keys")


def test_the_whole_loop_through_the_gemini_client(tab, tmp_path):
    watching, seen = Event(), Event()

    def in_step_with_the_test(request):
        move = request.fitting_value()
        if "action" not in move:
            return fitting(request)
        (seen if '": "Stand-in words' in request.user else watching).wait(60)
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
        check_each_version_has_one_result(tab, site, "quill")

        assert any(NEW_RULE in request.user for request in model.requests)
        for path in ("/", "/agents/quill/", "/matches/", "/matches/3/", "/matches/3.json"):
            public = Visitor(site.url).get(path).text
            assert "Quill" in public
            assert NEW_RULE not in public


def test_the_review_fills_itself_in_and_its_line_goes_into_the_editor(tab, site):
    sign_up(tab, site, "Reader", "reader@example.com")
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.get_by_role("button", name="Play a Deal").click()
    wait_for_the_end(tab)
    tab.goto(f"{site.url}/agents/reader/coach/deal/")
    tab.get_by_label("Deal playbook").fill("Open by asking for 2 points.")
    tab.get_by_role("button", name="Save", exact=True).click()
    tab.goto(f"{site.url}/dashboard/")
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.get_by_role("button", name="Play a Deal").click()
    expect(tab.locator("#review ins")).to_be_visible(timeout=90_000)
    assert any("/parts/review/" in address for address in asked)
    line = tab.locator("#review ins").inner_text()
    tab.get_by_role("link", name="Put it in the editor").click()
    assert line in tab.get_by_label("Deal playbook").input_value()
    expect(tab.locator("[data-suggestion] ins")).to_be_in_viewport()
