"""An evening in a room: from a code on the big screen to the podium."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import follow, press, sign_in, type_code_and_name
from tests.browser.test_every_page import PHONE, faults_of

PEOPLE = {"Ann": "Alder", "Bo": "Bracken", "Cy": "Clover"}


def test_an_organiser_and_three_phones_go_from_a_code_to_the_podium(browser, tab, site):
    tab.add_init_script(Axe().axe_script)
    sign_in(tab, site, "teacher@example.com")
    tab.goto(f"{site.url}/clubs/new/")
    tab.get_by_label("Name").fill("Thursday Club")
    press(tab, "Start the club")
    follow(tab, "New tournament")
    tab.get_by_label("Name").fill("The Winter Cup")
    tab.get_by_label("Knockout final").select_option("2")
    press(tab, "Open it for entries")
    follow(tab, "Big screen")
    code = tab.locator(".code").inner_text()
    expect(tab.locator(".cue.current")).to_be_visible()
    assert faults_of(tab) == []

    phones = [browser.new_page(viewport=PHONE) for _ in PEOPLE]
    words = {}
    for phone, (person, agent) in zip(phones, PEOPLE.items(), strict=True):
        type_code_and_name(phone, site, code, person)
        words[person] = phone.locator("#word").inner_text()
        press(phone, "I have written it down")
        phone.get_by_label("Name", exact=True).fill(agent)
        press(phone, "Create my agent")
        press(phone, f"Enter {agent}")
    expect(tab.get_by_text("3 entrants.")).to_be_visible()
    press(tab, "Start now")

    ann, bo, _ = phones
    expect(ann.get_by_text("Coaching break", exact=True)).to_be_visible()
    follow(ann, "Against")
    ann.locator("#coach").click()
    expect(ann.get_by_text("is on a coaching break")).to_be_visible()
    ann.get_by_label("Deal playbook").fill("Never accept less than 7.")
    press(ann, "Save")
    follow(ann, "The Winter Cup")
    expect(tab.locator("#featured .scene")).to_be_visible()
    tab.get_by_role("button", name="Pause the screen").press("Space")
    expect(tab.get_by_role("button", name="Resume the screen")).to_be_visible()
    expect(tab.locator(".code")).to_have_text(code)
    assert faults_of(tab) == []

    bo.context.clear_cookies()
    type_code_and_name(bo, site, code, "Bo")
    follow(bo, "Use your recovery word")
    bo.get_by_label("Your recovery word").fill(words["Bo"].lower())
    press(bo, "Come back")

    follow(tab, "The Winter Cup")
    follow(tab, "Big screen")
    press(tab, "End the break")
    expect(tab.locator(".podium li")).to_have_count(3)
    winner = tab.locator(".podium b").first.inner_text()
    for phone, agent in zip(phones, PEOPLE.values(), strict=True):
        expect(phone.locator(".podium b").first).to_have_text(winner)
        expect(phone.get_by_role("heading", name=re.compile(f"{agent} came"))).to_be_visible()
    expect(ann.get_by_text("Version 2 averaged")).to_be_visible()
    assert faults_of(tab) == []
    follow(bo, "Crosstable and replays")
    bo.locator("td a").first.click()
    expect(bo.locator("#result")).to_be_visible()
    for phone in phones:
        phone.close()
