"""What a coach asks to play. Every button sends one, and the coach's seat remembers it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from django.conf import settings

from matches.models import Match, Seat
from referee.game import Format, Game
from referee.rules import Outcome

Kind = Match.Kind
COACHES_KINDS = (Kind.PLAY, Kind.PRACTICE, Kind.RANKED, Kind.CHALLENGE, Kind.PATH)
KINDS_WITHOUT_A_WINNER = (Kind.PLAY, Kind.PRACTICE)
KINDS_WITH_CHOICES = (Kind.PRACTICE, Kind.PATH)


class CannotStart(Exception):
    """The match cannot be started. The message is shown to the coach."""


@dataclass(frozen=True)
class MatchRequest:
    """A coach's choices for a match, where an empty field is no choice.

    Raises CannotStart for a choice that the game does not offer.
    """

    game: Game
    kind: str = Kind.PLAY
    format: str = ""
    opponent: str = ""
    """A house agent's name."""
    role: str = ""
    """The role to play. One that is dealt is a secret while the match runs."""
    setup: str = ""
    """The id of an old match, whose seed, seat and house agents are used again."""
    challenge: str = ""
    """The token of a challenge link."""
    seats: str = ""
    """One of the game's table sizes."""
    fresh: str = ""
    """Set to 1 to play a new setup in place of the stage's next one."""
    assignment: str = ""
    """The id of the assignment that chooses the setup and the seat."""

    def __post_init__(self) -> None:
        game = self.game
        if self.kind not in COACHES_KINDS:
            raise CannotStart("There is no such kind of match.")
        if self.kind not in KINDS_WITHOUT_A_WINNER and not game.has_winner:
            raise CannotStart(f"{game.title} has no winner, and so no ladder, path or challenges.")
        if self.format not in ("", *(game_format.key for game_format in game.formats)):
            raise CannotStart(f"{game.title} has no such format.")
        # A role with a seat of its own is no secret, and "Play again" keeps it in any match.
        dealt_role = "" if game.format_with(self.role) else self.role
        if self.opponent not in ("", *game.house_playbooks) or dealt_role not in ("", *game.roles):
            raise CannotStart(f"Pick an opponent and a role that {game.title} has.")
        if self.seats not in ("", *map(str, game.table_sizes)):
            raise CannotStart(f"{game.title} cannot be played with that number of players.")
        if self.kind == Kind.PATH and (self.game_format != game.formats[0] or self.role):
            raise CannotStart("A match on the path is played as it comes.")
        if self.kind not in KINDS_WITH_CHOICES and (self.opponent or dealt_role or self.setup):
            raise CannotStart("Only a practice match lets you pick the opponent, role or setup.")
        if self.kind != Kind.PRACTICE and self.seats:
            raise CannotStart("Only a practice match lets you pick the number of players.")
        if self.setup and (self.opponent or self.role or self.seats):
            raise CannotStart("An old setup comes with its own opponents and roles.")
        can_be_fresh = self.kind == Kind.PATH and not settings.ENGINE.is_practice
        if self.fresh and not (self.fresh == "1" and can_be_fresh):
            raise CannotStart("New setups are only for the path, where a model plays it.")
        if self.challenge and (self.kind != Kind.CHALLENGE or self.game_format != game.formats[0]):
            raise CannotStart("A challenge is played as it was sent.")

    @classmethod
    def from_fields(cls, game: Game, sent: Mapping[str, Any]) -> "MatchRequest":
        return cls(game, **{name: str(sent[name]) for name in FIELD_NAMES if sent.get(name)})

    def as_fields(self) -> dict[str, str]:
        return {name: str(getattr(self, name)) for name in FIELD_NAMES if getattr(self, name)}

    @property
    def is_free(self) -> bool:
        """Whether the match costs nothing, because it calls no model and moves no rating."""
        return self.kind in KINDS_WITH_CHOICES and settings.ENGINE.is_practice

    @property
    def game_format(self) -> Format:
        named = self.game.format_with(self.role) or self.game.format_named(self.format)
        if self.seats:
            return replace(named, setup={**named.marks, "seats": int(self.seats)})
        return named


FIELD_NAMES = tuple(field.name for field in fields(MatchRequest) if field.name != "game")


def role_choices(game: Game) -> list[tuple[str, str]]:
    """Return the roles that a coach may ask for, each with its label."""
    return [
        *((role, role.capitalize()) for role in game.roles),
        *((role, f"{each.heading}: {role}") for each in game.formats for role in each.roles),
    ]


def role_to_repeat(seat: Seat) -> str:
    """Return the seat's role, if asking for it gives the same setup and seat again."""
    return seat.role_name if seat.match.is_shipped_case else ""


def setup_request(match: Match) -> MatchRequest:
    return MatchRequest(match.game, Kind.PRACTICE, match.game_format.key, setup=str(match.pk))


def request_of(seat: Seat) -> MatchRequest | None:
    """Return the request that plays this seat's match again, or None if no button can.

    A seat holds no request if the ladder drew it, or if it is older than that column. The request
    is then worked out from the match.
    """
    match, game = seat.match, seat.match.game
    if match.kind == Kind.PATH and game.path:
        # The stage chooses the setup as the match starts, which may be after a save.
        return MatchRequest(game, Kind.PATH)
    if match.kind == Kind.PATH:
        # After a loss the same match again shows what a change did. A win moves on.
        has_won = match.is_finished and seat.counts_as == Outcome.WIN
        can_change = settings.ENGINE.follows_playbooks(game)
        is_repeatable = match.is_finished and seat.moved and can_change and not has_won
        return MatchRequest(game, Kind.PATH, setup=str(match.pk) if is_repeatable else "")
    if seat.request:
        asked = MatchRequest.from_fields(game, seat.request)
        return asked if asked.setup else replace(asked, role=role_to_repeat(seat) or asked.role)
    game_format = match.game_format
    if match.division != Match.Division.STANDARD or game_format not in game.formats:
        return None
    if match.kind in (Kind.PLAY, Kind.RANKED):
        return MatchRequest(game, match.kind, game_format.key, role=role_to_repeat(seat))
    if match.kind != Kind.PRACTICE:
        return None
    alike = Match.objects.filter(seats__agent=seat.agent_id, seed=match.seed, pk__lt=match.pk)
    if original := alike.order_by("pk").first():
        return setup_request(original)
    return MatchRequest(
        game, Kind.PRACTICE, game_format.key, opponent=match.seats.get(number=1).name
    )
