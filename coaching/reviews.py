"""The one review of a finished match, as one visitor may read it. See docs/coaches/reviews.md."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Exists, OuterRef

from accounts.models import Coach
from agents.models import Agent
from coaching.model_reviews import ask_for_review, findings_of
from coaching.models import LineSearch, ModelReview
from coaching.reviewer.findings import Findings, Point
from coaching.suggestions import ask_for_search, keep_waiting, seconds_left
from matches.access import MatchAccess
from matches.highlights import featured_seat
from matches.models import Match, Seat
from matches.pace import in_words
from matches.transcript import address_of, move_anchor
from playbooks.suggested_edits import is_made
from playbooks.versions import current_texts
from players.reading.saved import tactics_of
from referee.events import Event
from referee.review import Fact, Story, chosen_moves, default_steps

MOST_WORDS = 79
"""Of all that is not folded."""
MOST_REASONS = 2
TEMPLATE_WORDS = 7
"""The heading, the link to the turning point and the fold's label."""
BUTTON_WORDS = 5
LOOKING = "Looking for a line to try…"


@dataclass(frozen=True)
class Note:
    text: str
    quote: str = ""
    anchor: str = ""
    is_secret: bool = False
    """Whether only some views hold the anchor."""
    label: str = ""

    @classmethod
    def of(cls, fact: Fact) -> "Note":
        event = fact.event
        if not event:
            return cls(fact.text)
        anchor = move_anchor(event.step, event.seat) or address_of(event)
        return cls(fact.text, fact.quote, anchor, event.is_secret)

    @property
    def words(self) -> int:
        return len(f"{self.text} {self.quote}".split())


@dataclass(frozen=True)
class Advice:
    """The one thing to try."""

    text: str
    line: str = ""
    editor_query: str = ""
    """What puts the line into the editor."""
    can_retry: bool = False
    """Whether the model failed to give a line, and may be asked again."""

    @property
    def words(self) -> int:
        has_button = bool(self.editor_query or self.can_retry)
        return len(f"{self.text} {self.line}".split()) + BUTTON_WORDS * has_button


@dataclass
class Review:
    name: str
    turning_point: Event | None
    happened: Note
    why: list[Note]
    folded: dict[str, list[Note]]
    """The rest, by heading."""
    is_own: bool = False
    advice: Advice | None = None
    waiting: str = ""
    """What it says while it waits for a line to try."""

    @classmethod
    def of(cls, story: Story, name: str) -> "Review":
        why, details = ([*map(Note.of, facts)] for facts in (story.why, story.details))
        happened = Note.of(story.happened)
        if why and not story.happened.event:
            # That no move stands out makes a poor headline.
            details.insert(0, happened)
            happened = why.pop(0)
        return cls(name, story.happened.event, happened, why, {"The match": details})

    @property
    def turning_move(self) -> str:
        event = self.turning_point
        return move_anchor(event.step, event.seat) if event else ""

    def fold(self) -> None:
        """Keep what happened, the advice and the first reasons that fit, and fold the others."""
        room = MOST_WORDS - TEMPLATE_WORDS - len(self.name.split()) - self.happened.words
        if advice := self.advice:
            first_reason = sum(note.words for note in self.why[:1])
            if advice.line and advice.words + first_reason > room:
                self.advice = advice = Advice("There is a line to try.", "", advice.editor_query)
            room -= advice.words
        shown, most = 0, min(len(self.why), MOST_REASONS)
        while shown < most and (room := room - self.why[shown].words) >= 0:
            shown += 1
        self.why, self.folded["The match"][:0] = self.why[:shown], self.why[shown:]
        self.folded = {heading: notes for heading, notes in self.folded.items() if notes}


def review_of(access: MatchAccess, number: int | None = None) -> Review | None:
    """Review that seat, or else the visitor's agent, or else the first that is not the house's.

    A coach's own review also asks for the work that finds a line to try. A person gets none.
    """
    own = access.coached_seat
    seat = own or featured_seat(access) if number is None else access.seats[number]
    if seat.is_person or not (story := access.story_of(seat.number)):
        return None
    review = Review.of(story, seat.name)
    review.why[:0] = map(Note.of, _missed_moves(access, seat))
    review.is_own = seat == own
    if review.is_own and chosen_moves(access.events, seat.number):
        _add_coaching(review, story, access, seat)
    review.fold()
    return review


def still_waiting(coach: Coach, match_id: int) -> str:
    """Return what the coach's review of that match says while it waits, without building it."""
    seats = Seat.objects.filter(match=match_id, agent__owner=coach)
    if not settings.ENGINE.is_practice:
        pending = seats.filter(model_review__status=ModelReview.Status.PENDING)
        return LOOKING if pending.exists() else ""
    own = seats.filter(agent=OuterRef("agent"), match__game_key=OuterRef("game_key"))
    if not (search := LineSearch.objects.pending().filter(Exists(own)).first()):
        return ""
    keep_waiting(search)
    return _looking_for(seconds_left(search))


def _looking_for(seconds: float) -> str:
    return f"{LOOKING} About {in_words(seconds)} left."


def _missed_moves(access: MatchAccess, seat: Seat) -> Iterator[Fact]:
    defaults = default_steps(access.events, seat.number)
    if defaults and not chosen_moves(access.events, seat.number):
        yield Fact(f"{seat.name} never gave a move, so defaults stood in.")
    elif defaults:
        yield Fact(f"Defaults stood in for {len(defaults)} of {seat.name}'s moves.")


def _add_coaching(review: Review, story: Story, access: MatchAccess, seat: Seat) -> None:
    if settings.ENGINE.is_practice and access.match.is_on_practice_engine:
        _add_tried_line(review, access.match, seat)
        if seat.played_its_texts:
            review.folded["Rules of yours that it broke"] = _breaches(access, seat)
    # What the bots think says nothing of how a model played, or will play.
    elif written := ask_for_review(access):
        review.waiting = LOOKING if written.is_pending else ""
        if findings := findings_of(written, access):
            _add_findings(review, findings, access.match, seat)
        elif not written.is_pending:
            can_retry = written.can_be_tried_again and not settings.ENGINE.is_practice
            text = f"{written.notice} So the model has suggested no edit."
            review.advice = Advice(text, can_retry=can_retry)
    if story.better and (review.advice or review.waiting):
        review.folded["The match"].insert(0, Note.of(story.better.fact))
    elif story.better:
        review.advice = Advice(story.better.fact.text)
    if review.waiting:
        review.advice = Advice(review.waiting)


def _add_tried_line(review: Review, match: Match, seat: Seat) -> None:
    agent = seat.agent
    is_coached = agent and agent.kind == Agent.Kind.COACHED and match.game.has_tactics
    # The path has hints of its own, and one line to change is enough.
    has_hints = match.kind == Match.Kind.PATH and match.game.path
    # The search plays setups of its own, so it gives nothing of a confidential match away.
    is_current = match.rules_version == match.game.rules.version
    if has_hints or not (agent and is_coached and is_current):
        return
    if not (search := ask_for_search(agent, match.game, seat)):
        return
    if search.seconds_left is not None:
        review.waiting = _looking_for(search.seconds_left)
    elif found := search.found:
        line = found.edit.line
        review.advice = Advice("This line helps on average, if not here:", line, "suggest=1")
        where = " on the site's own cases" if match.club_id and not match.game.has_winner else ""
        text = (
            f"In {found.matches} matches against the house{where}, your playbook did better with:"
        )
        replaced = (Note("It replaces:", old) for old in found.edit.replaces)
        review.folded["The line to try"] = [Note(text, line), *replaced]
    else:
        text = "The bots tried other lines in your saved playbook, and none was clearly better."
        review.folded["Lines to try"] = [Note(text)]


def _breaches(access: MatchAccess, seat: Seat) -> list[Note]:
    match, game = access.match, access.match.game
    found = game.breaches(access.events, seat.number, access.names, tactics_of(game, seat.texts))
    # A match that was played on has older moves, which another playbook made.
    new = sorted((b for b in found if b.step >= match.origin_step), key=lambda b: -b.step)
    first_of_each = {breach.tactic.sentence: breach for breach in new}
    return [
        Note(f"{breach.text} Your rule:", rule, move_anchor(breach.step, seat.number), True)
        for rule, breach in first_of_each.items()
    ]


def _add_findings(review: Review, findings: Findings, match: Match, seat: Seat) -> None:
    if edit := findings.edit:
        saved = current_texts(seat.agent, match.game).playbook if seat.agent else ""
        if saved != seat.texts.playbook and is_made(edit.old, edit.new, saved):
            review.advice = Advice("The model's edit is in your playbook now.")
        else:
            review.advice = Advice("Try the model's untested edit:", edit.new, "review=1")
        replaced = [Note("It replaces:", edit.old)] if edit.old else []
        review.folded["The model's edit"] = [Note(edit.why, edit.new), *replaced]
    review.folded |= {
        "The model's opinion, which may be wrong": [*map(_noted, findings.decided)],
        "Bluffs, as the model judged them": [*map(_noted, findings.bluffs)],
        "Your playbook, as the model judged it": [*map(_noted, findings.lines)],
    }


def _noted(point: Point) -> Note:
    anchor = move_anchor(point.step, point.seat) if point.step else ""
    text = f"{point.why} {point.speaker} said:" if point.quote else point.why
    label = "No gain" if point.verdict == "neither" else point.verdict.capitalize()
    return Note(text, point.quote or point.line, anchor, point.is_secret, label)
