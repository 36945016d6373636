from coaching.models import Job
from playbooks.versions import save_texts
from referee.catalog import load_game
from tests.coaching.lab.working import (
    FIRM,
    GENEROUS,
    in_editor,
    played,
    run_check,
    run_drills,
    saved,
    start_trial,
    what_now,
    work,
)
from tests.making import page


def listed(owner):
    rows = page(owner.get("/agents/quill/lab/deal/")).select(".listing > div")
    return [" ".join(row.get_text(" ").split()) for row in rows]


def test_the_list_gives_each_jobs_versions_and_result(agent, owner):
    generous = saved(agent, GENEROUS)
    match = played(agent)
    work(run_check(owner, playbook=f"{GENEROUS}\nThink of the sea."))
    work(run_drills(owner, data=in_editor(owner, playbook=FIRM)))
    firm = saved(agent, FIRM)
    save_texts(agent, {"general": "Be brief."})
    work(what_now(owner, match))
    owner.post(f"/lab/{work(start_trial(owner, firm, generous)).pk}/cancel/")
    opinion = {"notes": [], "old": "", "new": "Be firm."}
    agent.jobs.create(game_key="deal", kind="advice", status="done", request={}, result=opinion)

    advice, trial, rethink, drills, check = listed(owner)

    assert advice.endswith("Version 3 with general playbook 2 It offered an edit.")
    assert trial == "Trial Version 3 against version 2 No verdict, after 1 pair."
    assert rethink.endswith("3 with general playbook 2 against version 2 A different move.")
    assert drills.startswith("Drills Version 3 against version 2 Passed ")
    assert f"of {len(load_game('deal').drills)}. It fixed" in drills
    assert check.startswith("Quick check A draft against version 2 In ")
    assert check.endswith("nothing changed. The bots gave no estimate.")


def test_work_that_is_unfinished_or_under_older_rules_is_listed_without_a_result(agent, owner):
    work(what_now(owner, played(agent))), work(run_drills(owner))
    Job.objects.update(rules_version=0)
    run_check(owner, playbook=FIRM)

    assert listed(owner) == [
        "Quick check A draft against version 1",
        "Drills Version 1",
        "What would it do now? Version 1",
    ]
