import re

from tests.processes import Site, Visitor


def test_a_site_on_the_local_network_prints_its_address_and_invites_to_it(tmp_path):
    site = Site(tmp_path)
    site.options = ["--host", "0.0.0.0"]
    with site:
        teacher = Visitor(site.url)
        teacher.press("/sign-in/", "Send me a link", email="ann@example.com")
        teacher.get(site.sign_in_link())
        club = teacher.press("/clubs/new/", "Start the club", name="Year Nine")
        address = re.search(r"devices can open http://(\S+)/", site.terminal.read_text())[1]
        path = re.search(rf"http://{address}(/join/\w+/)", club.text)[1]

        # Still over loopback, but under the name that a phone would ask for.
        phone = Visitor(site.url)
        phone.headers["Host"] = address
        word_page = str(phone.press(path, "Join", name="Bo").url)
        assert "Raise your agent" in phone.press(word_page, "I have written it down").text
        phone.headers["Host"] = "elsewhere.example"
        assert phone.get("/").status_code == 400
    assert not address.startswith(("127.", "0."))
