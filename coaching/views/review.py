"""One seat's review, laid over the lines of a replay."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from coaching.evaluation.judging import Evaluation
from coaching.evaluation.words import ReviewText
from coaching.evaluations import ask_for_evaluation
from coaching.lab.positions import current_texts
from coaching.model_reviews import ask_for_review, findings_of
from coaching.reviews import own_breaches, review_of
from coaching.suggestions import ask_for_search
from matches.access import MatchAccess, Visitor
from matches.lines import Line
from matches.models import Seat
from matches.transcript import move_anchor
from playbooks.suggested_edits import is_made
from referee.review import Review, chosen_moves
from referee.talk_review import Episode


def review_context(
    access: MatchAccess, seat: int, lines: list[Line], *, with_remarks: bool
) -> dict[str, Any]:
    """Attach the review's remarks to `lines`, and return the context for `_review.html`."""
    if not (review := review_of(access, seat)):
        return {}
    talk = access.match.game.talk_review(access.events, seat, access.names)
    context: dict[str, Any] = {
        "review": review,
        "talk": talk,
        "talk_decided": bool(talk) and talk[0].is_decisive,
        "reviewed_name": access.names[seat],
        "reviewed_seat": seat,
        "turning_step": review.turning_point and review.turning_point.step,
    }
    if access.own_seat and access.own_seat.number == seat:
        context |= _for_the_owner(access, access.own_seat, review, talk)
    step = context["turning_step"]
    turning_anchor = move_anchor(step, seat) if step else ""
    if context["talk_decided"]:
        turning_anchor = move_anchor(talk[0].message.step, talk[0].message.seat)
    moves = {line.anchor: line for line in lines if line.anchor}
    if turning_anchor in moves:
        moves[turning_anchor].is_turning_point = True
    for remark in review.remarks if with_remarks else ():
        moves[move_anchor(remark.step, remark.seat)].remarks.append(remark)
    # A night move is not in every view.
    turning_query = "" if turning_anchor in moves else f"?view={seat}"
    return context | {"turning_anchor": turning_anchor, "turning_query": turning_query}


def _for_the_owner(
    access: MatchAccess, own: Seat, review: Review, talk: Sequence[Episode]
) -> dict[str, Any]:
    slips = [each for each in review.remarks if each.is_mistake]
    context: dict[str, Any] = {"is_own_review": True, "slips": slips}
    if not (settings.ENGINE.is_practice and access.match.is_on_practice_engine):
        # What the bots think says nothing of how a model played, or will play.
        written = ask_for_review(access)
        findings = findings_of(written, access)
        if findings and findings.edit and own.agent:
            saved = current_texts(own.agent, access.match.game).playbook
            context["edit_is_saved"] = saved != own.texts.playbook and is_made(
                findings.edit.old, findings.edit.new, saved
            )
        return context | {"model_review": written, "findings": findings}
    context["breaches"] = own_breaches(access)
    stored = chosen_moves(access.events, own.number) and ask_for_evaluation(own)
    if not (stored and own.agent):
        return context
    context["search"] = ask_for_search(own.agent, access.match.game)
    if stored.is_pending:
        context |= {"is_being_evaluated": True, "turning_step": None}
    elif stored.result:
        evaluation = Evaluation.from_json(stored.result)
        review_text = ReviewText(
            evaluation, access.match.game, access.events, own.number, access.names, slips, talk
        )
        context |= {"review_text": review_text, "turning_step": review_text.turning_step}
    return context


@require_POST
@login_required(redirect_field_name=None)
def review_again(request: HttpRequest, match_id: int) -> HttpResponse:
    access = MatchAccess.or_404(match_id, Visitor(request.user.pk))
    if not ask_for_review(access, again=True):
        raise Http404
    return redirect(f"{access.match.get_absolute_url()}#review")
