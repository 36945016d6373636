"""With no key: a coach's own words are shown as they were understood, and change the match."""

import re

from playwright.sync_api import expect

from tests.browser.steps import sign_up, wait_for_the_end


def own_moves(tab, site, slug, game, playbook):
    """Types the playbook, waits until all of it is understood, and plays."""
    tab.goto(f"{site.url}/agents/{slug}/coach/{game}/")
    tab.get_by_label(f"{game.title()} playbook").fill(playbook)
    lines = tab.locator("#playbook-reading .readings > li")
    expect(lines.first).to_contain_text(playbook.splitlines()[0])
    expect(lines).to_have_class([re.compile("followed")] * len(playbook.splitlines()))
    tab.get_by_role("button", name=re.compile("^Save and play")).click()
    wait_for_the_end(tab)
    return tab.request.get(f"{tab.url.split('#')[0].rstrip('/')}.json").json()["moves"][0]


def test_two_playbooks_give_different_deals(tab, site):
    sign_up(tab, site, "Haggler", "haggler@example.com")
    leaver = own_moves(tab, site, "haggler", "deal", "just walk away straight off")
    assert [move["action"] for move in leaver] == ["walk"]
    tab.locator(".own .mind > summary").click()
    expect(tab.get_by_text("Following “just walk away straight off”").first).to_be_visible()

    playbook = (
        'Hang on to the hats whatever happens\nSay "The hats stay with me."\nDon\'t walk away'
    )
    keeper = own_moves(tab, site, "haggler", "deal", playbook)
    assert "walk" not in [move["action"] for move in keeper]
    expect(tab.locator(".say", has_text="The hats stay with me.")).to_have_count(1)


def test_two_playbooks_give_different_games_of_mole(tab, site):
    def votes(playbook):
        # One match in six, the agent is out before it can move.
        for _ in range(5):
            moves = own_moves(tab, site, "voter", "mole", playbook)
            if cast := {move["action"] for move in moves} & {"vote", "skip"}:
                return cast
        return None

    sign_up(tab, site, "Voter", "voter@example.com")
    assert votes("sit out every vote\nkeep your head down") == {"skip"}
    assert votes("vote every single day\npoint the finger at someone each time you talk") == {
        "vote"
    }


def test_one_tap_adds_a_tactic_and_shows_how_it_reads(tab, site):
    sign_up(tab, site, "Tapper", "tapper@example.com")
    tab.set_viewport_size({"width": 360, "height": 640})
    tab.goto(f"{site.url}/agents/tapper/coach/deal/")
    playbook = tab.get_by_label("Deal playbook")
    playbook.fill("- Keep the hats, and walk away if they are rude.\n- Open at 9.")
    unread = tab.locator("#playbook-reading .unread", has_text="rude")
    nearest = unread.get_by_role("button").first.text_content()
    unread.get_by_role("button").first.click()
    expect(playbook).to_have_value(
        f"- Keep the hats, and walk away if they are rude.\n- {nearest}\n- Open at 9."
    )
    expect(unread).to_contain_text("Reworded below.")
    tab.keyboard.press("ControlOrMeta+z")
    expect(playbook).to_have_value("- Keep the hats, and walk away if they are rude.\n- Open at 9.")

    tab.get_by_text("Add a tactic").click()
    tab.locator(".picker").get_by_role("button", name="Keep the hats.").click()
    expect(tab.locator(".at-cursor").first).to_contain_text("Keeps the hats")
    expect(playbook).to_be_focused()

    tab.set_viewport_size({"width": 360, "height": 640})
    playbook.evaluate("box => box.scrollIntoView({block: 'end'})")
    tab.keyboard.press("End")
    # The reading is empty until the server has read the latest text.
    tab.wait_for_function("""() => {
        const [reading, bar] = [".at-cursor", "[name=play]"]
            .map((part) => document.querySelector(part).getBoundingClientRect());
        return reading.height > 0 && reading.bottom <= bar.top;
    }""")
