"""The picture and the words that a link to a match shows."""

from dataclasses import replace
from io import BytesIO

import pytest
from lxml import etree
from PIL import Image

from agents.templatetags.avatars import avatar
from matches.access import MatchAccess, Visitor
from matches.highlights import best_lie
from matches.models import Match
from matches.preview import Quote, preview_of
from matches.redacting import hide_message
from matches.share_card import card_png, card_svg
from tests.making import page, play, play_steps, start


def access_to(match):
    return MatchAccess.or_404(match.pk, Visitor())


def tags(client, match, **query):
    found = page(client.get(match.get_absolute_url(), query)).select("meta[property^='og:']")
    return {tag["property"]: tag["content"] for tag in found}


def words_on(preview):
    texts = etree.fromstring(card_svg(preview)).iterfind(".//{*}text")
    return " ".join("".join(text.itertext()) for text in texts)


def last_message(match):
    event = match.events.filter(data__has_key="say").last()
    return event, f"move-{event.step}-{event.seat}"


@pytest.fixture
def match(agent):
    return play(agent, "mole")


def test_the_best_lie_is_shown_beside_the_truth_to_everyone(match, owner, visitor):
    access = access_to(match)
    lie, preview, told = best_lie(access), preview_of(access), tags(visitor, match)

    for shown in (told["og:description"], words_on(preview)):
        assert all(part in shown for part in (lie.words, lie.truth, match.result_line))
    assert tags(owner, match) == told
    assert avatar(access.faces[lie.seat], "caught") in card_svg(preview)
    card = Image.open(BytesIO(visitor.get(told["og:image"]).content))
    assert (card.format, card.size) == ("PNG", (1200, 630))


def test_a_link_to_a_move_quotes_that_move(match, stranger):
    event, anchor = last_message(match)
    plain, moved = tags(stranger, match), tags(stranger, match, move=anchor)

    assert moved["og:description"].split("“")[1].split("”")[0] in event.data["say"]
    assert stranger.get(moved["og:image"]).content != stranger.get(plain["og:image"]).content


def test_a_running_match_marks_no_bluff_even_for_a_player(match, agent, owner):
    lie = best_lie(access_to(match))
    running = play_steps(start(agent, "mole"), int(lie.anchor.split("-")[1]))
    assert running.is_running

    assert tags(owner, running)["og:description"] == running.game.tagline
    assert tags(owner, running, move=lie.anchor)["og:description"].endswith("”")
    assert lie.truth in tags(owner, match, move=lie.anchor)["og:description"]


def test_a_hidden_message_is_not_quoted(match, stranger):
    lie = best_lie(access_to(match))
    hide_message(match, int(lie.anchor.split("-")[1]), lie.seat)
    assert lie.words not in tags(stranger, match, move=lie.anchor)["og:description"]


@pytest.mark.parametrize(
    ("said", "drawn"),
    [
        ('</text><image href="x"/> & so on', '“</text><image href="x"/> & so on”'),
        ("Ask Лиса 🦊 about it\x08\uffff", "“Ask Lisa about it”"),
        ("word, " * 82 + "the end.", "“" + "word, " * 82 + "the end.”"),
    ],
    ids=["markup", "other scripts", "longest"],
)
def test_a_message_is_drawn_whole_and_as_text(match, said, drawn):
    assert drawn in words_on(replace(preview_of(access_to(match)), quote=Quote(0, said)))


def test_a_message_that_the_typeface_cannot_write_gives_way_to_the_players(match):
    preview = replace(preview_of(access_to(match)), quote=Quote(0, "我真的很喜欢书。"))
    assert card_svg(preview) == card_svg(replace(preview, quote=None))
    assert "我真的很喜欢书。" in preview.description


@pytest.mark.parametrize("said", ["W" * 500, "Wow, " * 100], ids=["one word", "many words"])
def test_the_widest_message_stays_inside_its_bubble(match, said):
    preview = preview_of(access_to(match))
    short, wide = (
        Image.open(BytesIO(card_png(replace(preview, quote=Quote(0, words, "False.")))))
        for words in ("No.", said)
    )
    assert short.tobytes() != wide.tobytes()
    for card in (short, wide):
        card.paste("white", (400, 126, 1120, 376))
    assert short.tobytes() == wide.tobytes()


def test_a_private_match_has_no_card_that_a_cache_could_keep(agent, owner):
    match = play(agent)
    Match.objects.update(private_to=agent.owner)
    assert "og:image" not in tags(owner, match)
    assert owner.get(f"{match.get_absolute_url()}card.png").status_code == 404
