"""What a link to a match shows of it. It is the same for every reader."""

from dataclasses import dataclass
from typing import NamedTuple

from agents.faces import Face
from matches.access import MatchAccess
from matches.highlights import best_lie
from matches.scene import MOODS
from matches.transcript import move_anchor
from referee.game import Game
from referee.persuasion import messages_heard
from referee.rules import Outcome
from referee.sentences import whole_sentences


class Player(NamedTuple):
    name: str
    face: Face
    mood: str


class Quote(NamedTuple):
    seat: int
    words: str
    truth: str = ""


@dataclass(frozen=True)
class Preview:
    game: Game
    players: tuple[Player, ...]
    result: str
    quote: Quote | None

    @property
    def description(self) -> str:
        result = self.result and f"{self.result}."
        if not (quote := self.quote):
            return f"{result} {self.game.tagline}".strip()
        said = f"{self.players[quote.seat].name}: “{quote.words}”"
        truth = quote.truth and f"The truth: {quote.truth}"
        return " ".join(part for part in (said, truth, result) if part)


def preview_of(access: MatchAccess, anchor: str = "") -> Preview:
    """Return a preview that quotes the move with that anchor, or else the best lie."""
    match, quote = access.match, _quote_at(access, anchor) if anchor else None
    if not quote and (lie := best_lie(access)):
        quote = Quote(lie.seat, lie.words, lie.truth)
    players = tuple(
        Player(seat.name, face, MOODS.get(seat.outcome, "") if match.is_finished else "")
        for seat, face in zip(access.seats, access.faces, strict=True)
    )
    result = match.result_line if match.is_finished else ""
    is_shared = match.is_finished and match.game.has_winner and not access.winners
    if is_shared and (upshot := match.game.upshot(access.events, access.names)):
        sharers = sum(seat.outcome == Outcome.DRAW for seat in access.seats)
        result = f"{upshot}, and {sharers} share the top score"
    return Preview(match.game, players, result, quote)


def _quote_at(access: MatchAccess, anchor: str) -> Quote | None:
    public = messages_heard(access.events_known_to([]))
    place = next((each for each in public if move_anchor(*each) == anchor), None)
    if not place:
        return None
    say, (_, seat) = public[place].say, place
    for aside in access.asides if access.match.is_finished else ():
        if aside.is_bluff and (aside.step, aside.seat) == place:
            return Quote(seat, whole_sentences(say, point=aside.point), aside.text)
    return Quote(seat, whole_sentences(say))
