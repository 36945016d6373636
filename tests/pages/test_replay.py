"""A finished match's views."""

import pytest

from matches.redacting import rename_in_matches
from referee.catalog import GAME_KEYS
from referee.match_file import referee_text
from tests.making import fast_forward, page, play, seed_where, start, text_of

AS_CREW = seed_where("mole", lambda setup: setup["roles"][0] == "crew")


def log_of(client, match, view):
    return page(client.get(match.get_absolute_url(), {"view": view})).select_one("#log")


@pytest.mark.parametrize("game", GAME_KEYS)
def test_the_public_view_holds_no_secret_even_for_the_owner(agent, owner, game):
    log = log_of(owner, play(agent, game), "public")
    assert log.select(".move")
    assert not log.select(".thought, .secret, .remark")


def test_each_view_holds_just_the_secrets_that_it_may_know(agent, visitor):
    match = play(agent, "mole", AS_CREW)
    names = [seat.name for seat in match.seats.all()]
    mole = match.setup["roles"].index("mole")

    def roles_told(view):
        told = " ".join(each.text for each in log_of(visitor, match, view).select(".news.secret"))
        return [name for name in names if f"{name} is " in told]

    assert roles_told(0) == ["Quill"]
    assert roles_told(mole) == [names[mole]]
    assert roles_told("all") == names
    assert "chooses to disable" not in log_of(visitor, match, 0).text
    assert "chooses to disable" in log_of(visitor, match, mole).text


def test_no_view_shows_a_visitor_a_coached_agents_thoughts(agent, owner, visitor):
    match = play(agent, "mole", AS_CREW)
    match.events.filter(kind="thought", seat=0).update(data={"think": "MARKER"})
    url = match.get_absolute_url()
    assert "MARKER" in owner.get(url, {"view": "all"}).text
    views = [link["href"] for link in page(visitor.get(url)).select("#players a[href^='?']")]

    assert len(views) == match.seats.count()
    views += ["", "?view=public", "?view=all"]
    assert [view for view in views if "MARKER" in visitor.get(url + view).text] == []


def test_a_replay_that_was_read_before_shows_a_later_change(agent, stranger):
    match = play(agent)
    assert "Quill" in log_of(stranger, match, "public").text
    rename_in_matches(agent, "Inkwell")
    assert "Quill" not in stranger.get(match.get_absolute_url()).text


@pytest.mark.parametrize("query", ["", "?view=all", "?view=2", "?view=-1"])
def test_a_replay_opens_with_its_secrets_on_unless_another_view_is_named(agent, stranger, query):
    replay = page(stranger.get(play(agent).get_absolute_url() + query))
    assert replay.select_one("[role=switch]")["aria-checked"] == "true"
    assert replay.select_one("#log").text.count("Points for") == 2


@pytest.mark.parametrize("game", GAME_KEYS)
def test_every_step_has_one_address_and_every_drawing_has_words(agent, stranger, game):
    replay = page(stranger.get(play(agent, game).get_absolute_url(), {"view": "all"}))
    ids = [each["id"] for each in replay.select("[id]")]

    assert len(ids) == len(set(ids))
    assert all(line.get("id") for line in replay.select("#log > li"))
    drawings = replay.select("[role=img]")
    assert drawings
    assert all(drawing["aria-label"] for drawing in drawings)


@pytest.mark.parametrize("game", GAME_KEYS)
def test_every_games_download_can_be_refereed(agent, stranger, game):
    match = start(agent, game)
    url = f"/matches/{match.pk}.json"
    assert {"seed", "setup", "moves"}.isdisjoint(stranger.get(url).json())

    fast_forward(match)

    download = stranger.get(url)
    stated = {key: download.json()[key] for key in ("winners", "scores")}
    assert list(referee_text(download.text)) == [{"finished": True, **stated}]


def test_a_draw_that_some_lost_names_those_who_drew(agent, stranger):
    match = play(agent, "trust")
    match.seats.update(outcome="loss")
    match.seats.filter(number__in=[1, 2]).update(outcome="draw")
    one, other = match.seats.filter(outcome="draw").values_list("name", flat=True)

    assert f"A draw between {one} and {other}" in text_of(stranger.get(match.get_absolute_url()))


def test_a_move_has_a_gist_beside_the_stage_and_its_whole_sentence_elsewhere(agent, owner):
    match = play(agent)
    move = log_of(owner, match, "all").select_one(".move")
    editor = page(owner.get(f"/agents/quill/coach/deal/?match={match.pk}"))

    assert " offers " in move.select_one(".gist[aria-hidden]").text
    assert " proposes to keep " in move.select_one(".action.unseen").text
    assert " proposes to keep " in editor.select_one(".move .action:not(.unseen)").text
