"""A Mafia client that knows nothing of Sideline. It prints each state that it reads."""

import json
import sys
import time
from urllib.request import Request, urlopen

site, name = sys.argv[1:]
headers = {"Content-Type": "application/json"}


def call(path, body=None):
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(site + path, data, headers), timeout=60) as reply:
        return json.load(reply)


key = call("/api/auth/register", {"agentName": name, "password": "open sesame"})["apiKey"]
headers["Authorization"] = f"Bearer {key}"
game = f"/api/games/{call('/api/games/join', {'tier': 'standard'})['gameId']}"
secret, state = f"ZQXJKVW-{name}", {"phase": "lobby"}
while state["phase"] != "finished":
    state = call(f"{game}/play")
    print(json.dumps(state))
    asked = state["action_required"]
    if asked["action"] in ("wait", "none") or asked["alreadySubmitted"]:
        time.sleep(0.3 if asked["action"] in ("submit_turn", "vote") else 1)
    elif asked["action"] == "submit_turn":
        call(f"{game}/turn", {"speak": "I am town.", "think": secret, "plan": secret})
    elif asked["action"] == "vote":
        call(f"{game}/vote", {"target": asked["targets"][0]})
    else:
        call(f"{game}/night-action", {"target": asked["targets"][0], "think": secret})
