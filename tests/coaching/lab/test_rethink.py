import json

from django.urls import reverse

from matches.models import Match
from playbooks.versions import save_texts
from referee.catalog import load_game
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    in_editor,
    own_steps,
    played,
    saved,
    what_now,
    work,
)
from tests.making import finish, page, start, text_of
from tests.support.stand_in import completion


def test_the_current_version_gets_exactly_the_old_view(model, agent, owner, game):
    saved(agent, "The old plan.", game.key)
    match = played(agent, game.key)
    then = [request for request in model.requests if "The old plan." in request.user][-1]
    saved(agent, "The new plan.", game.key)
    model.requests.clear()

    work(what_now(owner, match, own_steps(match)[-1]))

    [now] = model.requests
    assert (now.system, now.schema) == (then.system, then.schema)
    assert now.user == then.user.replace("The old plan.", "The new plan.")


def test_the_two_moves_stand_side_by_side_under_their_versions(agent, owner):
    saved(agent, GENEROUS)
    match = played(agent)
    same = work(what_now(owner, match))
    saved(agent, FIRM)
    changed = work(what_now(owner, match))

    assert "Now version 2 No change" in text_of(owner.get(same.get_absolute_url()))
    shown = owner.get(changed.get_absolute_url())
    assert "Then version 2" in text_of(shown)
    assert "Now version 3 A different move" in text_of(shown)
    then, now = page(shown).select(".grid .action")
    assert then.text != now.text


def test_another_speech_is_not_the_same_and_the_text_that_changed_is_named(agent, owner):
    match = played(agent, "mole")
    speech = match.moves.filter(seat=0, content__action="speak").first()
    save_texts(agent, {"general": "Be brief.", "persona": "Playful. I crack jokes all day."})
    job = work(what_now(owner, match, speech.step))
    now = "Now version 1 with general playbook 2 and persona 2 Only the words differ"
    assert now in text_of(owner.get(job.get_absolute_url()))

    job.result = {name: job.result[name] for name in ("version", "move")}
    job.save()
    save_texts(agent, {"general": "Be briefer."})

    assert now in text_of(owner.get(job.get_absolute_url()))


def test_it_says_that_an_unsaved_or_waiting_edit_is_left_out(agent, owner):
    url = work(what_now(owner, played(agent))).get_absolute_url()
    assert "left out" not in text_of(owner.get(url))

    owner.post(reverse("autosave", args=["quill", "deal"]), in_editor(owner, playbook=FIRM))
    assert "edit to the Deal playbook is left out. Save it" in text_of(owner.get(url))
    agent.drafts.update(state="waiting")
    assert "still waiting for its check" in text_of(owner.get(url))


def test_the_house_takes_another_coachs_seat(gemini, agent, owner, rival):
    secret = saved(rival, "Rook's own secret plan.")
    match = start(agent)
    match.seats.filter(number=1).update(agent=rival, name="Rook", playbook=secret)

    def haggling(request):
        is_rook = secret.body in request.user
        think, say = (
            ("A private notion.", "Trust Rook.") if is_rook else ("Rook lies.", "No, Rook.")
        )
        move = {"action": "propose", "keep": [1, 1, 1], "think": think, "say": say}
        return completion(request, json.dumps(move))

    gemini.respond = haggling
    finish(match)
    assert "A private notion." in str(list(match.moves.values("content")))
    gemini.requests.clear()
    gemini.respond = lambda request: completion(request, '{"action": "propose", "keep": [1, 0, 0]}')

    job = work(what_now(owner, match, own_steps(match)[1], play_on=""))

    sent = [request.system + request.user for request in gemini.requests]
    assert len(sent) > 1
    assert not any(secret.body in prompt or "notion" in prompt for prompt in sent)
    lab_match = Match.objects.get(pk=job.result["match"])
    stand_in = lab_match.seats.get(number=1)
    assert stand_in.agent.is_house
    assert load_game("deal").house_playbooks[stand_in.name] in sent[1]
    rows = str([*lab_match.moves.values(), *lab_match.events.values(), *lab_match.seats.values()])
    assert f"Trust {stand_in.name}." in owner.get(f"/matches/{stand_in.match_id}.json").text
    assert "Rook" not in rows
    assert "notion" not in rows


def test_only_the_agents_own_moves_in_a_finished_match_can_be_replayed(agent, owner):
    over = played(agent)
    theirs = over.moves.filter(seat=1).first().step
    running = start(agent)

    for match, step in ((over, theirs), (over, 0), (over, 10**30), (running, 1)):
        assert owner.post(f"/matches/{match.pk}/moves/{step}/what-now/").status_code == 404


def test_a_match_under_older_rules_offers_no_tools_and_its_jobs_still_open(agent, owner):
    match = played(agent)
    job = work(what_now(owner, match))
    assert "What would it do now?" in text_of(owner.get(match.get_absolute_url()))

    Match.objects.update(rules_version=0)
    agent.jobs.update(rules_version=0)

    assert "What would it do now?" not in text_of(owner.get(match.get_absolute_url()))
    again = owner.post(
        "/agents/quill/play/deal/", {"kind": "practice", "setup": match.pk}, follow=True
    )
    assert "cannot be played again" in text_of(again)
    assert "have changed since" in text_of(owner.get(job.get_absolute_url()))
