"""Accessibility and fit on a phone, for each kind of page that a link leads to."""

from collections import deque
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import Resolver404, resolve

from referee.catalog import GAME_KEYS
from tests.browser.steps import resume_session

PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}

UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
LINKS = """[...document.links]
    .filter(link => link.origin === location.origin && !/\\.\\w+$/.test(link.pathname))
    .map(link => link.pathname + link.search)"""
OVERHANG = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# Longer words than these are names typed to be awkward, and may break anywhere.
SPLIT_WORDS = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range(), split = new Set();
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (text.parentElement.closest("code, pre, textarea")) continue;
        for (const found of text.data.matchAll(/(?:\p{L}|\d[,.](?=\d)|\d)+/gu)) {
            range.setStart(text, found.index);
            range.setEnd(text, found.index + found[0].length);
            const lines = new Set([...range.getClientRects()].map(box => box.top));
            if (found[0].length <= 12 && lines.size > 1) split.add(found[0]);
        }
    }
    return [...split];
}"""
VIOLATIONS = """async options => {
    const found = await axe.run({resultTypes: ["violations"], preload: false, ...options});
    return found.violations.map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 150)}`);
}"""
# All of axe's default rules, and the one for WCAG 2.2 that it leaves off.
EVERY_RULE = {"rules": {"target-size": {"enabled": True}}}
# The dark theme changes nothing but colours.
COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}


def faults_of(tab):
    # Or axe may measure a line's contrast while it fades in.
    tab.emulate_media(reduced_motion="reduce")
    tab.evaluate(UNFOLD)
    faults = [f"light, {each}" for each in tab.evaluate(VIOLATIONS, EVERY_RULE)]
    if overhang := tab.evaluate(OVERHANG):
        faults.append(f"scrolls {overhang} px sideways")
    faults += [f"splits the word {word}" for word in tab.evaluate(SPLIT_WORDS)]
    tab.emulate_media(color_scheme="dark")
    faults += [f"dark, {each}" for each in tab.evaluate(VIOLATIONS, COLOUR_RULES)]
    tab.emulate_media(color_scheme="light")
    return faults


def kind_of(address):
    """Its route, its game, and whether a match is shown beside it. Each lab job is its own."""
    parts = urlsplit(address)
    try:
        route = resolve(parts.path)
    except Resolver404:
        return "not found", None, None
    if "match=" in parts.query:
        return route.route, None, "beside a match"
    game = route.kwargs.get("game")
    return route.route, game and game.key, route.kwargs.get("job_id")


def test_every_page_passes_axe_in_light_and_dark_and_fits_a_phone(tab, site, stock):
    tab.add_init_script(Axe().axe_script)
    tab.set_viewport_size(PHONE)
    faults, seen = {}, set()

    def crawl(*starts):
        waiting = deque(starts)
        seen.update(map(kind_of, starts))
        while waiting:
            address = waiting.popleft()
            tab.goto(site.url + address)
            faults.setdefault(address, []).extend(faults_of(tab))
            for link in tab.evaluate(LINKS):
                if kind_of(link) not in seen:
                    seen.add(kind_of(link))
                    waiting.append(link)

    resume_session(tab, site, stock.sessions["wide"])
    # The all-knowing view holds all that the others do.
    replays = [f"{replay}?view=all" for replay in stock.replays.values()]
    crawl("/dashboard/", *replays, *stock.live.values())
    tab.set_viewport_size(LAPTOP)
    crawl(replays[0])
    tab.set_viewport_size(PHONE)
    resume_session(tab, site, stock.sessions["newcomer"])
    crawl("/welcome/")
    tab.context.clear_cookies()
    crawl("/", "/no-such-page/")

    assert {address: found for address, found in faults.items() if found} == {}
    assert {"/sign-in/", "/account/delete/", *(f"/rules/{g}/" for g in GAME_KEYS)} <= faults.keys()
