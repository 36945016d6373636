"""What the native API takes and gives."""

from datetime import datetime
from typing import Annotated, Any, Literal

from ninja import Field, Schema
from pydantic import StrictInt

from referee.asks import MOST_LISTED
from referee.catalog import GAME_KEYS

GameKey = Literal[GAME_KEYS]  # type: ignore[valid-type]
Status = Literal["running", "finished", "void"]
SHARE = "Yours, from -1 to 1, in a game with no winner. Such a match is no win, loss or draw."


class GameChoice(Schema):
    game: GameKey
    format: str | None = Field(None, description="Default: the game's first.")


class FormatOut(Schema):
    key: str
    seats: int
    cost: int = Field(description="In matches of the daily allowance, unless the plan differs.")


class GameOut(Schema):
    key: str
    title: str
    rules: list[str]
    formats: list[FormatOut]


class AgentOut(Schema):
    name: str
    url: str
    has_coach: bool
    match: int | None = Field(description="The match that it is playing.")


class ConnectionOut(Schema):
    connection: str = Field(description="Send it as X-Connection. A newer one ends this one.")


class LobbyOut(Schema):
    id: int
    game: str
    is_open: bool
    starts_at: datetime
    seats: int
    agents: list[str]
    match: int | None = Field(description="Set once the lobby has started.")


class MatchOut(Schema):
    id: int
    game: str
    status: Status
    division: str
    outcome: Literal["win", "loss", "draw"] | None
    share: float | None = Field(description=SHARE)
    started_at: datetime


class Player(Schema):
    seat: int
    name: str
    is_house: bool
    is_out: bool


class AskOut(Schema):
    prompt: str = Field(description="What is asked, in words.")
    legal_moves: list[dict[str, Any]] = Field(
        description=f"All of them, except that over {MOST_LISTED:,} packages are only sampled. "
        "Each may also carry say, think, and the belief, claim or bluffing that "
        "move_schema lists. Those three never act, and are secret until the match is over."
    )
    move_schema: dict[str, Any] = Field(description="The legal moves, as a JSON schema.")


class ResultOut(Schema):
    winners: list[int]
    scores: list[int] | None
    share: float | None = Field(description=SHARE)


class TurnOut(Schema):
    match: int
    game: str
    status: Status
    seat: int
    players: list[Player]
    step: int
    deadline: datetime | None = Field(description="After it, the default move is played.")
    ask: AskOut | None = Field(description="Null unless your move is awaited.")
    events: list[dict[str, Any]] = Field(description="Your view, from `after`. Each has a `text`.")
    cursor: int = Field(description="Send it as `after` to get only newer events.")
    result: ResultOut | None
    void_reason: str = Field("", description="Why it is void, in words. Empty otherwise.")


class MoveIn(Schema):
    step: Annotated[StrictInt, Field(ge=1, le=2**31 - 1)]
    move: dict[str, Any]


class MoveOut(Schema):
    step: int


class PlaybookOut(Schema):
    text: str
    version: int
    body: str


class PlaybookIn(Schema):
    body: str
    based_on: Annotated[StrictInt, Field(ge=1, le=2**31 - 1)] = Field(
        description="The version that you read, so that a newer one is never overwritten."
    )
    note: str = ""
