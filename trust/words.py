"""Trust in English, for people and for models."""

from collections import Counter
from collections.abc import Sequence

from referee.asks import Ask
from referee.beliefs import BELIEF
from referee.events import Event
from referee.game import MISSED_MOVES
from referee.phrases import counted, listed
from referee.shapes import Names, Seat
from referee.views import View, first, of_kind
from trust.history import History
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, INTENTS, ROUNDS, on_top, payoff
from trust.summary import RECORD, in_ranges, summarised

STEPS_OF_TALK_RECALLED = 2

RULES_TEXT = {
    "The rounds": (
        "Six players each say one thing in the lobby, and then play twelve rounds for points.",
        "In a round everyone picks, at the same moment, an intent (cooperate, betray, attack or "
        "delay), a target and a message. Nobody hears a message until the round is scored, and "
        "it may be a lie.",
        "You meet your target, and also everyone who targets you. Your one intent counts in all "
        "of those encounters. Two players who pick each other meet once.",
    ),
    "What an encounter pays": (
        "If either player delays, both get 5.",
        "An attack gets 40 from a player who cooperates or betrays, and that player loses 15. "
        "Two attackers get 5 each.",
        "A betrayal gets 50 from a player who cooperates, and that player loses 10. Two "
        "betrayers get 10 each.",
        "Two players who cooperate get 25 each.",
        "The stakes rise every three rounds: TRUST ×1, SUSPICION ×1.5, BETRAYAL ×2, COLLAPSE ×3. "
        "Fractions are dropped from each amount, and no round leaves a score below 0.",
    ),
    "Going out": (
        "After rounds 3, 6 and 9 everyone votes at once for another player, or skips, which "
        "counts for nothing. Players with the top score cannot be voted for.",
        "The player with the most votes is out, even on a single vote. In a tie a house agent "
        "goes first, then the lowest score, and then chance decides.",
    ),
    "Winning": (
        "The match stops after round 12, or as soon as fewer than three players are in.",
        "The best score among those still in wins. Players who share it draw, and the rest lose. "
        "With nobody in, all draw. A player who is out keeps its score, but cannot win.",
    ),
    MISSED_MOVES: (
        "A player who gives no legal move delays with no target, or skips the vote. Missing "
        "three rounds running puts it out.",
    ),
}

DOES = {COOPERATE: "cooperates with", BETRAY: "betrays", ATTACK: "attacks", DELAY: "delays with"}
DID = {COOPERATE: "cooperated with", BETRAY: "betrayed", ATTACK: "attacked", DELAY: "delayed with"}
DOING = {
    COOPERATE: "cooperating with",
    BETRAY: "betraying",
    ATTACK: "attacking",
    DELAY: "delaying with",
}
TIES = {
    None: "",
    "house": " It was a tie, and a house agent goes first.",
    "score": " It was a tie, and the lower score goes.",
    "seed": " It was a tie, and chance decided.",
}
FIELD_MEANINGS = {
    "think": "in private, two short sentences: who is winning, who is lying and who will turn on "
    "you, then what your playbooks say to do",
    BELIEF: "the chance, 0 to 1, that they will betray or attack you",
}


def describe(event: Event, names: Names) -> str:
    who = "" if event.seat is None else names[event.seat]
    target = names[event["target"]] if "target" in event.data else ""
    match event.kind:
        case "lobby":
            house = listed((names[seat] for seat in event["house"]), "none")
            return f"The lobby opens. House agents: {house}."
        case "speak":
            return f"{who} speaks." if event.say else f"{who} says nothing."
        case "round":
            return f"Round {event['round']} of {ROUNDS}: {event['phase']}, ×{event['multiplier']}."
        case intent if intent in INTENTS:
            return f"{who} {DOES[intent]} {target or 'no target'}."
        case kind if kind == RECORD:
            return f"Earlier, {who} {_record_in_words(event, names)}."
        case "scored":
            scores, changes = event["scores"], event["changes"]
            ranked = sorted(event["played"], key=lambda seat: -scores[seat])
            table = ", ".join(f"{names[s]} {scores[s]} ({changes[s]:+})" for s in ranked)
            return f"Scores after round {event['round']}: {table}."
        case "ballot":
            immune = listed(names[seat] for seat in event["immune"])
            return f"A vote opens. On the top score, {immune} cannot be voted for."
        case "vote":
            return f"{who} votes for {target}."
        case "skip":
            return f"{who} skips the vote."
        case "out" if event["why"] == "vote":
            return f"{target} is out, on {counted(event['votes'], 'vote')}.{TIES[event['tie']]}"
        case "out":
            return f"{target} is out, for missing three rounds in a row."
        case "nobody_out":
            return "Nobody voted, so nobody is out."
        case _:
            return f"{names[event['winners'][0]]} wins." if event["winners"] else "It is a draw."


def gist(event: Event, names: Names, events: Sequence[Event]) -> str | None:
    return "" if event.kind == "lobby" else None


def recall(events: Sequence[Event]) -> Sequence[Event]:
    """Keep the latest talk, intents and scores in full, after a summary of all that came before."""
    talk_steps = sorted({event.step for event in of_kind(events, "speak", *INTENTS)})
    recent = min(talk_steps[-STEPS_OF_TALK_RECALLED:], default=0)
    older = [event for event in events if event.step < recent]
    return [*summarised(older), *(event for event in events if event.step >= recent)]


def _record_in_words(record: Event, names: Names) -> str:
    def when(target: Seat | None, rounds: Sequence[int]) -> str:
        whom = "no target" if target is None else names[target]
        return f"{whom} (round{'s' * (len(rounds) > 1)} {in_ranges(rounds)})"

    return "; ".join(
        f"{DID.get(action, 'voted for')} {listed(when(*each) for each in targets.items())}"
        for action, targets in record["did"].items()
    )


def brief(view: View, ask: Ask) -> str:
    """Tell a seat the standings and what it is asked. Tactics are left to the playbook."""
    if "speak" in ask.actions:
        return 'This is the lobby. "speak" once to the table before round 1. Nothing is scored.'
    past = History.of(view.events)
    ranked = sorted(past.active, key=lambda seat: -past.scores[seat])
    standings = ["Still in:", *(_standing(past, seat, view) for seat in ranked)]
    return "\n".join((*standings, *_task(past.next_round, ask)))


def _standing(past: History, seat: Seat, view: View) -> str:
    line = f"- {view.names[seat]}{', you' * (seat == view.seat)}: {past.scores[seat]} points."
    if moves := past.moves_of(seat):
        tally = Counter(move.kind for move in moves)
        record = ", ".join(f"{intent} {count}" for intent, count in tally.items())
        line += f" Last intent: {moves[-1].kind}. So far: {record}."
    if lies := past.lies(seat):
        line += f" Claimed one intent and chose another in {counted(lies, 'round')}."
    return line


def _task(number: int, ask: Ask) -> list[str]:
    if "vote" in ask.actions:
        return ['"vote" to put out your "target", or "skip".']
    if "skip" in ask.actions:
        return ['Every other player has the top score, so you can only "skip".']
    pays = (
        f'- "{own}": '
        + ", ".join(f"{payoff(own, other, number):+} against {other}" for other in INTENTS)
        for own in INTENTS
    )
    return [
        f"This is round {number} of {ROUNDS}. In each of its encounters you get:",
        *pays,
        'Your "action" is your intent. Choose it, a "target", and what to "say".',
    ]


def verdict(events: Sequence[Event], names: Names) -> str:
    result = first(events, "result")
    scores, active, when = result["scores"], result["active"], f"After round {result['round']},"
    if not active:
        return f"{when} nobody was still in."
    top = on_top(scores, active)
    who, best = listed(names[seat] for seat in top), scores[top[0]]
    if len(top) > 1:
        return f"{when} {who} shared the top score of those still in, {counted(best, 'point')}."
    if chasers := on_top(scores, (seat for seat in active if seat not in top)):
        lead, second = best - scores[chasers[0]], listed(names[seat] for seat in chasers)
        return f"{when} {who} led those still in, {counted(lead, 'point')} ahead of {second}."
    return f"{when} {who} was the only player still in."
