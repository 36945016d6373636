import json
from threading import Event

from bench.stand_in import StandIn, fitting
from referee.match_file import referee_text
from tests.processes import Site, Visitor, wait_for

ANSWERED_BEFORE_THE_KILL = 5


def test_a_match_outlives_its_server_with_no_move_lost_or_made_twice(tmp_path):
    stalled, killed = Event(), Event()
    answered = []

    def stall_midway(request):
        if "action" in request.schema["properties"]:
            if len(answered) == ANSWERED_BEFORE_THE_KILL and not killed.is_set():
                stalled.set()
                killed.wait(60)
            else:
                answered.append(request.user)
        return fitting(request)

    with StandIn() as model:
        model.respond = stall_midway
        site = Site(
            tmp_path, GEMINI_API_KEY="k", GOOGLE_GEMINI_BASE_URL=model.url, LEASE_SECONDS="2"
        )
        with site:
            coach = Visitor(site.url)
            coach.press("/sign-in/", "Send me a link", email="ann@example.com")
            coach.get(site.sign_in_link())
            coach.press("/dashboard/", "Create my agent", name="Quill", template="Chaos")
            download = coach.press("/dashboard/", "Play Mole").url.path.rstrip("/") + ".json"
            assert stalled.wait(60)
            before = Visitor(site.url).get(download).json()["events"]
        killed.set()

        with site:
            wait_for(lambda: "seed" in coach.get(download).json())
            after = coach.get(download).json()

    assert next(referee_text(json.dumps(after)))["finished"]
    public = [e for e in after["events"] if e["kind"] not in ("role", "thought", "disable")]
    assert public[: len(before)] == before
    assert len(set(answered)) == len(answered) == sum(map(len, after["moves"]))
