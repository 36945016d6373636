"""A person plays on a phone, against a model whose private words are marked."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import resume_session, wait_for_the_end
from tests.browser.test_every_page import EVERY_RULE, VIOLATIONS
from tests.processes import Site, manage
from tests.support.stand_in import StandIn, completion

PLAYBOOK, THOUGHT, NOTE = "playbook-walnut", "thought-radish", "note-quince"
PHONE, KEYBOARD_UP = {"width": 360, "height": 640}, {"width": 360, "height": 360}
WORDS = "It’s the hats I need 🎩\nTruly."
SEAT_PEOPLE = f"""
import json
from competitions.tournaments.chairs import open_table, sit_down
from matches.seating import Person
from playbooks.versions import save_texts
from referee.catalog import load_game
from tests.making import client_of, make_agent, seed_where
from tests.support.in_person import sit

seats = {{}}
for name, game, holds in (
    ("Quill", "deal", lambda setup: setup["first"] == 1),
    ("Rook", "mole", lambda setup: setup["roles"][0] == "crew"),
    ("Wren", "deal", lambda setup: setup["first"] == 1),
    ("Teal", "case", lambda setup: setup["title"] == "The job offer"),
):
    agent = make_agent(name, name + "@example.com")
    save_texts(agent, {{"deal": "Remember the {PLAYBOOK}."}})
    match = sit(agent.owner, game, seed_where(game, holds), agent=agent if game == "deal" else None)
    seats[name] = client_of(agent.owner).cookies["sessionid"].value, match.get_absolute_url()
host, guest = (make_agent(name, name + "@example.com").owner for name in ("Lark", "Swift"))
table = sit_down(open_table(Person(host, "Ann"), load_game("deal")), Person(guest, "Bo"))
for name, coach in (("Lark", host), ("Swift", guest)):
    seats[name] = client_of(coach).cookies["sessionid"].value, table.get_absolute_url()
print(json.dumps(seats))
"""
OVERHEAR_THE_STREAM = """window.EventSource = class extends EventSource {
    constructor(url) {
        super(url);
        this.addEventListener("message", (message) => overheard(message.data));
    }
}"""


def with_markers(request):
    """Never ends a Deal, and picks the last target, so that the person in seat 0 stays in."""
    fields = request.schema["properties"]
    reply = request.fitting_value() | {"think": THOUGHT, "note": NOTE, "say": "You first."}
    if "action" in fields:  # A review has none.
        reply["action"] = fields["action"]["enum"][0]
    if "target" in fields:
        reply["target"] = fields["target"]["enum"][-1]
    return completion(request, json.dumps(reply))


@pytest.fixture(scope="module")
def model():
    with StandIn() as model:
        model.respond = with_markers
        yield model


@pytest.fixture(scope="module")
def seated(browser, model, tmp_path_factory):
    """The site, and for each agent its coach's session and the match that waits for them."""
    data_dir = tmp_path_factory.mktemp("seats")
    settings = {"GEMINI_API_KEY": "k", "GOOGLE_GEMINI_BASE_URL": model.url}
    with Site(data_dir, **settings) as site:
        made = manage(data_dir, "shell", "--no-imports", "-c", SEAT_PEOPLE, **settings)
        assert made.returncode == 0, made.stderr
        yield site, json.loads(made.stdout.splitlines()[-1])


class Seat:
    """A person's tab, with all that it is sent while the match runs."""

    def __init__(self, tab, seated, agent):
        site, seats = seated
        session, address = seats[agent]
        self.tab, self.streamed, self.fetched = tab, [], []
        self.form, self.box = tab.locator("#move"), tab.get_by_label("Your message")
        resume_session(tab, site, session)
        tab.set_viewport_size(PHONE)
        # Or axe would judge colours that are halfway through a change.
        tab.emulate_media(reduced_motion="reduce")
        tab.expose_function("overheard", lambda message: self.streamed.append(message))
        tab.add_init_script(OVERHEAR_THE_STREAM)
        tab.route(re.compile(r"/matches/\d+/(move/|live/.*)?$"), self._overhear)
        tab.goto(site.url + address)

    def _overhear(self, route):
        response = route.fetch(max_redirects=0)
        if 'id="result"' not in response.text():
            self.fetched.append(response.text())
        route.fulfill(response=response)

    def is_due(self):
        self.tab.locator("#move:not([data-sent]) [data-step], #result").wait_for()
        return self.form.is_visible()

    def press(self, name):
        step = self.form.locator("[data-step]").get_attribute("data-step")
        self.form.get_by_role("button", name=name).click()
        expect(self.form.locator(f"[data-step='{step}']")).to_have_count(0)

    def expect_all_in_sight(self):
        """The stage, the last message and the form are whole, and none covers another."""
        self.tab.wait_for_function("""() => {
            const boxes = ["#scene", "#log li:not([hidden]) .say", "#move"]
                .map((part) => [...document.querySelectorAll(part)].at(-1).getBoundingClientRect());
            const edges = [0, ...boxes.flatMap((box) => [box.top, box.bottom]), innerHeight];
            return edges.every((edge, index) => !index || edge >= edges[index - 1] - 1);
        }""")

    def violations(self):
        self.tab.evaluate(Axe().axe_script)
        self.tab.emulate_media(reduced_motion="reduce")
        found = self.tab.evaluate(VIOLATIONS, EVERY_RULE)
        self.tab.emulate_media(reduced_motion="no-preference")
        return found

    def leaked(self, markers):
        """The markers that came while the match ran. The replay shows that each one was there."""
        wait_for_the_end(self.tab)
        assert any("You first." in message for message in self.streamed)
        assert any('id="move"' in page for page in self.fetched)
        replay = self.tab.content()
        assert [marker for marker in markers if marker not in replay] == []
        sent = "\n".join(self.streamed + self.fetched)
        return [marker for marker in (*markers, PLAYBOOK) if marker in sent]

    def secrets_of_others(self):
        wait_for_the_end(self.tab)
        secrets = self.tab.locator("#log .secret .action").all_text_contents()
        return [secret for secret in secrets if not re.match("Ann is|Points for Ann", secret)]


def test_a_person_finishes_a_deal_against_their_agent_and_learns_no_secret(tab, seated, model):
    seat = Seat(tab, seated, "Quill")
    items = seat.form.get_by_role("checkbox")
    items.first.check()
    items.last.press("Enter")
    seat.box.fill(WORDS)

    tab.reload()

    expect(seat.box).to_have_value(WORDS)
    expect(seat.form.get_by_role("checkbox", checked=True)).to_have_count(2)
    total = sum(int(item.get_attribute("data-worth")) for item in (items.first, items.last))
    expect(seat.form.get_by_role("button", name=f"Propose {total} point")).to_be_visible()
    seat.expect_all_in_sight()
    assert seat.violations() == []
    seat.box.focus()
    tab.set_viewport_size(KEYBOARD_UP)
    seat.expect_all_in_sight()
    seat.press("Propose")
    tab.set_viewport_size(PHONE)
    expect(tab.locator("#log .own .say")).to_have_text(WORDS)
    assert seat.is_due()
    expect(seat.box).to_have_value("")
    seat.press("Accept")

    (values,) = seat.secrets_of_others()
    assert seat.leaked([values, THOUGHT, NOTE]) == []
    assert any(PLAYBOOK in request.system + request.user for request in model.requests)


def test_a_person_finishes_a_mole_against_the_house_and_learns_no_secret(tab, seated):
    seat = Seat(tab, seated, "Rook")
    faces, votes = seat.form.get_by_role("radio"), 0
    while seat.is_due():
        assert not tab.locator("#log > [hidden]").count()
        expect(seat.form.get_by_text("You are crew.")).to_be_in_viewport()
        if not faces.count():
            seat.box.fill("I am crew.")
            seat.press("Send")
            continue
        faces.last.check()
        if not votes:
            tab.reload()
            expect(faces.last).to_be_checked()
            seat.expect_all_in_sight()
            assert seat.violations() == []
        seat.press(re.compile(r"Vote out \w"))
        votes += 1

    secrets = seat.secrets_of_others()
    assert votes and any(secret.endswith("is the Mole.") for secret in secrets)
    assert seat.leaked([*secrets, THOUGHT, NOTE]) == []


def test_words_outlast_a_refusal_a_lost_connection_and_a_move_from_another_tab(tab, seated):
    seat = Seat(tab, seated, "Wren")
    propose, problem = seat.form.get_by_role("button", name="Propose"), tab.locator("#move-problem")
    words = "Write to ann@example.com"
    seat.box.fill(words)

    propose.click()
    expect(problem).to_contain_text("personal data")
    expect(seat.box).to_have_attribute("aria-invalid", "true")
    tab.route("**/move/", lambda route: route.abort())
    propose.click()
    expect(problem).to_contain_text("No connection")
    fields = {"action": "propose", "step": seat.form.locator("[name=step]").input_value()}
    fields["csrfmiddlewaretoken"] = seat.form.locator("[name^=csrf]").input_value()
    tab.request.post(f"{tab.url}move/", form=fields)

    expect(seat.form).to_contain_text("Move 4 of 8")
    expect(seat.box).to_have_value(words)
    expect(seat.box).to_be_focused()

    tab.request.post(f"{tab.url}move/", form=fields | {"action": "walk", "step": "4"})
    wait_for_the_end(tab)
    expect(tab.get_by_text(f"The match ended before you sent “{words}”")).to_be_visible()


def test_a_half_made_offer_outlasts_a_reload_and_a_speech_and_is_totalled(tab, seated):
    seat = Seat(tab, seated, "Teal")
    salary, home = (seat.form.get_by_label(name) for name in ("Salary", "Days at home"))
    expect(tab.get_by_text("Your secret brief")).to_be_in_viewport()
    expect(seat.form.get_by_text("Your turn")).to_be_in_viewport()
    tab.locator(".papers summary").last.evaluate("it => it.focus({preventScroll: true})")
    tab.keyboard.press("Tab")
    expect(salary).to_be_in_viewport(ratio=1)
    salary.select_option("$68,000 (0)")
    tab.reload()
    seat.box.fill("What matters most to you?")
    seat.press("Speak")
    assert seat.is_due()

    expect(tab.locator("#log .say").last).to_be_in_viewport()
    expect(tab.locator(".papers [open]")).to_have_count(0)
    expect(seat.form).to_contain_text("3,200 points above your walk-away")
    for issue in (home, seat.form.get_by_label("Training budget")):
        issue.select_option(index=0)
    expect(seat.form).to_contain_text("1,200 points below your walk-away")
    assert seat.violations() == []
    seat.box.focus()
    tab.set_viewport_size(KEYBOARD_UP)
    seat.box.press_sequentially("A message that is long enough to need a second line.")
    expect(seat.box).to_be_in_viewport()
    seat.press("Propose 2,400 points")
    expect(tab.locator("#log .own .gist").last).to_contain_text("Salary: $68,000")


def test_a_friend_is_taken_to_their_seat_once_when_the_host_starts(tab, seated, browser):
    seat = Seat(tab, seated, "Swift")
    with browser.new_context() as context:
        host = Seat(context.new_page(), seated, "Lark")
        host.tab.get_by_role("button", name="Start the match").click()
        expect(host.form).to_be_visible()

    expect(seat.form).to_be_visible()
    tab.go_back()
    for _ in range(2):
        tab.wait_for_event("response", lambda response: response.request.resource_type == "fetch")
    expect(tab.get_by_role("link", name="Go to your seat")).to_be_visible()
