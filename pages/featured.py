"""The match whose highlights the home page plays."""

from dataclasses import replace
from typing import Any

from django.core.cache import caches
from django.template.loader import render_to_string

from matches.access import MatchAccess, Visitor
from matches.highlights import Lie, best_lie, highlights_of
from matches.lines import Line, lines_of
from matches.lists import finished_matches
from matches.scene import scene_context
from referee.catalog import games_with_winners
from referee.events import THOUGHT
from referee.sentences import whole_sentences

MATCHES_TRIED = 8
SECONDS_KEPT = 60
CACHE_KEY = "featured-match"


def featured_html() -> str:
    """Return the highlights of a recent public match as a stranger sees them, or "" if none."""
    match_id, revision, html = caches["local"].get(CACHE_KEY, (0, 0, ""))
    # A hidden message or a changed name must leave the page at once.
    if html and finished_matches().filter(pk=match_id, revision=revision).exists():
        return str(html)
    if not (found := _best_recent()):
        return ""
    access, lie = found
    html = render_to_string("pages/_featured.html", _context(access, lie))
    caches["local"].set(CACHE_KEY, (access.match.pk, access.match.revision, html), SECONDS_KEPT)
    return html


def _best_recent() -> tuple[MatchAccess, Lie | None] | None:
    """Return a recent match, preferring a lie that worked, any lie, fewer players, the newest."""
    won = finished_matches().filter(game_key__in=[game.key for game in games_with_winners()])
    recent = won.values_list("pk", flat=True)[:MATCHES_TRIED]
    accesses = (MatchAccess.or_404(match_id, Visitor()) for match_id in recent)

    def appeal(found: tuple[MatchAccess, Lie | None]) -> tuple[int, ...]:
        access, lie = found
        # A stranger follows two players more easily than six.
        return bool(lie and lie.has_worked), bool(lie), -len(access.seats)

    return max(((access, best_lie(access)) for access in accesses), key=appeal, default=None)


def _context(access: MatchAccess, lie: Lie | None) -> dict[str, Any]:
    chosen = highlights_of(access)
    if lie:
        chosen = chosen[chosen.index(lie.anchor) :]
    events = [event for event in access.events if event.kind not in (THOUGHT, "result")]
    lines = [line for line in lines_of(access, events, access.asides) if line.address in chosen]
    scene = scene_context(access, events, lines, is_live=False)
    for line in lines:
        _make_caption(line, lie)
    if not lines[-1].moment.name:
        verdict = access.match.game.verdict(access.events, access.names)
        lines[-1].moment = replace(lines[-1].moment, sentence=verdict, gist=verdict)
    return {
        "match": access.match,
        "lines": lines,
        "winners": [access.faces[seat.number] for seat in access.winners],
        **scene,
    }


def _make_caption(line: Line, lie: Lie | None) -> None:
    """Fit a line to stand alone: news in full, and a message cut to its point."""
    moment, event = line.moment, line.moment.event
    if not moment.name:
        line.moment = replace(moment, gist=moment.sentence)
    elif event.was_heard:
        say = lie.words if lie and lie.anchor == line.address else whole_sentences(event.say)
        line.moment = replace(moment, event=replace(event, data={**event.data, "say": say}))
    if line.is_bluff:
        line.asides = []
