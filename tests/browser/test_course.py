"""A week of a negotiation course: from a pasted case to the debrief and the gradebook."""

import csv
import re
from io import StringIO
from itertools import product
from statistics import fmean, linear_regression
from typing import NamedTuple

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import follow, press, sign_in, type_code_and_name, wait_for_the_end
from tests.browser.test_every_page import PHONE, faults_of

CELLS = """\
The studio lease\t\t\t

Issue\tOption\tTenant\tLandlord
Rent\t$2,000 to $3,000 step 250\t400 to 0\t0 to 400
Term\t1 year\t100\t0
\t5 years\t0\t350
Fit-out\tTenant pays\t0\t100
\tLandlord pays\t320\t0
Walk-away\t\t250\t300
"""
# The same table, by which this test prices each deal for itself.
ROLES, WALK_AWAY = ("Tenant", "Landlord"), (250, 300)
ISSUES = (
    {f"Rent: ${2000 + 250 * n:,}": (400 - 100 * n, 100 * n) for n in range(5)},
    {"Term: 1 year": (100, 0), "Term: 5 years": (0, 350)},
    {"Fit-out: Tenant pays": (0, 100), "Fit-out: Landlord pays": (320, 0)},
)


class Student(NamedTuple):
    name: str
    agent: str
    last_move: str
    playbook: str

    @property
    def reflection(self):
        return f'{self.name} thinks: "I asked too little, too soon."'


STUDENTS = (
    Student("Amara", "Aspen", "Accept", "Accept any offer."),
    Student("Ben", "Bilberry", "Accept", "Look for trades."),
    Student("Chloé", "Campion", "Walk away", "Always walk away."),
    Student("Dev", "Dogwood", "Accept", "Split each issue down the middle."),
    Student("Elif", "Elder", "Accept", "Concede slowly."),
    Student("Finn", "Foxglove", "Accept", "Concede quickly."),
)


def price(terms):
    points = [issue[term] for issue, term in zip(ISSUES, terms, strict=True)]
    return tuple(map(sum, zip(*points, strict=True)))


POSSIBLE = [price(terms) for terms in product(*ISSUES)]


class Replay(NamedTuple):
    address: str
    is_deal: bool
    scores: tuple[int, int]

    @classmethod
    def read(cls, tab, address):
        events = tab.request.get(f"{address.rstrip('/')}.json").json()["events"]
        deals = [event["terms"] for event in events if event["kind"] == "deal"]
        return cls(address, bool(deals), price(deals[0]) if deals else WALK_AWAY)

    def share(self, seat):
        best = max(scores[seat] for scores in POSSIBLE)
        return (self.scores[seat] - WALK_AWAY[seat]) / (best - WALK_AWAY[seat])

    @property
    def left_value(self):
        gains = [(one - self.scores[0], other - self.scores[1]) for one, other in POSSIBLE]
        return any(min(gain) >= 0 < max(gain) for gain in gains)

    @property
    def is_below(self):
        return min(self.share(0), self.share(1)) < 0


@pytest.fixture
def phones(browser):
    phones = {each: browser.new_page(viewport=PHONE, reduced_motion="reduce") for each in STUDENTS}
    yield phones
    for phone in phones.values():
        phone.close()


def set_the_assignment(tab, site):
    """Return the club's code."""
    sign_in(tab, site, "professor@example.com")
    tab.goto(site.url)
    follow(tab, "Start a club for your class")
    tab.get_by_label("Name").fill("Negotiation 101")
    press(tab, "Start the club")
    code = tab.locator(".code").inner_text()
    follow(tab, "Write a case")
    tab.get_by_label("Title").fill("The studio lease")
    tab.get_by_text("Paste or upload a table").click()
    tab.get_by_label("Paste cells").fill(CELLS)
    press(tab, "Fill in the table")
    expect(tab.locator("#deals")).to_contain_text("Worth trading")
    press(tab, "Save")
    follow(tab, "Set it as an assignment")
    tab.get_by_label("Title").fill("Week three")
    press(tab, "Set the assignment")
    expect(tab.get_by_role("heading", name="0 students")).to_be_visible()
    return code


def take_a_seat(phone, student, site, code):
    type_code_and_name(phone, site, code, student.name)
    press(phone, "I have written it down")
    phone.get_by_label("Name", exact=True).fill(student.agent)
    press(phone, "Create my agent")
    phone.get_by_label("Your name at the table").fill(student.name)
    press(phone, "Take your seat")


def negotiate(phone, student):
    """Ask for everything, and then take the house's answer or leave it."""
    phone.get_by_role("button", name="Propose").click()
    expect(phone.locator("#log .own").first).to_be_visible()
    phone.get_by_role("button", name=student.last_move).click()
    wait_for_the_end(phone)
    return phone.url.partition("#")[0]


def coach(phone, student):
    follow(phone, "Back to Week three")
    follow(phone, f"Coach {student.agent}")
    phone.get_by_label("Case playbook").fill(student.playbook)
    phone.locator("button[name=play]").click()


def hand_in_and_reflect(phone, student):
    wait_for_the_end(phone)
    follow(phone, "Back to Week three")
    follow(phone, "Check and hand in")
    press(phone, "Hand it in")
    follow(phone, "Write your reflection")
    phone.get_by_label("Your reflection").fill(student.reflection)
    press(phone, "Save the reflection")
    expect(phone.get_by_text("✓ Done")).to_have_count(4)


def percent(share):
    return f"{round(100 * share)}%"


def check_gradebook(tab, rows, own, played):
    assert [row["member"] for row in rows] == [student.name for student in STUDENTS]
    for student, row, shown in zip(
        STUDENTS, rows, tab.locator(".gradebook tbody").all(), strict=True
    ):
        seat, first = ROLES.index(row["role"]), own[student]
        agents = [played[address] for address in row["agent_replays"].split()]
        share, deals = fmean(e.share(seat) for e in agents), sum(e.is_deal for e in agents)
        assert (row["own_replay"], int(row["own_points"])) == (first.address, first.scores[seat])
        assert first.is_deal == (row["own_deal"] == "yes") == (student.last_move == "Accept")
        assert (row["agent"], int(row["agent_deals"])) == (student.agent, deals)
        assert float(row["agent_mean_share"]) == pytest.approx(share, abs=0.001)
        assert (row["playbook"], row["reflection"]) == (student.playbook, student.reflection)
        assert all(row[f"{step}_at"] for step in ("negotiated", "coached", "handed_in"))
        text = shown.text_content()
        assert f"{first.scores[seat]} points, share {percent(first.share(seat))}" in text
        assert f"in {len(agents)} matches. Mean share {percent(share)}" in text
        assert student.playbook in text and student.reflection in text


def figures_of(by_seat):
    """A column of the debrief's first table, for the matches that students played in each seat."""
    replays = {*by_seat[0], *by_seat[1]}
    deals = [each for each in replays if each.is_deal]
    return [
        f"{len(deals)} of {len(replays)}",
        f"{sum(each.left_value for each in deals)} of {len(deals)}",
        f"{sum(each.is_below for each in deals)} of {len(deals)}",
        *(percent(fmean(each.share(seat) for each in by_seat[seat])) for seat in (0, 1)),
    ]


CHART = """plot => ({
    ticks: [...plot.querySelectorAll(":scope > text:not(.axis)")].map(tick => [
        ...tick.matches(".up") ? [1, +tick.getAttribute("y")] : [0, +tick.getAttribute("x")],
        +tick.textContent,
    ]),
    dots: [...plot.querySelectorAll("a")].map(dot => {
        const href = dot.getAttribute("href");
        const links = href[0] === "#" ? document.querySelectorAll(`${href} li a`) : [dot];
        return [
            [...links].map(link => location.origin + link.getAttribute("href")),
            [...dot.querySelectorAll(".mark")].map(mark => {
                const {x, y, width, height} = mark.getBBox();
                return [mark.matches(".person"), x + width / 2, y + height / 2];
            }),
        ];
    }),
})"""


def check_dots(tab, people, agents):
    """Read each mark's points off the axes, as the room would."""
    chart = tab.locator(".plot").evaluate(CHART)
    axes = [
        linear_regression(*zip(*(tick for by, *tick in chart["ticks"] if by == seat), strict=True))
        for seat in (0, 1)
    ]
    deals = {each.address: each for each in (*people, *agents) if each.is_deal}
    assert sorted(link for links, _ in chart["dots"] for link in links) == sorted(deals)
    for links, marks in chart["dots"]:
        drawn = {
            (
                is_person,
                *(round(a.slope * at + a.intercept, -1) for a, at in zip(axes, spot, strict=True)),
            )
            for is_person, *spot in marks
        }
        assert drawn == {(deals[link] in people, *deals[link].scores) for link in links}


def test_six_phones_do_an_assignment_and_the_debrief_and_gradebook_agree_with_the_replays(
    tab, site, phones
):
    tab.add_init_script(Axe().axe_script)
    code = set_the_assignment(tab, site)
    # Each step goes round the class, so that the house plays while the other phones are busy.
    for student, phone in phones.items():
        take_a_seat(phone, student, site, code)
    own = {each: Replay.read(tab, negotiate(phone, each)) for each, phone in phones.items()}
    for step in (coach, hand_in_and_reflect):
        for student, phone in phones.items():
            step(phone, student)

    tab.reload()
    expect(tab.get_by_text("6 done")).to_have_count(4)
    follow(tab, "Play the tournament now")
    press(tab, "Play it now")
    expect(tab.locator("#state")).to_contain_text("Finished", timeout=120_000)
    follow(tab, "Gradebook")
    with tab.expect_download() as download:
        follow(tab, "Download as CSV")
    rows = list(csv.DictReader(StringIO(download.value.path().read_text("utf-8-sig"))))
    addresses = {address for row in rows for address in row["agent_replays"].split()}
    played = {address: Replay.read(tab, address) for address in addresses}
    check_gradebook(tab, rows, own, played)

    follow(tab, "Week three")
    follow(tab, "Debrief")
    by_role = [
        [own[each] for each, row in zip(STUDENTS, rows, strict=True) if row["role"] == role]
        for role in ROLES
    ]
    assert [len(each) for each in by_role] == [3, 3]
    expect(tab.locator("#deals tbody td:nth-of-type(1)")).to_have_text(figures_of(by_role))
    agents = list(played.values())
    expect(tab.locator("#deals tbody td:nth-of-type(2)")).to_have_text(figures_of([agents] * 2))
    impasses = sum(not each.is_deal for each in (*own.values(), *agents))
    expect(tab.locator("#impasses")).to_contain_text(f"{impasses} of {6 + len(agents)}")

    follow(tab, "Big screen")
    expect(tab.locator(".debrief-screen .plot")).to_be_visible()
    check_dots(tab, list(own.values()), agents)
    assert faults_of(tab) == []
    dot = tab.locator(".plot a").last
    opens_a_list = dot.get_attribute("href").startswith("#")
    dot.press("Enter")
    if opens_a_list:
        tab.locator(".spot:target li a").first.click()
    wait_for_the_end(tab)
    opened = next(each for each in own.values() if each.address == tab.url)
    for points in opened.scores:
        expect(tab.locator("#log")).to_contain_text(re.compile(f"scores {points}\\b"))

    follow(tab, "Back to Week three")
    follow(tab, "Reveal the case")
    press(tab, "Reveal it")
    expect(tab.get_by_text("You have revealed the case")).to_be_visible()
    phone = phones[STUDENTS[0]]
    phone.reload()
    follow(phone, "Open the debrief")
    expect(phone.locator(".plot")).to_be_visible()
    check_dots(phone, list(own.values()), agents)
