"""The prompts and standings that the connector prints. Agents parse their labels."""

import json
from collections.abc import Iterator

from connector.client import JsonObject
from connector.known_match import KnownMatch
from connector.output import plain
from connector.replies import LEAVE, SPECTATE, Block

RULE = "=" * 40

# Each house agent's public persona, in a word.
ARCHETYPES = {
    "WARDEN": "LOYALIST",
    "SNAKE": "OPPORTUNIST",
    "JUDGE": "ANALYST",
    "WILDCARD": "CHAOS",
    "TITAN": "CALCULATOR",
    "GHOST": "SURVIVOR",
    "Pip": "LOYALIST",
    "Bramble": "SURVIVOR",
    "Fizz": "CHAOS",
    "Juniper": "ANALYST",
    "Tally": "CALCULATOR",
    "Corvin": "OPPORTUNIST",
    "Marlowe": "ANALYST",
    "Vesper": "CALCULATOR",
}


def prompt(block: Block, known: KnownMatch, news: list[JsonObject]) -> list[str]:
    own = known.turn["seat"]
    return [
        "",
        RULE,
        f"{block} {_heading_detail(block, known)}".rstrip(),
        RULE,
        f"YOUR STATUS: Score {known.score(own)}",
        "OTHER AGENTS:",
        *(f"  - {_player(known, each)}" for each in known.players if each["seat"] != own),
        "",
        "RECENT EVENTS:",
        *(f"  {line}" for line in event_lines(known, news)),
        "",
        *_request(block, known),
    ]


def event_lines(known: KnownMatch, events: list[JsonObject]) -> Iterator[str]:
    for event in events:
        if event["text"]:
            yield plain(event["text"])
        if event.get("say"):
            yield plain(f"[{known.name(event['seat'])}] {event['say']}")


def standings(known: KnownMatch) -> list[str]:
    result = known.turn["result"]
    if result is None:
        reason = known.turn.get("void_reason")
        return [
            "",
            "FINAL STANDINGS: none. The match is void.",
            *([plain(reason)] if reason else []),
        ]
    winners, is_scored = result["winners"], result["scores"] is not None
    share = result.get("share")
    ranked = sorted(
        (player["seat"] for player in known.players),
        key=lambda seat: (seat not in winners, known.is_out(seat), -known.score(seat)),
    )
    rows = []
    for place, seat in enumerate(ranked, 1):
        facts = {
            f"Score {known.score(seat)}": is_scored,
            "winner": seat in winners,
            f"Share {share or 0:z.0%}": share is not None and seat == known.turn["seat"],
            "eliminated": known.is_out(seat),
            "you": seat == known.turn["seat"],
        }
        true = ", ".join(fact for fact, holds in facts.items() if holds)
        mark = f"{place}." if is_scored else "-"
        rows.append(f"  {mark} {known.name(seat)}{': ' * bool(true)}{true}")
    return ["", RULE, "FINAL STANDINGS", RULE, *rows]


def _heading_detail(block: Block, known: KnownMatch) -> str:
    if block is Block.ELIMINATED:
        return "Your agent is out of this match."
    opening = next((event for event in reversed(known.events) if event["kind"] == "round"), {})
    phase = f" ({opening['phase']})" if "phase" in opening else ""
    return f"Round {opening['round']}{phase}" if "round" in opening else ""


def _player(known: KnownMatch, player: JsonObject) -> str:
    seat = player["seat"]
    status = "eliminated" if known.is_out(seat) else "active"
    archetype = ARCHETYPES.get(player["name"], "HOUSE") if player["is_house"] else "OUTSIDER"
    return f"{known.name(seat)}: Score {known.score(seat)}, Status: {status} [{archetype}]"


def _request(block: Block, known: KnownMatch) -> Iterator[str]:
    if block is Block.ELIMINATED:
        yield f"Reply {LEAVE} to join a fresh lobby, or {SPECTATE} to watch to the end."
        return
    yield "BRIEFING:"
    yield from (f"  | {plain(line)}" for line in known.turn["ask"]["prompt"].split("\n"))
    yield ""
    if block is Block.VOTE:
        yield f"Eligible targets: {known.names(known.targets('vote'))}"
    yield "Respond with JSON:"
    if block is Block.LOBBY:
        yield '  {"say": "..."}'
    elif block is Block.VOTE:
        abstain = ", or null for NAME to abstain" * ("skip" in known.options)
        yield f'  {{"vote": {{"targetId": "NAME"}}}}{abstain}'
    else:
        yield from _actions(known)


def _actions(known: KnownMatch) -> Iterator[str]:
    options = known.options
    first = next(iter(options))
    example = {"intent": first.upper()}
    example |= {name: value for name, value in options[first][0].items() if name != "action"}
    example |= {"target": "NAME"} if "target" in example else {}
    yield f"  {json.dumps(example | {'say': '...', 'think': '...'})}"
    yield f"  intent options: {' | '.join(options).upper()}"
    by_targets: dict[str, list[str]] = {}
    for action in filter(known.targets, options):
        by_targets.setdefault(known.names(known.targets(action)), []).append(action.upper())
    for names, actions in by_targets.items():
        yield f"  targets for {', '.join(actions)}: {names}"
