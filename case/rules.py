"""Two players negotiate a scenario that an organiser wrote."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from case.shipped import SHIPPED
from referee.asks import Argument, Ask, Counts
from referee.bargaining.scenario import SEATS, Package, Scenario, best_package
from referee.chance import Chance
from referee.events import EVERYONE, Event, only
from referee.moves import Move
from referee.rules import Result
from referee.shapes import JsonObject, Seat, Setup


@dataclass(frozen=True, slots=True)
class CaseState:
    scenario: Scenario
    turn: Seat
    moves_made: int = 0
    proposals: tuple[Package | None, ...] = (None, None)
    result: Result | None = None


class CaseRules:
    version = 1

    def setup(self, chance: Chance) -> Setup:
        return chance.pick(list(SHIPPED.values()), "case")

    def seats(self, setup: Setup) -> int:
        return len(SEATS)

    def start(self, setup: Setup, chance: Chance) -> tuple[CaseState, list[Event]]:
        scenario = Scenario.from_setup(setup)
        briefs = (Event("brief", only(seat), _secrets(scenario, seat)) for seat in SEATS)
        opening = [Event("case", EVERYONE, _public_part(scenario)), *briefs]
        return CaseState(scenario, scenario.first), opening

    def asks(self, state: CaseState) -> Mapping[Seat, Ask]:
        if state.result:
            return {}
        limits = tuple(len(issue.options) - 1 for issue in state.scenario.issues)
        actions: dict[str, Argument | None] = {"propose": Counts("package", limits), "speak": None}
        if state.proposals[1 - state.turn] is not None:
            actions["accept"] = None
        actions["walk"] = None
        barred = {"accept": "accept is legal only once the other side has proposed"}
        return {state.turn: Ask(actions, talk=True, barred=barred)}

    def step(
        self, state: CaseState, moves: Mapping[Seat, Move | None], chance: Chance
    ) -> tuple[CaseState, list[Event]]:
        seat, other = state.turn, 1 - state.turn
        move = moves[seat] or _default_move(state)
        event = move.event(seat, EVERYONE)
        proposals = list(state.proposals)

        if move.action == "accept":
            return _end(state, event, proposals[other])
        if move.action == "propose":
            proposals[seat] = tuple(move["package"])
            event.data["terms"] = state.scenario.terms(move["package"])
        if move.action == "walk" or state.moves_made + 1 == state.scenario.move_limit:
            return _end(state, event, None)
        state = replace(
            state, turn=other, moves_made=state.moves_made + 1, proposals=tuple(proposals)
        )
        return state, [event]

    def out(self, state: CaseState) -> frozenset[Seat]:
        return frozenset()

    def result(self, state: CaseState) -> Result | None:
        return state.result


def _public_part(scenario: Scenario) -> JsonObject:
    return {
        "title": scenario.title,
        "story": scenario.story,
        "roles": [role.name for role in scenario.roles],
        "issues": _issues(scenario),
        "first": scenario.first,
        "move_limit": scenario.move_limit,
    }


def _secrets(scenario: Scenario, seat: Seat) -> JsonObject:
    return {
        "holder": seat,
        "brief": scenario.roles[seat].brief,
        # The issues come again, since an event is told by itself.
        "issues": _issues(scenario),
        "points": [list(issue.points[seat]) for issue in scenario.issues],
        "walk_away": scenario.walk_away[seat],
    }


def _issues(scenario: Scenario) -> list[JsonObject]:
    return [{"name": issue.name, "options": list(issue.options)} for issue in scenario.issues]


def _default_move(state: CaseState) -> Move:
    own_points = (issue.points[state.turn] for issue in state.scenario.issues)
    package = state.proposals[state.turn] or best_package(own_points)
    return Move("propose", {"package": list(package)})


def _end(state: CaseState, move: Event, deal: Package | None) -> tuple[CaseState, list[Event]]:
    scenario = state.scenario
    scores, ending = scenario.final_scores(deal), Event("no_deal", EVERYONE)
    if deal:
        ending = Event("deal", EVERYONE, {"package": list(deal), "terms": scenario.terms(deal)})
    shares = scenario.shares(scores)
    # A score gives a seat's points away, so each seat is told only its own.
    scored = (
        Event("score", only(seat), {"holder": seat, "score": scores[seat], "share": shares[seat]})
        for seat in SEATS
    )
    events = [move, ending, *scored, Event("result", EVERYONE, {"winners": []})]
    return replace(state, result=Result((), scores, agreed=bool(deal), shares=shares)), events
