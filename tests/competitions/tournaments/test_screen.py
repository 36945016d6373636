from datetime import timedelta

import pytest
from django.utils import timezone

from competitions.tournaments.models import TournamentEntry
from matches.exhibitions import add_first_exhibitions
from matches.models import Match, Seat, StoredEvent
from tests.competitions.tournaments.making import (
    go_on,
    organise,
    play_out,
    play_round,
    press,
    running,
    with_entrants,
)
from tests.making import client_of, fast_forward, page, play, play_steps


def screen(client, tournament, turn=0):
    return page(client.get(f"{tournament.get_absolute_url()}screen/?turn={turn}"))


def clip(client, tournament, query=""):
    return page(client.get(f"{tournament.get_absolute_url()}screen/featured/{query}")).section


def after(client, shown):
    return page(client.get(shown["data-next"])).section


def is_of(shown, match):
    return bool(shown.select(f'h2 a[href="{match.get_absolute_url()}"]'))


def lines_in(shown):
    return [int(cue["data-line"]) for cue in shown.select(".cue")]


def plant(events, field, words):
    assert events
    for event in events:
        event.data[field] = words
        event.save()


@pytest.fixture
def mole(agent):
    """A table of Mole at which the organiser's own agent sits."""
    tournament, _ = with_entrants(agent.owner, 1, game_key="mole", system="tables", rounds=1)
    press(tournament, "enter", agent="quill")
    go_on(tournament)
    return tournament


def test_a_live_match_is_the_same_for_a_player_as_for_a_stranger(
    mole, owner, other_coach, stranger
):
    match = play_steps(running()[0], 3)
    shown = clip(owner, mole)
    assert is_of(shown, match) and shown.select(".chip.live")
    assert shown == clip(stranger, mole) == clip(other_coach, mole)
    assert "is the Mole" not in shown.text and not shown.select(".revealed")


def test_a_live_match_goes_on_from_the_last_line_shown(mole, stranger):
    match = play_steps(running()[0], 3)
    first = clip(stranger, mole)
    assert lines_in(after(stranger, first)) == []
    play_steps(match, 1)
    assert lines_in(after(stranger, first))[0] == lines_in(first)[-1] + 1


def test_a_matchs_secrets_wait_until_every_table_has_played_its_setup(agent, stranger):
    tournament, _ = with_entrants(agent.owner, 4)
    go_on(tournament)
    first, *others, second = running()
    for match in (first, *others):
        fast_forward(match)
    asked = f"?match={first.pk}"
    assert not is_of(clip(stranger, tournament), first)
    early = clip(stranger, tournament, asked)
    assert is_of(early, first) and not early.select(".secret, .revealed")
    fast_forward(second)
    assert clip(stranger, tournament, asked).select(".secret")


def test_a_void_match_keeps_its_tables_secrets_until_it_is_played_again(agent, stranger):
    tournament, _ = with_entrants(agent.owner, 2)
    go_on(tournament)
    first, second = running()
    fast_forward(first)
    Match.objects.filter(pk=second.pk).update(status="void")
    tournament.change(status="paused")
    for match in (first, second):
        assert not clip(stranger, tournament, f"?match={match.pk}").select(".secret, .revealed")


def test_highlights_tell_the_talk_and_nobodys_thoughts(mole, owner):
    play_out(mole)
    plant(StoredEvent.objects.filter(kind="thought"), "think", "MARMALADE")
    plant(StoredEvent.objects.filter(kind="speak"), "say", "<b>TOAST</b>")
    shown = clip(owner, mole)
    assert "<b>TOAST</b>" in shown.text and "MARMALADE" not in str(shown)


def test_a_break_plays_each_match_of_the_round_in_turn(agent, stranger):
    tournament, _ = with_entrants(agent.owner, 4, breaks="every")
    go_on(tournament)
    matches = running()
    play_round(tournament)
    shown, seen = clip(stranger, tournament), []
    for _ in matches:
        seen.append(shown.h2.a["href"])
        shown = after(stranger, shown)
    assert sorted(seen) == sorted(match.get_absolute_url() for match in matches)
    assert shown.h2.a["href"] == seen[0]


def test_a_live_match_that_is_held_gives_way_to_a_replay(agent, stranger):
    tournament, _ = with_entrants(agent.owner, 4)
    go_on(tournament)
    play_round(tournament)
    match = play_steps(running()[0], 1)
    live = clip(stranger, tournament)
    assert is_of(live, match)
    assert "Highlights" in stranger.get(live["data-instead"]).text
    Match.objects.filter(pk=match.pk).update(held_until=timezone.now() + timedelta(minutes=5))
    assert "Highlights" in clip(stranger, tournament).text


def test_a_public_match_is_labelled_while_the_tournament_has_none(agent, stranger):
    match = play(agent)
    shown = clip(stranger, organise(agent.owner))
    assert is_of(shown, match) and "Example" in shown.text


def test_a_new_site_shows_its_first_house_match(agent, stranger):
    add_first_exhibitions()
    shown = clip(stranger, organise(agent.owner))
    assert is_of(shown, Match.objects.get(game_key="deal")) and shown.select(".scene")


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "path"},
        {"kind": "daily"},
        {"kind": "table"},
        {"sealed_until": timezone.now() + timedelta(days=365)},
    ],
)
def test_a_match_that_is_closed_or_has_a_shared_setup_is_never_borrowed(agent, owner, fields):
    match, tournament = play(agent), organise(agent.owner)
    Match.objects.update(**fields)
    assert "How Deal is played" in clip(owner, tournament, f"?match={match.pk}").text


def test_the_code_stays_up_to_the_end_for_the_organiser_alone(agent, owner):
    tournament, (ash, _) = with_entrants(agent.owner, 2, in_club=True)
    code = tournament.club.code
    for step in (lambda _: None, go_on, play_out):
        step(tournament)
        assert screen(owner, tournament).select_one(".code").text.replace(" ", "") == code
        assert not screen(client_of(ash.owner), tournament).select(".code")


def test_the_pages_come_round_to_every_place_and_keep_the_leaders(agent, stranger):
    tournament, _ = with_entrants(agent.owner, 2, system="swiss", ranking="")
    go_on(tournament)
    TournamentEntry.objects.bulk_create(
        TournamentEntry(tournament=tournament, number=number) for number in range(2, 30)
    )
    pages = [
        [int(row["value"]) for row in screen(stranger, tournament, turn).select(".ranks li")]
        for turn in range(6)
    ]
    assert all(places[:3] == [1, 2, 3] for places in pages)
    assert [place for places in pages[:5] for place in places[3:]] == list(range(4, 31))
    assert pages[5] == pages[0]


def test_places_show_from_the_first_result(agent, stranger):
    tournament, _ = with_entrants(agent.owner, 2)
    go_on(tournament)
    assert not screen(stranger, tournament).select(".place, .score")
    fast_forward(running()[0])
    Seat.objects.update(outcome="draw")
    assert [each.text for each in screen(stranger, tournament).select(".place")] == ["=1", "=1"]


def test_the_podium_comes_first_and_takes_turns_with_the_standings(agent, stranger):
    tournament, (ash, _) = with_entrants(agent.owner, 2, finalists=2)
    play_out(tournament)
    Seat.objects.update(outcome="loss")
    ash.seats.update(outcome="win")
    pages = [screen(stranger, tournament, turn) for turn in range(8)]
    assert pages[0].h1.text.startswith(f"{pages[1].select_one('.who b').text} wins")
    assert pages[1].select(".whole .ranks") and not pages[2].select(".whole")
    assert any(each.select(".podium") for each in pages[2:])


@pytest.mark.parametrize("direction", [0, 1])
def test_a_stored_tendency_is_shown_only_if_it_went_with_winning(agent, stranger, direction):
    tournament, _ = with_entrants(agent.owner, 2)
    play_out(tournament)
    finding = {"label": "Blusters", "top": "9", "bottom": "1", "direction": direction}
    tournament.change(findings=[finding])
    on_screen = "".join(screen(stranger, tournament, turn).text for turn in range(4))
    for shown in (on_screen, stranger.get(tournament.get_absolute_url()).text):
        assert ("Blusters" in shown) == ("What went with winning" in shown) == bool(direction)
