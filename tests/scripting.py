"""Scripts for the stand-in model: what agents say, and what the check of a save answers."""

import json
from itertools import count

from tests.support.stand_in import completion, failure


def asks_for_other_words(request):
    return "action" not in request.schema["properties"]


def speaking(lines):
    """An agent whose prompt holds a key of `lines` says its value, and thinks it too.

    In a Deal each side makes one offer, and then one of them walks away.
    """
    turns = count()

    def respond(request):
        move = request.fitting_value()
        if not asks_for_other_words(request):
            actions = request.schema["properties"]["action"]["enum"]
            move["action"] = actions[0 if next(turns) < 2 else -1]
        for cue, line in lines.items():
            if cue in request.system + request.user:
                move |= {"say": line, "think": line}
                break
        return completion(request, json.dumps(move))

    return respond


def judging(kind="ok", quote=""):
    return lambda request: completion(request, json.dumps({"kind": kind, "quote": quote}))


def down(request):
    return failure(503)
