"""The one thing that a coach should do next."""

from dataclasses import dataclass

from django.conf import settings
from django.urls import reverse

from coaching.evaluation.lines import Edit, edit_for
from coaching.lab.positions import current_texts
from matches.match_request import MatchRequest
from matches.models import Match, Seat
from matches.offers import Offer, Offers
from matches.path import RIVALS_SEAT, Progress, is_due_first_lesson, is_first_lesson
from players.house import HOUSE_AGENTS
from referee.catalog import INTRO_GAME_KEY, load_game


@dataclass(frozen=True)
class NextStep:
    """A suggestion with either a link or a start button."""

    sentence: str
    label: str
    url: str = ""
    offer: Offer | None = None
    progress: Progress | None = None
    brings_a_line: bool = False
    hint: str = ""
    """How talk works on the next rival."""


def next_step(offers: Offers, progress: dict[str, Progress]) -> NextStep:
    agent, intro = offers.agent, load_game(INTRO_GAME_KEY)
    on_path = agent.seats.finished().filter(match__kind=Match.Kind.PATH).select_related("match")
    if last := on_path.order_by("-match_id").first():
        return step_after(last, offers, progress)
    if is_due_first_lesson(agent, intro):
        own, offer = progress[intro.key], offers.plain(intro)
        sentence = f"Watch {agent.name} play {own.rival}, the easiest house agent."
        return NextStep(sentence, offer.request.game_format.invitation, "", offer, own)
    return _next_on_path(offers, [progress[intro.key], *progress.values()])


def step_after(seat: Seat, offers: Offers, progress: dict[str, Progress]) -> NextStep:
    """Return the next step after a finished match on the path."""
    match, again = seat.match, offers.again(seat)
    own, rival = progress[match.game_key], match.seats.all()[RIVALS_SEAT].name
    if not again.request.setup or rival in own.beaten:
        return _next_on_path(offers, [own, *progress.values()])
    if current_texts(offers.agent, match.game) != seat.texts:
        sentence = f"Play {rival} again with the same luck, and see what your change does."
        return NextStep(sentence, "Play again", "", again, own)
    editor = f"{reverse('editor', args=[offers.agent.slug, match.game])}?match={match.pk}"
    if match.game.first_lesson and lesson_edit(seat):
        url = f"{editor}&lesson=1#editor"
        return NextStep(
            match.game.first_lesson.moral, "Change one line", url, None, own, brings_a_line=True
        )
    sentence = f"Change one line, then play {rival} again with the same luck."
    return NextStep(sentence, "Change one line", f"{editor}#editor", progress=own)


def lesson_edit(seat: Seat) -> Edit | None:
    """Return the first lesson's edit, if the agent still has the starter playbook.

    Only on the bots is it known to win. On a model, the review gives an edit.
    """
    game = seat.match.game
    if not settings.ENGINE.is_practice:
        return None
    if not (seat.agent and game.first_lesson and is_first_lesson(seat.match) and seat.match.agreed):
        return None
    texts = current_texts(seat.agent, game)
    is_starter = texts.playbook == game.starter_playbook
    return edit_for(game, texts, game.first_lesson.line) if is_starter else None


def _next_on_path(offers: Offers, paths: list[Progress]) -> NextStep:
    if own := next((each for each in paths if each.rival), None):
        offer = offers.of(MatchRequest(own.game, Match.Kind.PATH, opponent=own.rival))
        sentence = f"Next to beat at {own.game.title}: {own.rival}."
        hint = HOUSE_AGENTS[own.rival].hint
        return NextStep(sentence, f"Take on {own.rival}", "", offer, own, hint=hint)
    offer = offers.of(MatchRequest(paths[0].game, Match.Kind.RANKED))
    return NextStep("It has beaten the whole house. The ladder is next.", "Play ranked", "", offer)
