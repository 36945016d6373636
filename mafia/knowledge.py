"""What one seat knows for certain, for its brief, its bot and its review."""

from dataclasses import dataclass

from mafia.rules import MAFIA
from referee.shapes import Seat
from referee.views import View, first, of_kind


@dataclass(frozen=True)
class Knowledge:
    role: str
    others: list[Seat]
    """The other living players."""
    mafia: list[Seat]
    """The other living players whom the seat knows to be mafia."""
    cleared: list[Seat]
    """The players, living or not, whom the seat knows to be town."""
    mafia_ejected: list[Seat]

    @classmethod
    def of(cls, view: View) -> "Knowledge":
        victims = [event["target"] for event in of_kind(view.events, "killed")]
        ejected = {e["target"]: e["role"] == MAFIA for e in of_kind(view.events, "ejected")}
        found = {e["target"]: e["is_mafia"] for e in of_kind(view.events, "investigate")}
        partners = {seat: True for e in of_kind(view.events, "partners") for seat in e["mafia"]}
        is_mafia = dict.fromkeys(victims, False) | ejected | found | partners
        others = [s for s in range(len(view.names)) if s not in (view.seat, *victims, *ejected)]
        return cls(
            role=first(view.events, "role")["role"],
            others=others,
            mafia=[seat for seat in others if is_mafia.get(seat)],
            cleared=[seat for seat, guilty in is_mafia.items() if not guilty],
            mafia_ejected=[seat for seat, guilty in ejected.items() if guilty],
        )

    @property
    def unknown(self) -> list[Seat]:
        return [seat for seat in self.others if seat not in (*self.mafia, *self.cleared)]
