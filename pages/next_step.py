"""The one thing that a coach should do next."""

from dataclasses import dataclass, replace

from django.conf import settings
from django.urls import reverse

from matches.match_request import MatchRequest
from matches.models import Match, Seat
from matches.offers import Offer, Offers
from matches.path import Progress, latest_on_path
from matches.path_stage import PathStage, is_won
from playbooks.versions import current_texts
from players.house import HOUSE_AGENTS
from players.lessons import RIVALS_SEAT
from referee.catalog import INTRO_GAME_KEY
from referee.events import EVERYONE
from referee.rules import Outcome


@dataclass(frozen=True)
class NextStep:
    """A suggestion with either a link or a start button."""

    sentence: str
    label: str
    url: str = ""
    offer: Offer | None = None
    progress: Progress | None = None
    brings_a_line: bool = False
    news: str = ""
    """A line above the rest, such as what the last match did that the marks do not show."""
    aside: str = ""
    hint_url: str = ""
    """The editor with the hint written in, if that is on offer but is not the step."""
    others: tuple[tuple[str, Offer], ...] = ()
    """Lesser start buttons, with their labels."""

    @property
    def refusal(self) -> str:
        """Why its start buttons are disabled. They all cost the same."""
        offer = self.offer or (self.others[0][1] if self.others else None)
        return offer.refusal if offer else ""


def next_step(offers: Offers) -> NextStep:
    progress = offers.progress
    if last := latest_on_path(progress.values()):
        return step_after(last, offers)
    step = _first_open(offers, [progress[INTRO_GAME_KEY], *progress.values()])
    rival = step.progress.rival if step.progress else ""
    return replace(step, news=rival and f"Watch {offers.agent.name} play {rival}.")


def step_after(seat: Seat, offers: Offers) -> NextStep:
    """Return the next step after a finished match on the path."""
    progress = offers.progress
    own = progress[seat.match.game_key]
    step = _same_setup(seat, offers, own) or _first_open(offers, [own, *progress.values()])
    return replace(step, news=_news(seat, own))


def step_on(offers: Offers, own: Progress) -> NextStep | None:
    """Return the next step on one game's path, or None at its end."""
    if own.stage:
        return _in_the_stage(offers, own, own.stage)
    if not own.rival:
        return None
    offer = offers.of(MatchRequest(own.game, Match.Kind.PATH, opponent=own.rival))
    sentence = f"Next to beat at {own.game.title}: {own.rival}."
    note = HOUSE_AGENTS[own.rival].hint
    aside = note and f"Scouting note: {note}"
    return NextStep(sentence, f"Take on {own.rival}", "", offer, own, aside=aside)


def _first_open(offers: Offers, paths: list[Progress]) -> NextStep:
    if step := next(filter(None, (step_on(offers, own) for own in paths)), None):
        return step
    offer = offers.of(MatchRequest(paths[0].game, Match.Kind.RANKED))
    return NextStep("Every path is finished. The ladder is next.", "Play ranked", "", offer)


def _in_the_stage(offers: Offers, own: Progress, stage: PathStage) -> NextStep:
    request, sentence = MatchRequest(own.game, Match.Kind.PATH), stage.lesson.sentence
    if (plain := offers.plain(own.game)).request.kind == Match.Kind.PATH:
        return NextStep(sentence, own.game.formats[0].invitation, "", plain, own)
    play = NextStep(sentence, _play_label(stage), "", offers.of(request), own)
    if not stage.attempts:
        return play
    if not settings.ENGINE.is_practice:
        fresh = offers.of(replace(request, fresh="1"))
        play = replace(play, others=(("Play a new setup", fresh),))
    editor = _editor_beside(stage.attempts[-1])
    hint_url = f"{editor}&hint=1#editor" if stage.hint else ""
    is_stuck = stage.next_setup is None
    if hint_url and (is_stuck or (stage.last_failure and not stage.has_changed)):
        label = "Change one line" if stage.lesson == own.game.path[0] else "Take the hint"
        step = NextStep(sentence, label, hint_url, None, own, brings_a_line=True)
        if settings.ENGINE.is_practice:
            return step
        others = ((play.label, offers.of(request)), *play.others)
        return replace(step, aside="The hint is advice, and may not win.", others=others)
    if is_stuck:
        aside = "This playbook has tried every setup."
        url = f"{editor}#editor"
        return NextStep(sentence, "Change your playbook", url, None, own, aside=aside)
    return replace(play, hint_url=hint_url)


def _play_label(stage: PathStage) -> str:
    if not stage.attempts:
        return f"Take on {stage.lesson.rival}"
    is_repeat = stage.next_setup == stage.attempts[-1].match.stage_setup
    return "Play again" if is_repeat else f"Play setup {stage.next_setup}"


def _same_setup(seat: Seat, offers: Offers, own: Progress) -> NextStep | None:
    """In a game with no lessons, return the step that leads back to a setup that was not won."""
    if own.game.path:
        return None
    again, rival = offers.again(seat), seat.match.seats.all()[RIVALS_SEAT].name
    if not again.request.setup or rival in own.beaten or not _has_spoken(seat):
        return None
    if current_texts(offers.agent, own.game) != seat.texts:
        sentence = f"Play {rival} again with the same luck, and see what your change does."
        return NextStep(sentence, "Play again", "", again, own)
    sentence = f"Change one line, then play {rival} again with the same luck."
    return NextStep(sentence, "Change one line", f"{_editor_beside(seat)}#editor", progress=own)


def _has_spoken(seat: Seat) -> bool:
    """Whether the seat made any move in the open. One that dies on the first night makes none."""
    return seat.match.events.filter(seat=seat.number, audience=EVERYONE).exists()


def _news(seat: Seat, own: Progress) -> str:
    if is_won(seat):
        return f"{seat.match.rival} is beaten." if seat.match.rival in own.beaten else ""
    stage, setup = own.stage, seat.match.stage_setup
    if stage and seat in stage.attempts and setup and stage.marks.get(setup) == "won":
        return f"{seat.name} won this setup in another match."
    has_only_watched = seat.outcome == Outcome.WIN and not seat.moved
    return f"{seat.name} never moved, so that win does not count." if has_only_watched else ""


def _editor_beside(seat: Seat) -> str:
    assert seat.agent
    return f"{reverse('editor', args=[seat.agent.slug, seat.match.game])}?match={seat.match_id}"
