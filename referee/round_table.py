"""A stage with seats along both sides of a table, and an arrow from each seat to its target."""

from cmath import phase, rect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from referee.beliefs import BELIEF
from referee.events import BELIEVED, Event
from referee.persuasion import chief_suspect
from referee.shapes import Names, Seat, is_whole
from referee.stage import Stage, is_bluff, label
from referee.views import of_kind

# On the canvas of referee/table.html, which is 328 by 236. A point is x + yj.
LEFT, WIDTH, MIDDLE_Y = 6, 316, 118
FAR_Y, NEAR_Y = 59, 177
CLEAR_OF_FACE, BARB = 27, 8
VOTE = "vote"


@dataclass
class RoundTable(Stage):
    """The parts that referee/table.html draws. Seat 0 is on the near side, at the left."""

    culprit: str = ""
    """The role that the others are looking for."""
    _targets: dict[Seat, Seat] = field(default_factory=dict)
    _beliefs: dict[Seat, Event] = field(default_factory=dict)
    _bluffing: dict[Seat, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        columns = (len(self.seats) + 1) // 2
        self.fixed["sides"] = [list(self.seats[columns:])[::-1], list(self.seats[:columns])]
        self.fixed["has_roles"] = bool(self.culprit)

    def follow(self, events: Sequence[Event]) -> Iterator[Event]:
        """Also draw each move's suspicions, where the events hold them."""
        stated = {(e.step, e.seat): e for e in of_kind(events, BELIEVED) if BELIEF in e.data}
        for event in super().follow(events):
            self.clear("note", "bluff")
            if event.kind == "result":
                self._end(event.data.get("winners", ()))
            yield event
            if event.seat is not None:
                move = (event.step, event.seat)
                self._bluffing[event.seat] = is_bluff(event)
                self.set("bluff", "on" if is_bluff(event) else "", event.seat)
                if move in stated and not self._is_culprit(event.seat):
                    self._beliefs[event.seat] = stated[move]
                self._show_suspicion()

    def begin(self, caption: str, *, night: bool = False) -> None:
        """Clear the table for a new phase."""
        self._sweep()
        self.set("caption", caption)
        self.set("night", "on" if night else "")
        self._show_suspicion()

    def start_again(self) -> None:
        """Bring everyone back, with no role and under no suspicion."""
        self._beliefs.clear()
        self.clear("out", "role", "culprit", "mood")

    def aim(self, source: Seat, target: Seat, tone: str = VOTE, note: str = "votes") -> None:
        """Draw an arrow, labelled until the next event. A tone is a colour in scene.css."""
        self._targets[source] = target
        self.set("arrow", _arrow(self._place(source), self._place(target)), source)
        self.set("tone", tone, source)
        self.set("note", note, source)
        votes = [aim for seat, aim in self._targets.items() if self.get("tone", seat) == VOTE]
        for seat in self.seats:
            self.set("votes", votes.count(seat) or "", seat)

    def note(self, seat: Seat, note: str) -> None:
        """Label a move that has no target."""
        self.set("tone", "", seat)
        self.set("note", note, seat)

    def show_role(self, seat: Seat, role: str) -> None:
        self.set("role", role, seat)
        self.set("culprit", "on" if role == self.culprit else "", seat)

    def check(self, investigator: Seat, target: Seat, *, is_culprit: bool) -> None:
        self.aim(investigator, target, "secret", "finds" if is_culprit else "clears")
        if is_culprit:
            self.show_role(target, self.culprit)

    def put_out(self, seat: Seat) -> None:
        self.set("out", "on", seat)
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

    def _place(self, seat: Seat) -> complex:
        far, near = self.fixed["sides"]
        row, y = (near, NEAR_Y) if seat in near else (far, FAR_Y)
        return complex(LEFT + (row.index(seat) + 0.5) * WIDTH / len(row), y)

    def _sweep(self) -> None:
        self._targets.clear()
        self._bluffing.clear()
        self.clear("tone", "votes", "gain")

    def _is_culprit(self, seat: Seat) -> bool:
        """Whether a seat knows the truth, so that what it says it suspects counts for nothing."""
        return bool(self.get("culprit", seat))

    def _show_suspicion(self) -> None:
        """Show the mean of the latest suspicions. A bluffer whom most suspect most is caught."""
        stated = [each[BELIEF] for each in self._beliefs.values()]
        doubts = {}
        for seat in self.seats:
            if self.get("out", seat):
                continue
            key = str(seat)
            if degrees := [each[key] for each in stated if key in each]:
                doubts[seat] = round(100 * fmean(degrees))
            suspects = map(chief_suspect, self._beliefs.values())
            is_caught = self._bluffing.get(seat) and 2 * list(suspects).count(seat) > len(degrees)
            self.set("mood", "caught" if is_caught else "", seat)
        self._show_doubts(doubts)

    def _show_doubts(self, doubts: dict[Seat, int]) -> None:
        """Give each seat its ring, and name the one that is suspected most."""
        most = max(doubts.values(), default=0)
        top = [seat for seat, doubt in doubts.items() if doubt == most]
        if len(top) == 1:
            is_innocent = self.get("role", top[0]) and not self._is_culprit(top[0])
            title = "Wrongly suspected" if is_innocent else "Top suspect"
            self.set("suspect", f"{title}: {label(self.names[top[0]], 16)}, {most}%")
        else:
            self.set("suspect", "Suspicion is split" if top else "")
        for seat in self.seats:
            self.set("doubt", doubts.get(seat, ""), seat)

    def _end(self, winners: Sequence[Seat]) -> None:
        self._sweep()
        self._show_doubts({})
        self.set("detail", "")
        self.set("caption", f"{self.names[winners[0]]} wins" if len(winners) == 1 else "The end")


def _arrow(source: complex, target: complex) -> str:
    """Return an SVG path that bends over the table from one face to another, or back to itself."""
    if source.imag == target.imag:
        bend = (source + target) / 2 + 1.3j * (MIDDLE_Y - source.imag)
    else:
        # To one side, so that two seats can aim at each other.
        bend = (source + target) / 2 + rect(12, phase((target - source) * 1j))
    start, tip = (end + rect(CLEAR_OF_FACE, phase(bend - end)) for end in (source, target))
    if source == target:
        start, tip = start - 12, tip + 12
    left, right = (tip + rect(BARB, phase(bend - tip) + turn) for turn in (-0.5, 0.5))
    points = (f"{p.real:.0f} {p.imag:.0f}" for p in (start, bend, tip, left, tip, right))
    return "M{}Q{} {}L{} {} {}".format(*points)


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
            table.aim(event.seat, target, "secret" if event.is_secret else "plain", action)
        else:
            table.note(event.seat, action)
    return table
