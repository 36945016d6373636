"""Each thing that a review can say about a move in Murder."""

from collections.abc import Iterator

from murder.casting import DETECTIVE, MURDERER
from murder.hindsight import Hindsight
from murder.scoring import FREE_PASSES, MANY_PASSES, SILENT_CYCLE
from referee.hidden_roles.review import Ballot, alternative_vote, vote_in_hindsight
from referee.review import Basis, Remark
from referee.views import of_kind


def remarks_on(played: Hindsight) -> Iterator[Remark]:
    seat, names = played.seat, played.names
    yield from _costly_passes(played)
    if played.role == DETECTIVE:
        yield _investigation(played)
    for ballot in played.ballots:
        if played.role != MURDERER:
            yield vote_in_hindsight(ballot, seat, names, played.murderers, "a murderer")
            yield from _against_its_finding(played, ballot)
        change = alternative_vote(ballot, seat, names, played.worth, played.called)
        if change and change.instead:
            other = change.instead["then"].get("target")
            if played.worth(other) != played.worth(ballot.ejected):
                yield change
    yield from _nights(played)


def _mistake(played: Hindsight, kind: str, step: int, action: str) -> Remark:
    return Remark(kind, step, played.seat, f"{played.name} {action}.", Basis.KNOWN, is_mistake=True)


def _costly_passes(played: Hindsight) -> Iterator[Remark]:
    turns = played.turns
    for opener, closer in zip(turns[::2], turns[1::2], strict=True):
        if opener.kind == closer.kind == "pass":
            action = f"passed both turns of a discussion, which cost {-SILENT_CYCLE} points"
            yield _mistake(played, "costly_pass", closer.step, action)
    if len(passes := played.own("pass")) > FREE_PASSES:
        action = f"passed for the fourth time in the round, which cost {-MANY_PASSES} points"
        yield _mistake(played, "costly_pass", passes[FREE_PASSES].step, action)


def _investigation(played: Hindsight) -> Remark:
    finding = played.finding
    if not finding:
        action = "took its last turn as a detective without ever having investigated"
        return _mistake(played, "never_investigated", played.turns[-1].step, action)
    kind, fact = ("found_murderer", "a") if finding["is_murderer"] else ("cleared", "not a")
    target = played.names[finding["target"]]
    text = f"{played.name} investigated {target}, who was {fact} murderer."
    return Remark(kind, finding.step, played.seat, text, Basis.HINDSIGHT)


def _against_its_finding(played: Hindsight, ballot: Ballot) -> Iterator[Remark]:
    finding, choice = played.finding, ballot.choices[played.seat]
    if not finding or finding.step > ballot.step or finding["target"] not in ballot.choices:
        return
    target, name = finding["target"], played.names[finding["target"]]
    sound_choice = target if finding["is_murderer"] else None
    # A vote cast to stay alive is a judgement, not a mistake.
    if ballot.ejected_if(played.seat, sound_choice) == played.seat:
        return
    if finding["is_murderer"] and choice not in played.murderers:
        action = f"knew that {name} was a murderer, and did not vote that way"
        yield _mistake(played, "ignored_finding", ballot.step, action)
    elif not finding["is_murderer"] and choice == target:
        action = f"voted for {name}, whom its own investigation had cleared"
        yield _mistake(played, "ignored_finding", ballot.step, action)


def _nights(played: Hindsight) -> Iterator[Remark]:
    """Remark on the seat's murders and protections.

    Where two murderers chose differently, the events do not say whose choice was taken.
    """
    deaths = {death.step: death["target"] for death in of_kind(played.events, "murdered")}
    for move in played.own("murder", "protect"):
        aims = {e["target"] for e in of_kind(played.events, "murder") if e.step == move.step}
        target = played.called(move["target"])
        if deaths.get(move.step) == move["target"]:
            kind, action = "killed", f"murdered {target}"
        elif move.step in deaths or move["target"] not in aims:
            continue
        elif move.kind == "murder":
            kind, action = "foiled", f"went for {target}, but a detective stopped the murder"
        else:
            kind, action = (
                "saved",
                f"protected {target}, whom a murderer had named, and nobody died",
            )
        yield Remark(kind, move.step, played.seat, f"{played.name} {action}.", Basis.HINDSIGHT)
