"""Whatever can be done to one agent. Each sets its scene, and returns the click or the task."""

from contextlib import suppress
from functools import cached_property, partial
from itertools import count

from django.test import Client
from django.utils import timezone

from api import matchmaking
from api.models import Lobby
from clubs.membership import join, start_club
from coaching.models import ModelReview
from coaching.tasks import run_job, write_model_review
from competitions.ladder import night
from competitions.ladder.models import LadderEntry, Season
from competitions.ladder.predictions import place_stake
from competitions.ladder.seasons import rerate
from competitions.ladder.settling import settle
from competitions.tournaments import chairs, entries
from competitions.tournaments.private_tables import open_table, sit_down
from matches.challenges import challenge_token
from matches.ending import void
from matches.exhibitions import schedule_exhibition
from matches.outside import Refusal, submit
from matches.seating import Person
from moderation.models import Flag
from playbooks.models import Draft
from playbooks.tasks import check_waiting_drafts
from playbooks.versions import save_texts
from referee.catalog import load_game
from tests.api.playing import Caller
from tests.cases.making import marked_case, typed_in
from tests.competitions.ladder.making import settled, sleeper, start_ranked
from tests.competitions.ladder.test_predictions import MURDER, TWO_SHORT_ROUNDS
from tests.competitions.tournaments.making import organise
from tests.leaving import erase
from tests.making import client_of, finish, form_data, play, start
from tests.screening import act, staff_client
from tests.support.assignments import assign, hand_in, student
from tests.support.in_person import sit

DEAL = load_game("deal")
HANDLER = Client().handler
ACTIONS = {}
ON_A_MODEL = ("open_a_review", "try_a_review_again", "write_a_review")
"""The actions that a site on the practice bots does not have."""

_numbers = count(1)


class Scene:
    """An agent that plays all comers, and another coach's that will draw it."""

    def __init__(self):
        self.number = next(_numbers)
        self.agent = sleeper(f"Quill{self.number}")
        self.rival = sleeper(f"Rook{self.number}")
        self.home = self.agent.get_absolute_url()

    @cached_property
    def old_match(self):
        return play(self.agent)

    @cached_property
    def old_seat(self):
        return self.old_match.seats.get(agent=self.agent)

    def tab(self, coach=None):
        client = client_of(coach or self.agent.owner)
        client.handler = HANDLER
        return client

    def click(self, path, data=None, coach=None):
        return partial(self.tab(coach).post, path, data)

    def submit(self, path, **typed):
        return self.click(path, form_data(self.tab().get(path), next(iter(typed))) | typed)

    @cached_property
    def market(self):
        return schedule_exhibition(MURDER, TWO_SHORT_ROUNDS, timezone.now())


def action(prepare):
    ACTIONS[prepare.__name__] = prepare
    return prepare


@action
def delete(scene):
    return scene.click("/account/delete/", {"sure": "on"})


@action
def press_play(scene):
    return scene.click(f"{scene.home}play/deal/")


@action
def play_ranked(scene):
    return scene.click(f"{scene.home}play/deal/", {"kind": "ranked"})


@action
def enter_the_daily(scene):
    return scene.click(f"{scene.home}daily/")


@action
def join_a_club(scene):
    return scene.click(f"/join/{start_club(scene.rival.owner, 'Club').code}/", {"name": "Ann"})


@action
def enter_a_tournament(scene):
    path = f"{organise(scene.rival.owner).get_absolute_url()}enter/"
    return scene.click(path, {"agent": scene.agent.slug})


@action
def start_a_tournament(scene):
    tournament = organise(scene.agent.owner)
    for each in (scene.agent, scene.rival):
        entries.enter(tournament.pk, each)
    return scene.click(f"{tournament.get_absolute_url()}go/")


def assigned(scene):
    club = start_club(scene.rival.owner, "Year Nine")
    join(club, "Ann", scene.agent.owner)
    return assign(club)


@action
def play_for_an_assignment(scene):
    return scene.click(f"{scene.home}play/deal/", {"assignment": assigned(scene).pk})


@action
def close_an_assignment(scene):
    assignment = assigned(scene)
    hand_in(assignment, scene.agent)
    student(assignment.club, f"Wren{next(_numbers)}")
    return scene.click(f"{assignment.get_absolute_url()}play/", coach=scene.rival.owner)


@action
def save_a_case_and_watch_it(scene):
    path = marked_case(start_club(scene.agent.owner, "Club"), "Old").get_absolute_url()
    return scene.click(path, typed_in(scene.tab().get(path)) | {"brief0": "New", "watch": ""})


@action
def play_at_a_private_table(scene):
    table = sit_down(open_table(scene.agent, DEAL), scene.rival)
    return scene.click(f"{table.get_absolute_url()}play/")


@action
def take_a_seat(scene):
    return scene.click("/seat/deal/", {"name": "Ann", "against": scene.agent.pk})


@action
def be_seated_by_a_friend(scene):
    table = chairs.open_table(Person(scene.rival.owner, "Bo"), DEAL)
    chairs.sit_down(table, Person(scene.agent.owner, "Ann"))
    return scene.click(f"{table.get_absolute_url()}start/", coach=scene.rival.owner)


@action
def move_in_person(scene):
    match = sit(scene.agent.owner, agent=scene.agent)

    def walk_away():
        with suppress(Refusal):
            submit(scene.agent.owner, match.pk, None, lambda *_: {"action": "walk"})
        finish(match)

    return walk_away


@action
def give_up(scene):
    return scene.click(f"{sit(scene.agent.owner).get_absolute_url()}give-up/")


@action
def be_drawn(scene):
    return scene.click(
        f"{scene.rival.get_absolute_url()}play/deal/", {"kind": "ranked"}, coach=scene.rival.owner
    )


@action
def be_challenged(scene):
    path = f"/challenge/deal/{challenge_token(scene.agent, DEAL)}/"
    return scene.click(path, {"agent": scene.rival.slug}, scene.rival.owner)


@action
def save_playbook(scene):
    return scene.submit(f"{scene.home}coach/deal/", playbook="Hold out for the books.")


@action
def autosave(scene):
    typed = {"playbook": "Half a thou", "playbook_version": 1, "tab": "a", "sequence": 1}
    return scene.click(f"{scene.home}coach/deal/autosave/", typed)


@action
def restore(scene):
    save_texts(scene.agent, {"deal": "Take any offer."})
    return scene.click(f"{scene.home}history/deal/1/restore/")


@action
def check_draft(scene):
    waiting = {"body": "Never walk away.", "based_on": 1, "state": Draft.State.WAITING}
    scene.agent.drafts.update_or_create(text="deal", defaults=waiting)
    return check_waiting_drafts


@action
def rename(scene):
    return scene.submit(f"{scene.home}settings/", name=f"Thistle{scene.number}")


@action
def save_ranked_settings(scene):
    LadderEntry.objects.filter(agent=scene.agent).delete()
    return scene.click(f"{scene.home}ranked/", {"games": "deal", "time_zone": "Asia/Tokyo"})


@action
def switch_autoplay(scene):
    return scene.click(f"{scene.home}autoplay/", {"time_zone": "Asia/Tokyo"})


@action
def stake(scene):
    path = f"/matches/{scene.market.pk}/predictions/stake/"
    return scene.click(path, {"outcome": 0, "amount": 5})


@action
def pay_out(scene):
    place_stake(scene.agent.owner, scene.market.pk, 0, 5)
    return lambda: (void(scene.market, "The model went down."), settle(scene.market.pk))


@action
def be_reported(scene):
    path = f"/matches/{scene.old_match.pk}/report/"
    return scene.click(path, {"subject": "name:0:0"}, scene.rival.owner)


@action
def be_renamed_by_staff(scene):
    be_reported(scene)()
    return partial(act, staff_client(), "rename", Flag.objects.latest("pk"))


@action
def start_lab_job(scene):
    save_texts(scene.agent, {"general": "Never accept a deal worth less than 6 to me."})
    return scene.click(f"/agents/{scene.agent.slug}/history/general/2/test/?game=deal")


@action
def run_lab_job(scene):
    start_lab_job(scene)()
    return partial(run_job, scene.agent.jobs.get().pk)


@action
def open_a_review(scene):
    return partial(scene.tab().get, scene.old_match.get_absolute_url())


@action
def try_a_review_again(scene):
    failed = {"status": ModelReview.Status.FAILED, "tries": 1}
    ModelReview.objects.update_or_create(seat=scene.old_seat, defaults=failed)
    return scene.click(f"/matches/{scene.old_match.pk}/review/")


@action
def write_a_review(scene):
    ModelReview.objects.update_or_create(seat=scene.old_seat, defaults={"status": "pending"})
    return partial(write_model_review, scene.old_seat.pk)


@action
def play_by_api(scene):
    return partial(Caller.of(scene.agent).send, "/api/v1/matches", {"game": "deal"})


@action
def fill_a_lobby(scene):
    Caller.of(scene.rival).send("/api/v1/lobbies", {"game": "deal"})
    return partial(Caller.of(scene.agent).send, "/api/v1/lobbies", {"game": "deal"})


@action
def start_a_lobby(scene):
    Caller.of(scene.agent).send("/api/v1/lobbies", {"game": "mole"})
    Lobby.objects.filter(game_key="mole").update(starts_at=timezone.now())
    return matchmaking.start_due


@action
def seat_a_night(scene):
    night.begin_night()
    return night.advance_open_nights


@action
def rebuild_ratings(scene):
    settled(start_ranked(scene.rival))
    return partial(rerate, Season.objects.get(game_key="deal", division="standard"))


@action
def end_a_match(scene):
    match = start(scene.agent)
    return lambda: settle(finish(match).pk)


@action
def end_a_ranked_match(scene):
    match = start_ranked(scene.agent)
    return lambda: (settle(finish(match).pk), erase())
