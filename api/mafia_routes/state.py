"""Translating a seat's view of a Mafia match into the form that Mafia clients read."""

from collections.abc import Sequence

from api.models import Lobby
from matches.models import Match
from matches.outside import SeatSnapshot
from referee.asks import Ask, Target
from referee.events import Event
from referee.shapes import JsonObject, Names
from referee.views import first, of_kind

GAME_KEY = "mafia"
TURNS_A_DAY = 5
PHASES = {"night": "night", "day": "day_discussion", "ballot": "voting"}
# By phase: the action's name, its route and its fields.
ACTIONS = {
    "night": ("night_action", "night-action", ["target", "think"]),
    "day_discussion": (
        "submit_turn",
        "turn",
        ["speak", "think", "plan", "emotions", "suspicions", "bluff"],
    ),
    "voting": ("vote", "vote", ["target"]),
}


def phase_of(match: Match, events: Sequence[Event]) -> str:
    if not match.is_running:
        return "finished"
    *_, latest = of_kind(events, *PHASES)
    return PHASES[latest.kind]


def phase_asking(ask: Ask) -> str:
    return "night" if ask.secret else "day_discussion" if ask.talk else "voting"


def lobby_state(lobby: Lobby) -> JsonObject:
    return {
        "gameId": str(lobby.pk),
        "phase": "lobby",
        "yourRole": None,
        "yourAlive": True,
        "alivePlayers": list(lobby.arrivals.values_list("agent__name", flat=True)),
        "deadPlayers": [],
        "chatLog": [],
        "action_required": _idle("wait", 0),
    }


def match_state(lobby: Lobby, own: SeatSnapshot) -> JsonObject:
    match, events, names = own.match, own.view.events, own.view.names
    dead = [event["target"] for event in of_kind(events, "killed", "ejected")]
    phase, is_alive = phase_of(match, events), own.view.seat not in dead
    turns = [event["turn"] for event in of_kind(events, "turn")]
    turn = turns[-1] if phase == "day_discussion" else 0
    state: JsonObject = {
        "gameId": str(lobby.pk),
        "phase": phase,
        "yourRole": first(events, "role")["role"],
        "yourAlive": is_alive,
        "alivePlayers": [name for seat, name in enumerate(names) if seat not in dead],
        "deadPlayers": [names[seat] for seat in dead],
        "chatLog": [entry for event in events if (entry := log_entry(match, event, names))],
        "action_required": _idle("wait" if is_alive and match.is_running else "none", turn),
    }
    if not match.is_running:
        state["winner"] = first(events, "result")["side"] if match.is_finished else "void"
    if match.is_void:
        state["voidReason"] = match.void_notice
    if own.ask:
        action, route, fields = ACTIONS[phase]
        state["action_required"] |= {
            "action": action,
            "alreadySubmitted": own.has_answered,
            "targets": [names[seat] for seat in targets_of(own.ask)],
            "endpoint": f"/api/games/{lobby.pk}/{route}",
            "fields": fields,
        }
    return state


def targets_of(ask: Ask) -> list[int]:
    return [
        seat for each in ask.actions.values() if isinstance(each, Target) for seat in each.seats
    ]


def log_entry(match: Match, event: Event, names: Names) -> JsonObject | None:
    agent = None if event.seat is None else names[event.seat]
    target = names[event["target"]] if "target" in event.data else None
    match event.kind:
        case "killed":
            return {"type": "kill", "victim": target, "room": event["room"]}
        case "speak":
            return {"type": "speak", "agent": agent, "message": event.say}
        case "vote" | "skip":
            return {"type": "vote", "agent": agent, "target": target or "skip"}
        case "ejected":
            return {"type": "eject", "agent": target, "role": event["role"]}
        case "investigate":
            return {"type": "investigation", "target": target, "isMafia": event["is_mafia"]}
        case "partners":
            return {"type": "partners", "mafia": [names[seat] for seat in event["mafia"]]}
        case "nobody_died" | "nobody_ejected" | "kill" | "protect":
            return {"type": "notice", "message": match.game.describe(event, names)}
    return None


def _idle(action: str, turn: int) -> JsonObject:
    return {
        "action": action,
        "alreadySubmitted": False,
        "targets": [],
        "currentTurn": turn,
        "turnsTotal": TURNS_A_DAY,
        "endpoint": None,
        "fields": [],
    }
