"""Everything that a game's package supplies. The layers above know a game only as this."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from referee.aim import Aim
from referee.asides import Aside, admitted_asides
from referee.asks import Ask, Menu
from referee.bargaining.offers import Bargaining
from referee.bots.random_play import play_at_random
from referee.bots.speech import Voice
from referee.bots.tactics import FixedWording, Tactics
from referee.bots.vocabulary import NO_TACTICS, Vocabulary
from referee.briefing import Briefing
from referee.chance import Chance
from referee.drills import Drill
from referee.events import Event
from referee.guide import Guide
from referee.house import SHARED_HOUSE_AGENTS, HouseAgent
from referee.lessons import Lesson
from referee.obedience import Pair
from referee.persuasion import Persuasion, at_a_table
from referee.position import Position
from referee.review import Breach, Story
from referee.round_table import plain_table
from referee.rules import Rules
from referee.shapes import JsonObject, Names, Seat, Setup
from referee.stage import Stage
from referee.tendencies import Observer
from referee.views import View

MISSED_MOVES = "Missed moves"
"""The heading of the rules on default moves, which a model's prompt leaves out."""


class Bot(Protocol):
    def __call__(
        self, view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = ...
    ) -> JsonObject: ...


@dataclass(frozen=True)
class Format:
    """One way to play a game, with a Play button of its own."""

    key: str
    """Unique among all games. A plan may set a cost for it."""
    invitation: str
    """The button's label."""
    cost: int
    """In matches of the daily allowance, where the plan does not say."""
    steps: int
    """The steps of a typical match, for its likely time."""
    calls: int
    """The model calls of a typical match, for its likely cost."""
    tokens: tuple[int, int] = (100_000, 10_000)
    """The tokens that a drawn-out match reads and writes, as `bench.tokens` counts them."""
    setup: Setup | None = None
    """None has the rules draw a setup from the seed."""
    name: str = ""
    """What tells it from the game's first format, as in "Play five rounds again"."""
    heading: str = ""
    """The heading of its records, in a game with several formats."""
    roles: tuple[str, ...] = ()
    """The role of each seat, if its setup fixes them. No other format of the game has these."""

    @property
    def marks(self) -> Setup:
        """The part of the setup that identifies this format. Practice may change the seats."""
        return {key: value for key, value in (self.setup or {}).items() if key != "seats"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    # Required
    key: str
    """The name of the game's package."""
    title: str
    tagline: str
    formats: Sequence[Format]
    """The first is the shortest, and is the one that trials, challenges and autoplay use."""
    rules: Rules[Any]
    rules_text: Mapping[str, Sequence[str]]
    """Headings and their points, for the rules page and the prompt alike."""
    describe: Callable[[Event, Names], str]
    """Tell one event in a sentence, without any message that came with it."""
    brief: Callable[[View, Ask], str]
    """Tell a seat what it is asked now, with the arithmetic done."""
    verdict: Callable[[Sequence[Event], Names], str]
    """Tell why a finished match ended as it did, in one sentence that can follow its result."""

    # Play
    aim: Aim = field(default_factory=Aim)
    has_winner: bool = True
    """If not, each result has `shares`, and is no win, loss or draw to anyone who reads it."""
    bargaining: Bargaining | None = None
    """Its matches as offers over issues, in a game of two sides that has a frontier."""
    roles: tuple[str, ...] = ()
    """The roles that a coach may ask to practise. The opening has a "role" event for each seat."""
    sides: Mapping[str, str] = field(default_factory=dict)
    """For each role that wins or loses with others, the name of its side, such as "the town"."""
    exits: tuple[str, ...] = ()
    """The kinds of event whose "target" is out for the rest of the match."""
    opens_at_night: bool = False
    """Whether a seat can be put out before it has moved. If so, a setup may list "spared" seats."""
    own_format: Callable[[Setup], Format] | None = None
    """Return the format, with its cost, for a setup that someone wrote."""
    table_sizes: Sequence[int] = ()
    """The numbers of seats that a coach may ask to practise with, as the setup's "seats"."""
    terms: tuple[str, ...] = ()
    """Words of the game, which no agent may take as its name."""
    seated: Callable[[Setup, Sequence[Seat]], Setup] = lambda setup, house: setup
    """Add the house agents' seats to a setup, for rules that treat those differently."""
    rounds_until_lock: Callable[[Sequence[Event]], int | None] = lambda events: None
    """Count the rounds until predictions close, from public events. None if there are none."""
    step_seconds: float = 30
    """How long a step waits for outside agents, unless the site sets one time for all games."""
    action_seconds: Mapping[str, float] = field(default_factory=dict)
    """In place of `step_seconds`, for a step that offers one of these actions."""
    minutes_alone: int = 10
    """How long a step waits for a person, if no other person is kept waiting."""
    minutes_with_friends: int = 3
    guide: Guide | None = None
    """What a person in a seat is told. Without it, they read `brief` and their latest secret."""
    briefing: Callable[[View], Briefing | None] = lambda view: None
    """Return what the opening tells a seat in confidence. A message that recites it is withheld."""

    # Prompts
    recall: Callable[[Sequence[Event]], Sequence[Event]] = lambda events: events
    """Choose the events that a prompt tells. A long game sums up its finished rounds."""
    menus: Callable[[View], Sequence[Menu]] = lambda view: ()
    """Offer a model named choices for a `Counts`. Each is a field of its reply."""
    model_brief: Callable[[View, Ask], str] | None = None
    """In place of `brief` for a model, if that speaks of an argument that `menus` replaces."""
    field_meanings: Mapping[str, str] = field(default_factory=dict)
    """What fields of a model's reply mean in this game, in place of players/reply_form.py's."""
    obedience: Sequence[Pair] = ()
    """Opposite playbooks on fixed positions, for `manage.py obedience`."""
    target_seconds: int = 60
    """The time that `manage.py doctor --play` allows a match on the site's model."""

    # Playbooks
    starter_playbook: str = ""
    house_agents: Sequence[HouseAgent] = SHARED_HOUSE_AGENTS
    house_playbooks: Mapping[str, str] = field(
        default_factory=lambda: {agent.name: "" for agent in SHARED_HOUSE_AGENTS}
    )
    """A playbook for each of the `house_agents`, by name. It may be empty."""
    path: Sequence[Lesson] = ()
    """Without one, the path is the house agents, from the easiest to the hardest."""

    # Drawings
    gist: Callable[[Event, Names, Sequence[Event]], str | None] = lambda *_: None
    """Tell one of the events in fewer words, beside the stage. A move's follow its mover's name.

    None keeps the sentence, and "" leaves the event to the stage or to its message.
    """
    upshot: Callable[[Sequence[Event], Names], str] = lambda events, names: ""
    """Tell in a few words what a finished match came to, as the headline of a shared top score."""
    stage: Callable[[Sequence[Event], Names], Stage] = plain_table
    """Turn a view's events into the parts that `stage.html`, or else the round table, draws."""
    chart: Callable[[Sequence[Event], Names], JsonObject] | None = None
    """Return what the game's `chart.html` draws in the reveal, or {} if a secret is missing."""
    asides: Callable[[Sequence[Event], Names], Iterable[Aside]] = admitted_asides
    """Mark the bluffs and changed beliefs, among whatever events a reader may see."""

    # Reviews and the lab
    persuasion: Callable[[Sequence[Event]], Persuasion] = at_a_table
    """Find the bluffs and changes of mind, from all the events of a finished match."""
    review: Callable[[Sequence[Event], Seat, Names, int], Story] | None = None
    """Tell one seat's finished match from its events. Moves before that step are not judged."""
    tendencies: Observer | None = None
    drills: Sequence[Drill] = ()
    worth: Callable[[View, JsonObject], int | None] = lambda view, move: None
    """Return the points that a legal move takes or asks for, where the seat can know them."""
    point_span: int | None = None
    """The range of a match's scores. Without it, a trial cannot go by points."""
    calls_per_pair: int | None = None
    """The model calls of a trial's typical pair. Without it, the format's `calls` give a guess."""

    # The practice bots
    bot: Bot = play_at_random
    vocabulary: Vocabulary = NO_TACTICS
    """The tactics that the bot carries out."""
    fixed_wordings: Sequence[FixedWording] = ()
    """Sentences that give one of those tactics without the learned reader."""
    breaches: Callable[[Sequence[Event], Seat, Names, Tactics], list[Breach]] = lambda *_: []
    """Find the moves with which a seat broke one of its tactics."""
    lines_to_try: Sequence[str] = ()
    """Lines for a review to try, beyond the fixed wordings, the picker's and the house's."""

    @property
    def has_tactics(self) -> bool:
        """Whether the game's practice bot can follow any line of a playbook."""
        return self.vocabulary is not NO_TACTICS

    @property
    def has_tendencies(self) -> bool:
        """Whether `tendencies` is set. A template that tested the function would call it."""
        return self.tendencies is not None

    @property
    def rule_points(self) -> list[str]:
        """The points of the rules and then the aim, for a model or an outside agent."""
        return [
            *(point for points in self.rules_text.values() for point in points),
            self.aim.sentence,
        ]

    def opening(
        self,
        seed: int,
        game_format: Format | None = None,
        coached: Collection[Seat] = (0,),
        spared: Collection[Seat] = (),
    ) -> Position:
        """Return a new match, with house agents in every seat that is not `coached`."""
        setup = (game_format or self.formats[0]).setup or self.rules.setup(Chance(seed))
        if spared and self.opens_at_night:
            setup = {**setup, "spared": list(spared)}
        house = [seat for seat in range(self.rules.seats(setup)) if seat not in coached]
        return Position.opening(self.rules, seed, self.seated(setup, house))

    def format_of(self, setup: Setup) -> Format:
        for each in self.formats[1:]:
            if each.marks.items() <= setup.items():
                return each
        return self.own_format(setup) if self.own_format else self.formats[0]

    def format_for(self, setup: Setup | None) -> Format:
        """Return a format that plays that setup, or with none the game's first."""
        return replace(self.format_of(setup), setup=setup) if setup else self.formats[0]

    @property
    def shipped_cases(self) -> list[Format]:
        """The formats that are each one case, with its setup and roles."""
        return [each for each in self.formats if each.roles]

    def is_shipped(self, setup: Setup | None) -> bool:
        return any(each.setup == setup for each in self.shipped_cases)

    def format_with(self, role: str) -> Format | None:
        """Return the format in which that role has a seat of its own."""
        return next((each for each in self.formats if role in each.roles), None)

    def seat_order(self, opening: Position, role: str = "") -> list[Seat]:
        """Return the seats in the order in which they are given out, with that role's first.

        Where each seat has its own role, the order is otherwise by lot.
        """
        if not (roles := self.format_of(opening.setup).roles):
            return list(opening.seats)
        drawn = opening.chance.shuffled(opening.seats, "seat order")
        return sorted(drawn, key=lambda seat: roles[seat] != role)

    def format_named(self, key: str | None) -> Format:
        return next((each for each in self.formats if each.key == key), self.formats[0])

    def seat_count(self, game_format: Format | None = None) -> int:
        return len(self.opening(0, game_format).seats)
