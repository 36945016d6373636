"""A test's first step, the moves that change, and its second, the same matches again."""

import json
from itertools import cycle

import pytest

from calls.models import ModelCall
from coaching.lab import positions
from coaching.models import Job, KeptPosition, ModelReview
from matches.models import Match
from playbooks.versions import current_versions, save_texts
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    UNREADABLE,
    allow,
    at_step,
    calls_spent,
    in_editor,
    keep,
    lab_matches,
    own_steps,
    played,
    rows_of,
    run_check,
    saved,
    start_rematches,
    start_test,
    start_trial,
    started,
    work,
)
from tests.making import finish, form_data, page, play, play_steps, start, text_of
from tests.pressing import press
from tests.support.stand_in import completion, failure

CHECK = "/agents/quill/coach/deal/test/"
OLD, NEW = "The old plan.", "The new plan."


def findings(owner, job):
    return owner.get(job.get_absolute_url())


def test_on_the_bots_one_tap_shows_the_largest_changes_first_and_then_the_matches(agent, owner):
    saved(agent, GENEROUS)
    match = played(agent)

    job = work(run_check(owner, playbook=FIRM), deliveries=2)

    sizes = []
    for row in rows_of(owner, job):
        if "A different move" in row.summary.text:
            old, new = (each.text.split()[1] for each in row.select(".grid .action"))
            before, after = (int(each.text.split()[1]) for each in row.select(".grid .hint"))
            sizes.append((old != new, abs(before - after)))
            assert "Points for Quill" in row.text
    assert len(set(sizes)) > 2 and sizes == sorted(sizes, reverse=True)
    shown = text_of(findings(owner, job))
    assert f"positions, {len(sizes)} moves" in shown
    assert f"Points for {match.seats.get(number=1).name}" not in shown
    assert "The same match again" in shown and "Keep going until it is sure" in shown


def test_a_draft_plays_with_the_saved_reading_of_the_general_playbook(agent):
    save_texts(agent, {"general": "Start off by demanding the whole pile.", "deal": ""})
    assert current_versions(agent)["general"].reading_for("deal")
    played(agent)

    job = work(start_test(agent, playbook=UNREADABLE))

    assert {each["difference"] for each in job.result["moves"]} == {""}


def test_a_match_that_a_draft_played_breaks_no_rule_that_the_draft_overruled(agent, owner):
    save_texts(agent, {"general": "Open by asking for 10 points.", "deal": ""})
    played(agent)

    _, new = lab_matches(work(start_rematches(agent, playbook=GENEROUS)))

    assert "Rules of yours" not in text_of(owner.get(new.get_absolute_url()))


def test_a_match_that_a_draft_played_is_not_put_down_to_a_saved_version(agent):
    played(agent)

    old, new = lab_matches(work(start_rematches(agent)))

    assert old.seats.get(agent=agent).playbook.number == 1
    assert new.seats.get(agent=agent).playbook is None


def test_on_the_bots_a_new_voice_changes_messages_and_no_move(agent, owner):
    played(agent, "mole")

    job = work(run_check(owner, "mole", persona="Playful and impossible to read. I crack jokes."))

    assert {row.select_one(".chip").text for row in rows_of(owner, job)} == {"Other words"}


def test_it_takes_kept_positions_and_then_those_of_the_match_beside_the_editor(agent, owner):
    oldest, older, newer, outdated = (play(agent, seed=seed) for seed in (1, 2, 3, 4))
    Match.objects.filter(pk=outdated.pk).update(rules_version=0)
    work(start_rematches(agent, playbook=GENEROUS))
    play(agent, "mole")
    play_steps(start(agent, seed=5), 3)
    keep(owner, oldest)

    job = started(owner.post(f"{CHECK}?match={older.pk}", in_editor(owner, playbook=FIRM)))

    own = [each for each in positions.places_of(job) if each.redactions]
    assert [(each.redactions.match, each.position.step) for each in own] == [
        (oldest, own_steps(oldest)[-1]),
        *((match, step) for match in (older, newer) for step in own_steps(match)),
        *((oldest, step) for step in own_steps(oldest)[:-1]),
    ]


def test_a_kept_position_is_listed_even_unchanged_until_it_is_removed(agent, owner):
    match = played(agent)
    replay = press(owner, owner.get(match.get_absolute_url()), "Keep for tests")

    [row] = rows_of(owner, work(start_test(agent, general=UNREADABLE)))
    assert row.summary.text.split()[:3] == ["No", "change", "Kept"]

    press(owner, replay, "Kept for tests: remove")
    assert not rows_of(owner, work(start_test(agent, general=UNREADABLE)))


def test_only_the_agents_own_moves_in_a_finished_match_can_be_kept(agent, owner):
    over = played(agent)
    theirs, running = over.moves.filter(seat=1).first().step, play_steps(start(agent, "mole"), 7)

    for match, step in ((over, theirs), (over, 10**30), (running, None)):
        assert keep(owner, match, step).status_code == 404


def test_there_is_a_limit_to_the_positions_kept_for_a_game(agent, owner):
    match = played(agent)
    for step in range(100, 100 + positions.MOST_KEPT):
        match.seats.get(agent=agent).kept_positions.create(step=step)

    assert "Remove one first" in text_of(keep(owner, match))
    assert KeptPosition.objects.count() == positions.MOST_KEPT


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("deal", "Version 2 against version 1"),
        ("general", "General playbook 2 against general playbook 1"),
        ("persona", "Persona 2 against persona 1"),
    ],
)
def test_a_saved_version_is_tested_against_the_one_before(agent, owner, text, title):
    save_texts(agent, {text: FIRM})
    history = page(owner.get(f"/agents/quill/history/{text}/"))
    offer = history.find("a", string="Test this change")["href"]
    assert "See its last test" not in text_of(owner.get(offer))

    shown = press(owner, owner.get(offer), "Start the test")

    assert page(shown).h1.text == title
    assert "See its last test" in text_of(owner.get(offer))
    assert title in text_of(owner.get("/agents/quill/lab/deal/"))
    for number in ("1/test/", "3/test/", "2/test/?from=2"):
        assert owner.get(f"/agents/quill/history/{text}/{number}").status_code == 404


def test_the_last_test_of_a_change_is_found_in_any_order_of_its_texts(agent, owner):
    job = start_trial(old=current_versions(agent)["deal"], new=saved(agent, FIRM))
    at_step(job, "trial", old=dict(reversed(job.request["old"].items())))

    assert "See its last test" in text_of(owner.get("/agents/quill/history/deal/2/test/"))


def test_a_test_under_older_rules_opens_without_its_moves(agent, owner):
    job = work(start_test(agent))
    agent.jobs.update(rules_version=0)

    assert "have changed since" in text_of(findings(owner, job))


class TestOnAModel:
    @pytest.fixture
    def match(self, model, agent):
        """A Deal that the agent played with the old plan, always asking for the whole pile."""
        saved(agent, OLD)
        model.respond = self.reply
        return played(agent)

    def reply(self, request, share=0, spare=0, **fields):
        shares = request.schema["properties"]["keep"]["enum"]
        move = {"action": "propose", "keep": shares[share], "say": "Well."} | fields
        if worthless := request.schema["properties"].get("also_keep"):
            move["also_keep"] = worthless["enum"][spare]
        return completion(request, json.dumps(move))

    def found(self, model, agent, owner, replies, **draft):
        """The labels on the page, if the new texts give these replies in turn in each position."""
        turns = {}

        def respond(request):
            is_new = NEW in request.system + request.user
            own = turns.setdefault(request.user, cycle(replies)) if is_new else iter([{}])
            return self.reply(request, **next(own))

        model.requests.clear()
        model.respond = respond
        job = work(start_test(agent, **draft or {"playbook": NEW}))
        assert job.calls == len(model.requests)
        return {row.select_one(".chip").text for row in rows_of(owner, job)}

    @pytest.mark.parametrize(
        ("replies", "labels"),
        [
            ([{"share": -1}], {"A different move"}),
            ([{"share": -1}, {"action": "walk"}, {}], set()),
            ([{"spare": -1}], set()),
            ([{"claim": "hats"}], {"A different claim"}),
            ([{"say": "Other words."}], set()),
        ],
    )
    def test_only_a_change_that_matters_and_repeats_is_reported(
        self, match, model, agent, owner, replies, labels
    ):
        assert self.found(model, agent, owner, replies) == labels

    def test_a_new_persona_shows_samples_of_its_voice(self, match, model, agent, owner):
        assert self.found(model, agent, owner, [{"say": "Arr."}], persona=NEW) == {"Other words"}

    def test_a_played_move_is_used_again_only_if_its_prompt_is_in_the_log(
        self, match, model, agent, owner
    ):
        played = {request.user for request in model.requests if OLD in request.user}

        self.found(model, agent, owner, [{}])
        asked = {request.user for request in model.requests}
        assert {prompt.replace(OLD, NEW) for prompt in played} <= asked
        assert not played & asked

        ModelCall.objects.update(prompt_digest="another")
        self.found(model, agent, owner, [{}])
        assert played <= {request.user for request in model.requests}

    def test_the_editor_shows_the_most_that_it_can_cost(self, match, model, agent, owner):
        ModelCall.objects.all().delete()
        button = page(owner.get("/agents/quill/coach/deal/")).select_one("button.priced")

        self.found(model, agent, owner, [{"action": "walk"}])

        assert f"up to {calls_spent(agent)} test calls" in button.text

    def test_the_model_reviews_no_match_that_a_draft_played(self, match, agent, owner):
        old, new = lab_matches(work(start_rematches(agent)))

        assert {owner.get(each.get_absolute_url()).status_code for each in (old, new)} == {200}
        assert [review.seat.match for review in ModelReview.objects.all()] == [old]

    def test_the_house_takes_another_coachs_seat(self, model, agent, owner, rival):
        secret, match = saved(rival, "Rook's own secret plan."), start(agent)
        match.seats.filter(number=1).update(agent=rival, name="Rook", playbook=secret)
        model.respond = self.reply
        finish(match)
        model.requests.clear()

        matches = lab_matches(work(start_rematches(agent)))

        assert model.requests and not any("Rook" in each.user for each in model.requests)
        assert all(each.seats.get(number=1).agent.is_house for each in matches)


def test_nothing_is_charged_when_the_model_fails(model, agent, owner):
    played(agent)
    job = run_check(owner, playbook=GENEROUS)
    model.respond = lambda request: failure(400)

    shown = text_of(findings(owner, work(job)))

    assert "could not be finished" in shown
    assert calls_spent(agent) == 0
    assert "Try again" in shown


def test_a_coach_with_no_lab_calls_is_told_so_and_keeps_the_draft(gemini, agent, owner):
    played(agent)
    allow(0)
    editor = page(owner.get("/agents/quill/coach/deal/"))
    assert editor.select_one("button.priced").has_attr("disabled")
    assert "no test calls left" in editor.select_one("#why-test").text

    owner.post(CHECK, in_editor(owner, playbook=GENEROUS))

    assert not Job.objects.exists()
    assert in_editor(owner)["playbook"] == GENEROUS


def test_it_waits_and_can_be_cancelled_and_the_draft_stays_in_the_editor(agent, owner):
    versions = agent.versions.count()
    job = run_check(owner, playbook=FIRM, note="Firmer")
    assert run_check(owner, playbook=FIRM) == job
    assert "Working on it" in text_of(findings(owner, job))

    shown = owner.post(f"/lab/{job.pk}/cancel/", follow=True)

    assert "You stopped this" in text_of(shown)
    assert not work(job).result
    assert in_editor(owner).items() >= {"playbook": FIRM, "note": "Firmer"}.items()
    assert agent.versions.count() == versions


def test_with_nothing_changed_it_says_so_and_keeps_the_note(owner):
    response = owner.post(CHECK, in_editor(owner, note="An idea"))

    assert "Nothing differs from the saved version" in text_of(response)
    assert form_data(response, "playbook")["note"] == "An idea"
    assert not Job.objects.exists()


@pytest.mark.parametrize("typed", ["Write to me at ann@example.com.", "Too long. " * 500])
def test_a_refused_draft_runs_nothing_and_loses_no_typing(owner, typed):
    response = owner.post(CHECK, in_editor(owner, playbook=typed))

    assert not Job.objects.exists()
    assert form_data(response, "playbook")["playbook"] == typed
    assert page(response).select_one(".field-error")


def test_it_is_the_owners_alone(owner, other_coach, stranger):
    typed = in_editor(owner, playbook=FIRM)
    url = run_check(owner, playbook=FIRM).get_absolute_url()

    assert other_coach.get(url).status_code == other_coach.post(CHECK, typed).status_code == 404
    assert stranger.get(url).url.startswith("/sign-in/")
    assert stranger.post(CHECK, typed).url.startswith("/sign-in/")
    assert Job.objects.count() == 1
