"""A match as the agent's seat knows it, pieced together from its turns."""

import unicodedata
from dataclasses import dataclass, field

from connector.client import Json, JsonObject
from connector.output import plain


def name_key(name: str) -> str:
    return unicodedata.normalize("NFKC", plain(name)).casefold()


@dataclass
class KnownMatch:
    turn: JsonObject = field(default_factory=dict)
    events: list[JsonObject] = field(default_factory=list)

    def take(self, turn: JsonObject) -> None:
        self.turn = turn
        self.events += turn["events"]

    @property
    def players(self) -> list[JsonObject]:
        return list(self.turn["players"])

    @property
    def is_running(self) -> bool:
        return bool(self.turn["status"] == "running")

    @property
    def options(self) -> dict[str, list[JsonObject]]:
        """The legal moves, by action."""
        options: dict[str, list[JsonObject]] = {}
        for move in self.turn["ask"]["legal_moves"]:
            options.setdefault(move["action"], []).append(move)
        return options

    def targets(self, action: str) -> list[int]:
        return [move["target"] for move in self.options.get(action, ()) if "target" in move]

    def name(self, seat: int) -> str:
        return plain(self.players[seat]["name"])

    def names(self, seats: list[int]) -> str:
        return ", ".join(map(self.name, seats)) or "none"

    def seat_of(self, named: Json) -> int | None:
        """Return the seat with this name or number. The site's own prompts use numbers."""
        seats = {str(player["seat"]): player["seat"] for player in self.players}
        if isinstance(named, str):
            seats |= {name_key(player["name"]): player["seat"] for player in self.players}
        return seats.get(name_key(str(named)))

    def score(self, seat: int) -> int:
        scores = self.latest("scores", "totals")
        return int(scores[seat]) if scores else 0

    def is_out(self, seat: int) -> bool:
        # Once a match is over, only its last event says who was still in.
        still_in = self.latest("active")
        return bool(self.players[seat]["is_out"] or (still_in is not None and seat not in still_in))

    def latest(self, *fields: str) -> Json:
        """Return the value from the newest event that has any of these fields, or None."""
        found = (event[name] for event in reversed(self.events) for name in fields if name in event)
        return next(found, None)
