"""Names that are written from right to left."""

import re

import pytest

from playbooks.versions import save_texts
from tests.making import client_of, fast_forward, form_data, make_agent, page, start
from tests.screening import seat_in

NOUR, DAVID = "نور الدين", "דוד"
# A browser draws such a number, or second name, on the wrong side of the name.
REORDERED = re.compile(rf"({NOUR}|{DAVID})[^\w\u200e]*(\d|{NOUR}|{DAVID})")


@pytest.mark.parametrize("game", ["deal", "mole", "trust"])
def test_a_name_never_changes_places_with_what_follows_it(db, game):
    nour, david = make_agent(NOUR, "n@example.com"), make_agent(DAVID, "d@example.com")
    match = fast_forward(seat_in(start(nour, game), 1, david))
    for address in (f"{match.get_absolute_url()}?view=all", david.get_absolute_url(), "/matches/"):
        texts = list(page(client_of(nour.owner).get(address)).main.strings)
        assert any(NOUR in text for text in texts)
        assert [text for text in texts if REORDERED.search(text)] == []


def test_a_coachs_own_text_comes_back_as_it_was_typed(agent, owner):
    persona = "لا تقبل. اطلب 9 نقاط."
    save_texts(agent, {"deal": f"Offer {NOUR} 3 books.", "persona": persona})
    typed = form_data(owner.get("/agents/quill/coach/deal/"), "playbook")
    assert typed["playbook"] == f"Offer {NOUR} 3 books."
    assert page(owner.get(agent.get_absolute_url())).select_one(".persona").text == persona
