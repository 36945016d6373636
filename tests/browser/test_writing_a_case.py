from playwright.sync_api import expect

from tests.browser.steps import sign_in, wait_for_the_end

PASTE = """(field, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const options = {clipboardData, bubbles: true, cancelable: true};
    field.dispatchEvent(new ClipboardEvent("paste", options));
}"""


def test_an_organiser_types_a_case_loses_nothing_and_watches_the_house_play_it(tab, site):
    sign_in(tab, site, "lecturer@example.com")
    tab.goto(f"{site.url}/clubs/new/")
    tab.get_by_label("Name").fill("Negotiation")
    tab.get_by_role("button", name="Start the club").click()
    tab.get_by_role("link", name="Write a case").click()
    tab.get_by_label("Title").fill("The lease")
    tab.locator("[name=role0]").fill("Tenant")
    tab.locator("[name=role1]").fill("Landlord")
    tab.get_by_label("Name of issue 1").fill("Term")
    cells = "".join(f"{n} years\t{50 - 10 * n}\t{n * n}\r\n" for n in range(1, 6))
    tab.locator("#issue1").get_by_label("Option 1", exact=True).evaluate(PASTE, cells)
    expect(tab.locator("#deals")).to_contain_text("5 options")

    tab.locator("summary:visible", has_text="Add an issue").last.click()
    tab.get_by_label("Name of issue 2").fill("Rent")
    tab.locator("#issue2").get_by_label("Option 1", exact=True).focus()
    for cell in ("$900", "60", "0", "$1,200", "0", "300"):
        tab.keyboard.type(cell)
        tab.keyboard.press("Tab")
    tab.locator("#issue2").get_by_label("A price?").fill("50")
    expect(tab.locator("#deals")).to_contain_text("7 options")
    for field, points in zip(tab.get_by_label("Walk-away").all(), ("99", "99"), strict=True):
        field.fill(points)
    expect(tab.locator("#deals")).to_contain_text("No deal beats both walk-aways")

    tab.get_by_text("Paste or upload a table").click()
    large = {"name": "large.csv", "mimeType": "text/csv", "buffer": b"," * 2**21}
    tab.get_by_label("Or choose a file").set_input_files(large)
    expect(tab.get_by_text("That is over 1 MB")).to_be_visible()

    tab.reload()
    tab.get_by_role("button", name="Bring them back").click()
    expect(tab.locator("#issue1").get_by_label("Option 5", exact=True)).to_have_value("5 years")
    tab.get_by_label("Walk-away").first.fill("20")
    tab.get_by_role("button", name="Save and watch the house play it").click()
    wait_for_the_end(tab)
    tab.get_by_role("link", name="Back to The lease").click()
    expect(tab.get_by_role("heading", name="Download version 1")).to_be_visible()
    expect(tab.get_by_role("button", name="Bring them back")).to_be_hidden()
