"""A stage with seats along both sides of a table, and a chip that each seat can play on another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from referee.beliefs import BELIEF
from referee.events import BELIEVED, Event
from referee.persuasion import admitted_bluffs, chief_suspect
from referee.shapes import Names, Seat, is_whole
from referee.stage import Stage, placed
from referee.views import of_kind

# On the canvas of referee/table.html, which is 328 by 236. A pair is the far side and the near.
LEFT, WIDTH = 6, 316
FACES_Y, CHIPS_Y = (59, 177), (93, 143)
CHIP_STEP = 22
VOTE = "vote"


@dataclass
class RoundTable(Stage):
    """The parts that referee/table.html draws. Seat 0 is on the near side, at the left."""

    culprit: str = ""
    """The role that the others are looking for."""
    _targets: dict[Seat, Seat] = field(default_factory=dict)
    _beliefs: dict[Seat, Event] = field(default_factory=dict)

    def __post_init__(self) -> None:
        columns = (len(self.seats) + 1) // 2
        self.fixed["sides"] = [list(self.seats[columns:])[::-1], list(self.seats[:columns])]
        self.fixed["has_roles"] = bool(self.culprit)
        self.take_back_chips()

    def follow(self, events: Sequence[Event]) -> Iterator[Event]:
        """Also draw each move's bluff and suspicions, where the events hold them."""
        stated = {(e.step, e.seat): e for e in of_kind(events, BELIEVED) if BELIEF in e.data}
        bluffs = admitted_bluffs(events)
        for event in super().follow(events):
            if event.kind == "result":
                self.clear("doubt")
                self._name_winners(event.data.get("winners", ()))
            yield event
            if event.seat is not None:
                move = (event.step, event.seat)
                self.set("bluff", "bluff" if move in bluffs else "", event.seat)
                if move in stated and not self._is_culprit(event.seat):
                    self._beliefs[event.seat] = stated[move]
                self._show_suspicion()

    def begin(self, caption: str, *, night: bool = False) -> None:
        """Clear the table for a new phase."""
        self.take_back_chips()
        self.clear("bluff", "gain")
        self.set("caption", caption)
        self.set("night", "on" if night else "")
        self._show_suspicion()

    def start_again(self) -> None:
        """Bring everyone back, with no role and under no suspicion."""
        self._beliefs.clear()
        self.clear("out", "role", "culprit", "mood")

    def play_chip(self, source: Seat, target: Seat, tone: str = VOTE, note: str = "") -> None:
        """Put a seat's chip before its target. A tone is vote, good, bad, secret or plain."""
        earlier, self._targets[source] = self._targets.get(source, target), target
        self.set("tone", tone, source)
        self.set("note", note, source)
        for each in {target, earlier}:
            self._line_up_chips(each)

    def _line_up_chips(self, target: Seat) -> None:
        chips = [seat for seat, aim in self._targets.items() if aim == target]
        x, side, room = self._place(target)
        step = min(CHIP_STEP, (room - 4) / max(len(chips), 1))
        for rank, seat in enumerate(chips):
            across = (rank - (len(chips) - 1) / 2) * step
            self.set("chip", placed(x + across, CHIPS_Y[side], step / CHIP_STEP), seat)
        self.set("votes", sum(self.get("tone", seat) == VOTE for seat in chips) or "", target)

    def take_back_chips(self) -> None:
        self._targets.clear()
        self.clear("tone", "note", "votes")
        for seat in self.seats:
            x, side, _ = self._place(seat)
            self.set("chip", placed(x, FACES_Y[side]), seat)

    def show_role(self, seat: Seat, role: str) -> None:
        self.set("role", role, seat)
        self.set("culprit", "on" if role == self.culprit else "", seat)

    def check(self, investigator: Seat, target: Seat, *, is_culprit: bool) -> None:
        self.play_chip(investigator, target, "secret", "finds" if is_culprit else "clears")
        if is_culprit:
            self.show_role(target, self.culprit)

    def put_out(self, seat: Seat) -> None:
        self.set("out", "on", seat)
        self.set("note", "", seat)
        self.set("mood", "lost", seat)
        self._beliefs.pop(seat, None)
        self._show_suspicion()

    def eject(self, seat: Seat, role: str) -> None:
        self.put_out(seat)
        self.show_role(seat, role)
        if role == self.culprit:
            self.set("mood", "caught", seat)

    def show_scores(self, scores: Sequence[int]) -> None:
        for seat, score in enumerate(scores):
            self.set("score", score, seat)

    def _place(self, seat: Seat) -> tuple[float, int, float]:
        """Return a seat's x, its side of the table, and the width that it has."""
        side = int(seat in self.fixed["sides"][1])
        row = self.fixed["sides"][side]
        room = WIDTH / len(row)
        return LEFT + (row.index(seat) + 0.5) * room, side, room

    def _is_culprit(self, seat: Seat) -> bool:
        """Whether a seat knows the truth, so that what it says it suspects counts for nothing."""
        return bool(self.get("culprit", seat))

    def _show_suspicion(self) -> None:
        """Show the mean of the latest suspicions. A bluffer whom most suspect most is caught."""
        stated = [each[BELIEF] for each in self._beliefs.values()]
        for seat in self.seats:
            if self.get("out", seat):
                self.set("doubt", "", seat)
                continue
            key = str(seat)
            degrees = [each[key] for each in stated if key in each]
            self.set("doubt", round(100 * fmean(degrees)) if degrees else "", seat)
            suspects = map(chief_suspect, self._beliefs.values())
            is_caught = self.get("bluff", seat) and 2 * list(suspects).count(seat) > len(degrees)
            self.set("mood", "caught" if is_caught else "", seat)

    def _name_winners(self, winners: Sequence[Seat]) -> None:
        self.set("caption", f"{self.names[winners[0]]} wins" if len(winners) == 1 else "The end")


def plain_table(events: Sequence[Event], names: Names) -> Stage:
    """Draw a game that has no drawing of its own: who has just moved, and at whom."""
    table, step = RoundTable(names), 0
    for event in table.follow(events):
        if event.seat is None:
            continue
        if event.step != step:
            table.begin("")
            step = event.step
        action, target = event.kind.replace("_", " "), event.data.get("target")
        if is_whole(target, 0, len(names) - 1):
            table.play_chip(event.seat, target, "secret" if event.is_secret else "plain", action)
        else:
            table.set("note", action, event.seat)
    return table
