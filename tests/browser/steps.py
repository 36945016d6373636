from playwright.sync_api import expect


def sign_in(tab, site, email):
    tab.goto(f"{site.url}/sign-in/")
    tab.get_by_label("Email address").fill(email)
    tab.get_by_role("button", name="Send me a link").click()
    expect(tab.get_by_text("printed in the terminal")).to_be_visible()
    tab.goto(site.sign_in_link())


def sign_up(tab, site, name="Quill", email="ann@example.com"):
    sign_in(tab, site, email)
    tab.get_by_label("Name", exact=True).fill(name)
    tab.get_by_role("button", name="Create my agent").click()
    expect(tab.get_by_role("heading", level=1)).to_have_text(name)


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def follow(tab, name):
    tab.get_by_role("link", name=name).first.click()


def type_code_and_name(phone, site, code, person):
    phone.goto(f"{site.url}/join")
    phone.get_by_label("Club code").fill(code.lower())
    press(phone, "Find the club")
    phone.get_by_label("Your name").fill(person)
    press(phone, "Join")


def wait_for_the_end(tab):
    expect(tab.locator("#result")).to_be_visible()


def resume_session(tab, site, session):
    tab.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
