"""Everything that a game's package supplies. The layers above know a game only as this."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from referee.aim import Aim
from referee.asks import Ask, Menu
from referee.bots.speech import Voice
from referee.bots.tactics import FixedWording, Tactics
from referee.bots.vocabulary import NO_TACTICS, Vocabulary
from referee.bots.worlds import Secrets
from referee.chance import Chance
from referee.drills import Drill
from referee.events import Event
from referee.first_lesson import FirstLesson
from referee.house import SHARED_HOUSE_AGENTS, HouseAgent
from referee.obedience import Pair
from referee.position import Position
from referee.review import Breach, Lesson, Review
from referee.rules import Rules
from referee.shapes import JsonObject, Names, Seat, Setup
from referee.stage import Stage
from referee.tendencies import Observer
from referee.views import View


class Bot(Protocol):
    def __call__(
        self, view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = ...
    ) -> JsonObject: ...


@dataclass(frozen=True)
class Format:
    """One way to play a game, with a button of its own."""

    key: str
    """Unique among all games. A plan may set a cost for it."""
    invitation: str
    cost: int
    """In matches of the daily allowance, where the plan does not say."""
    steps: int
    """Model calls that follow one another in a typical match, for its likely time."""
    setup: Setup | None = None
    """None leaves it all to the seed."""
    name: str = ""
    """What tells it from the game's first format, as in "Play five rounds again"."""
    heading: str = ""
    """Over its records, in a game with several formats."""
    calls: int = 50
    """Model calls in a typical match, for its likely cost."""
    tokens: tuple[int, int] = (100_000, 10_000)
    """Those that a drawn-out match reads and writes, as `bench.tokens` counts them."""

    @property
    def marks(self) -> Setup:
        """What tells its matches from another format's. Practice may change the seats."""
        return {key: value for key, value in (self.setup or {}).items() if key != "seats"}


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    title: str
    tagline: str
    formats: Sequence[Format]
    """The first is the shortest, and is the one that trials, challenges and autoplay use."""
    terms: tuple[str, ...]
    """Words of the game, which no agent may take as its name."""

    rules: Rules[Any]
    rules_text: Mapping[str, Sequence[str]]
    """Headings and their points, for the rules page and the prompt alike."""

    describe: Callable[[Event, Names], str]
    """One event in a sentence, without any message that came with it."""
    brief: Callable[[View, Ask], str]
    """What the seat is asked now, with the arithmetic done."""
    verdict: Callable[[Sequence[Event], Names], str]
    """Why a finished match ended as it did, in one sentence, from all its events."""

    stage: Callable[[Sequence[Event], Names], Stage]
    """The events drawn, by the game's `stage.svg`. They hold no thought and no default note."""

    bot: Bot
    fixed_wordings: Sequence[FixedWording]
    starter_playbook: str
    house_playbooks: Mapping[str, str]
    """One for each of its `house_agents`, by name."""

    review: Callable[[Sequence[Event], Seat, Names], Review]
    """One seat's play, from all the events of a finished match. It runs no rules."""
    breaches: Callable[[Sequence[Event], Seat, Names, Tactics], list[Breach]]
    lessons: Mapping[str, Lesson]
    """By kind of remark, for every kind that can be a mistake."""
    drills: Sequence[Drill]

    chart: Callable[[Sequence[Event], Names], JsonObject] | None = None
    """What the game's `chart.html` draws in the reveal, from all the events."""
    gain: Callable[[Setup, Seat, int], tuple[float, float]] | None = None
    """A score's gain and the scenario's par, for a ladder by points. No game here sets it."""
    roles: tuple[str, ...] = ()
    """Those that a coach may ask to practise. The opening has a "role" event for each seat."""
    recall: Callable[[Sequence[Event]], Sequence[Event]] = lambda events: events
    """The events that a prompt tells. A long game keeps only a summary of finished rounds."""
    seated: Callable[[Setup, Sequence[Seat]], Setup] = lambda setup, house: setup
    """The setup, given the house agents' seats, for rules that treat those differently."""
    rounds_until_lock: Callable[[Sequence[Event]], int | None] = lambda events: None
    """Rounds until predictions close, from public events. None if the match takes none."""
    obedience: Sequence[Pair] = ()
    """Opposite playbooks on fixed positions, for `manage.py obedience`."""
    menus: Callable[[View], Sequence[Menu]] = lambda view: ()
    """How a model gives a `Counts` argument. The first menu has the argument's name."""
    model_brief: Callable[[View, Ask], str] | None = None
    """In place of `brief` for a model, if that speaks of an argument that `menus` replaces."""
    vocabulary: Vocabulary = NO_TACTICS
    """What its bot can be told in a coach's own words, beyond the `fixed_wordings`."""
    house_agents: Sequence[HouseAgent] = SHARED_HOUSE_AGENTS
    step_seconds: float = 30
    """How long a step waits for outside agents, unless the site sets one time for all games."""
    action_seconds: Mapping[str, float] = field(default_factory=dict)
    """In place of `step_seconds`, for a step that offers one of these actions."""
    target_seconds: int = 60
    """What `manage.py doctor --play` hopes that a match takes on the site's model."""
    point_span: int | None = None
    """The range of a match's scores, and the widest lead that a trial counts. None without any."""
    calls_per_pair: int = 100
    """Model calls for a typical pair of a trial, for its likely cost."""
    aim: Aim = field(default_factory=Aim)
    worth: Callable[[View, JsonObject], int | None] = lambda view, move: None
    """The points that a legal move takes or asks for, where the seat can know them."""
    table_sizes: Sequence[int] = ()
    """Those that a coach may ask to practise, as the setup's "seats"."""
    secrets: Secrets | None = None
    """How to draw again what a seat cannot see. Without it, a review has no evaluation."""
    recount: Callable[[Sequence[Event], range, Seat, Names], list[str]] = lambda *_: []
    """Who did what to a seat in some steps of a finished match, in a few sentences."""
    tendencies: Observer = lambda events, seat: ()
    first_lesson: FirstLesson | None = None

    @property
    def rule_points(self) -> list[str]:
        """The rules and then the aim, for a model or an outside agent."""
        return [
            *(point for points in self.rules_text.values() for point in points),
            self.aim.sentence,
        ]

    def opening(
        self, seed: int, game_format: Format | None = None, coached: Collection[Seat] = (0,)
    ) -> Position:
        """A new match, with house agents in every seat that is not `coached`."""
        setup = (game_format or self.formats[0]).setup or self.rules.setup(Chance(seed))
        house = [seat for seat in range(self.rules.seats(setup)) if seat not in coached]
        return Position.opening(self.rules, seed, self.seated(setup, house))

    def format_of(self, setup: Setup) -> Format:
        fitting = (each for each in self.formats if each.marks.items() <= setup.items())
        return next(fitting, self.formats[0])

    def format_named(self, key: str | None) -> Format:
        return next((each for each in self.formats if each.key == key), self.formats[0])

    def seat_count(self, game_format: Format | None = None) -> int:
        return len(self.opening(0, game_format).seats)
