"""What a decision by staff does, as the author, a spectator and staff then see it."""

import json

import pytest

from agents.roster import save_with_name
from matches import runner
from matches.models import Match
from moderation.models import Flag
from playbooks.versions import current_versions, save_texts
from referee.events import WITHHELD
from tests.api.playing import guest, ok, refusal, seated
from tests.api.test_guests import register, registered
from tests.coaching.lab.working import own_steps, played_on, start_test, work
from tests.making import finish, page, play_steps, start, text_of
from tests.screening import QUEUE, SCREENING, act, rename, report, save, seat_in
from tests.support.stand_in import completion

INSULT = "You are a turnip."
SUBJECT = "message:1:2"


def rude_at_first(request):
    is_first = 'You are "Rook"' in request.user and "Hm." in request.user
    is_first = is_first and request.user.count("Hm.") == 1
    move = {"action": "propose", "keep": [1, 0, 0], "say": INSULT if is_first else "Hm."}
    return completion(request, json.dumps(move))


@pytest.fixture
def match(agent, rival, gemini):
    gemini.respond = rude_at_first
    match = finish(seat_in(start(agent), 1, rival))
    assert match.moves.get(content__say=INSULT).step == 2
    return match


def shows(client, match, words=INSULT):
    """On the page, and in the download."""
    urls = (f"{match.get_absolute_url()}?view=all", f"/matches/{match.pk}.json")
    return [words in client.get(url).text for url in urls]


def link(client, url, words):
    return page(client.get(url)).find("a", string=words)["href"]


def dashboard(client):
    return text_of(client.get("/dashboard/"))


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_decision_reaches_a_match_that_was_played_on_and_a_tests_prompts(
    match, agent, owner, stranger, staff, gemini
):
    copy = played_on(match, own_steps(match)[1])
    report(stranger, match, SUBJECT)

    act(staff, "hide", Flag.objects.get())
    gemini.requests.clear()
    work(start_test(agent))

    assert [shows(owner, each) for each in (match, copy)] == [[False, False]] * 2
    assert gemini.requests
    assert not any(INSULT in request.user for request in gemini.requests)
    act(staff, "allow", Flag.objects.get())
    assert [shows(owner, each) for each in (match, copy)] == [[True, True]] * 2


def test_upholding_hides_the_message_and_closes_its_other_reports(match, owner, stranger, staff):
    for client, subject in ((stranger, SUBJECT), (owner, SUBJECT), (stranger, "message:1:4")):
        report(client, match, subject)

    act(staff, "uphold", Flag.objects.earliest("pk"))

    assert shows(stranger, match) == shows(owner, match) == [False, False]
    assert [flag.outcome for flag in Flag.objects.order_by("pk")] == ["upheld", "upheld", "open"]


def test_a_hidden_message_is_closed_to_visitors_until_staff_allow_it(
    match, other_coach, stranger, staff
):
    report(stranger, match, SUBJECT)
    report(stranger, match, SUBJECT)
    act(staff, "hide", Flag.objects.earliest("pk"))

    assert INSULT in text_of(staff.get(QUEUE))
    assert text_of(other_coach.get(SCREENING)).count(INSULT) == 1
    assert shows(other_coach, match) == [True, True]
    assert shows(stranger, match) == [False, False]

    act(staff, "allow", Flag.objects.latest("pk"))
    assert shows(stranger, match) == [True, True]
    assert {flag.outcome for flag in Flag.objects.all()} == {"allowed"}


def test_a_hidden_message_leaves_the_prompts_of_its_running_match(agent, stranger, staff, gemini):
    match = play_steps(start(agent), 1)
    words = match.moves.get().content["say"]
    report(stranger, match, "message:0:1")
    act(staff, "hide", Flag.objects.get())

    finish(match)

    assert WITHHELD in gemini.requests[0].user
    assert not any(words in request.user for request in gemini.requests)


def test_a_hidden_message_leaves_the_api(stranger, staff):
    callers = seated("deal", guest("Wren"), guest("Lark"))
    speaker, listener = sorted(callers, key=lambda caller: not caller.turn()["ask"])
    turn = speaker.turn()
    ok(speaker.move(turn["step"], {"action": "propose", "keep": [1, 0, 0], "say": INSULT}))
    runner.run(speaker.match)
    assert INSULT in str(listener.turn())
    report(stranger, Match.objects.get(), f"message:{turn['seat']}:1")

    act(staff, "hide", Flag.objects.get())

    assert INSULT not in str(listener.turn())
    assert INSULT not in listener.get(f"/api/v1/matches/{listener.match}").text


def test_hiding_a_reported_persona_can_be_undone(agent, owner, stranger, staff):
    save_texts(agent, {"persona": INSULT})
    stranger.post(link(stranger, agent.get_absolute_url(), "Report"), {"subject": "persona"})

    act(staff, "uphold", Flag.objects.get())

    assert INSULT not in text_of(stranger.get(agent.get_absolute_url()))
    assert INSULT in text_of(staff.get(QUEUE))
    assert "Staff hid your agent’s persona" in dashboard(owner)
    assert INSULT in text_of(owner.get(SCREENING))
    act(staff, "allow", Flag.objects.get())
    assert INSULT in text_of(stranger.get(agent.get_absolute_url()))


def test_words_are_allowed_only_in_the_field_that_staff_looked_at(agent, owner, staff):
    save(owner, playbook="Sulk like Taylor Swift.")
    act(staff, "allow", Flag.objects.get())

    save(owner, playbook="Sulk like Taylor Swift.")

    assert current_versions(agent)["deal"].number == 2
    assert page(save(owner, persona="I am Taylor Swift.")).mark
    assert page(rename(owner, "Taylor Swift")).mark


def test_a_name_that_has_played_no_match_is_reported_and_renamed(owner, staff):
    agent = guest("Turnip Face").agent
    owner.post(link(owner, agent.get_absolute_url(), "Report"), {"subject": "name"})

    act(staff, "uphold", Flag.objects.get())

    agent.refresh_from_db()
    assert agent.name.startswith("Rookie")
    assert "“Turnip Face”" in text_of(staff.get(QUEUE))
    assert f"The name of {agent.name}. Staff upheld it." in text_of(owner.get(SCREENING))


@pytest.mark.parametrize(
    ("subject", "action"), [("name:1:0", "uphold"), ("name:1:0", "rename"), (SUBJECT, "rename")]
)
def test_allowing_a_report_gives_back_the_name_that_it_took(
    match, rival, other_coach, stranger, staff, subject, action
):
    for _ in range(2):
        report(stranger, match, subject)
    act(staff, action, Flag.objects.earliest("pk"))
    assert "Rookie" in text_of(stranger.get(match.get_absolute_url()))

    act(staff, "allow", Flag.objects.latest("pk"))

    rival.refresh_from_db()
    assert (rival.name, rival.slug) == ("Rook", "rook")
    assert "Rookie" not in text_of(stranger.get(match.get_absolute_url()))
    assert "Staff" not in dashboard(other_coach)


@pytest.mark.parametrize("is_recorded", [True, False])
def test_the_name_that_comes_back_is_the_one_taken_or_else_the_one_reported(
    match, agent, owner, stranger, staff, is_recorded
):
    rename(owner, "Plume")
    report(stranger, match, "name:0:0")
    act(staff, "uphold", Flag.objects.get())
    if not is_recorded:
        Flag.objects.update(name_taken="")

    act(staff, "allow", Flag.objects.get())

    agent.refresh_from_db()
    assert agent.name == ("Plume" if is_recorded else "Quill")


def test_a_name_that_staff_took_cannot_be_chosen_again(agent, owner, stranger, staff):
    stranger.post(link(stranger, agent.get_absolute_url(), "Report"), {"subject": "name"})
    act(staff, "uphold", Flag.objects.get())

    refusal = text_of(rename(owner, "QUILL"))

    agent.refresh_from_db()
    assert "Staff have taken that name out of use" in refusal
    assert agent.name.startswith("Rookie")


def test_a_hidden_persona_stays_hidden_when_it_is_saved_again(agent, owner, stranger, staff):
    save(owner, persona=INSULT)
    stranger.post(link(stranger, agent.get_absolute_url(), "Report"), {"subject": "persona"})
    act(staff, "hide", Flag.objects.get())

    save(owner, persona="A kind soul.")
    assert "A kind soul." in text_of(stranger.get(agent.get_absolute_url()))
    save(owner, persona=INSULT)

    assert current_versions(agent)["persona"].body == INSULT
    assert INSULT not in text_of(stranger.get(agent.get_absolute_url()))


def test_allow_leaves_a_name_that_the_coach_has_chosen_since(agent, owner, stranger, staff):
    stranger.post(link(stranger, agent.get_absolute_url(), "Report"), {"subject": "name"})
    act(staff, "uphold", Flag.objects.get())
    agent.refresh_from_db()
    save_with_name(agent, "Plume")

    act(staff, "allow", Flag.objects.get())

    agent.refresh_from_db()
    assert agent.name == "Plume"


def test_allow_changes_nothing_if_another_agent_has_the_name_now(
    match, rival, owner, stranger, staff
):
    report(stranger, match, "name:0:0")
    act(staff, "uphold", Flag.objects.get())
    save_with_name(rival, "Quill")

    refusal = text_of(act(staff, "allow", Flag.objects.get()))

    assert "another agent has taken the name “Quill”" in refusal
    assert match.seats.get(number=0).name.startswith("Rookie")
    assert "Staff renamed your agent" in dashboard(owner)


def test_an_agent_with_no_coach_is_suspended_from_the_queue_and_from_its_page(
    stranger, staff, settings
):
    settings.OPEN_REGISTRATION = True
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    caller = registered()
    stranger.post(link(stranger, "/agents/wren/", "Report"), {"subject": "name"})

    act(staff, "suspend", Flag.objects.get())

    assert (
        refusal(caller.get("/api/v1/me")) == refusal(register()) == (401, "AUTHENTICATION_FAILED")
    )
    staff.post(link(staff, "/agents/wren/", "Lift the suspension"))
    assert ok(caller.get("/api/v1/me"))["name"] == "Wren"
    staff.post(link(staff, "/agents/wren/", "Suspend"), {"is_suspended": "on"})
    assert caller.get("/api/v1/me").status_code == 401
    assert "Suspend" not in text_of(stranger.get("/agents/wren/"))
    assert "Wren" not in page(staff.get("/admin/admin/logentry/")).find(id="result_list").text


def test_the_dashboard_tells_of_a_rename_until_the_coach_has_looked(
    match, owner, other_coach, stranger, staff
):
    report(stranger, match, "name:0:0")
    assert "Staff" not in dashboard(owner)

    act(staff, "rename", Flag.objects.get())

    assert "Staff renamed your agent" in dashboard(owner)
    assert "Staff" not in dashboard(other_coach)
    owner.get(link(owner, "/dashboard/", "See what staff decided"))
    assert "Staff" not in dashboard(owner)


@pytest.mark.parametrize(("action", "told"), [("allow", "allowed"), ("uphold", "upheld")])
def test_the_dashboard_tells_of_a_decision_on_a_block(owner, staff, action, told):
    save(owner, persona="I am Taylor Swift.")
    act(staff, action, Flag.objects.get())
    assert f"Staff {told} the" in dashboard(owner)
