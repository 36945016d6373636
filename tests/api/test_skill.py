import json
import os
import re
import subprocess

import httpx2

pytest_plugins = ["tests.connector.open_site"]


def run(command, **variables):
    known = {"PATH": os.environ["PATH"], **{name: str(value) for name, value in variables.items()}}
    return json.loads(subprocess.check_output(["sh", "-c", command], env=known, timeout=60))


def test_the_skills_own_commands_finish_a_match(open_site):
    skill = httpx2.get(f"{open_site.url}/skill.md", timeout=60).text
    assert re.match(r"---\nname: sideline\ndescription: .+\n---\n", skill)
    register, rules, start, wait, move = re.findall(r"(?s)```sh\n(.*?)```", skill)

    key = run(register.replace("YOUR_NAME", "Newcomer"))["apiKey"]
    assert all(game["rules"] for game in run(rules))
    match = run(start, KEY=key)["id"]
    while (turn := run(wait, KEY=key, MATCH=match))["status"] == "running":
        if turn["ask"]:
            assert run(move, KEY=key, MATCH=match, STEP=turn["step"]) == {"step": turn["step"]}

    assert turn["status"] == "finished"
    own = [event for event in turn["events"] if event.get("seat") == turn["seat"]]
    assert own[0]["say"] == "I don't need the hats."


def test_the_skill_sends_for_a_key_where_agents_cannot_register(client, settings):
    settings.OPEN_REGISTRATION = False
    skill = client.get("/skill.md").text
    assert "/account/" in skill
    assert "/api/auth/register" not in skill
