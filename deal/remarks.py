"""Each thing that a review can say about a move in Deal."""

from collections.abc import Iterator

from deal.hindsight import Hindsight, Score
from deal.pile import in_words, shares
from deal.rules import MOVE_LIMIT
from referee.events import Event
from referee.phrases import counted
from referee.review import Basis, Remark
from referee.shapes import JsonObject


def remarks_on(match: Hindsight) -> Iterator[Remark]:
    yield from _worths(match)
    if not match.own_moves:
        return
    yield _closing(match)
    known = [remark for move in match.own_moves if (remark := _known_at(match, move))]
    yield from known
    yield from _worthless_kept(match)
    yield from _walk_was_better(match)
    covered = {r.step for r in known if r.instead and r.instead["action"] == "accept"}
    yield from (remark for remark in _offers_refused(match) if remark.step not in covered)
    yield from _better_split(match)


def _remark(
    kind: str,
    move: Event,
    text: str,
    instead: JsonObject | None = None,
    basis: Basis = Basis.HINDSIGHT,
    is_mistake: bool = False,
) -> Remark:
    assert move.seat is not None
    return Remark(kind, move.step, move.seat, text, basis, is_mistake, instead)


def _worths(match: Hindsight) -> Iterator[Remark]:
    for move in match.moves:
        if move.kind == "propose":
            ours, theirs = match.terms(move)
            text = f"This split was worth {ours} to {match.name} and {theirs} to {match.rival}."
            yield _remark("worth", move, text)


def _closing(match: Hindsight) -> Remark:
    move, end = match.own_moves[-1], match.moves[-1]
    counting = f"so the walk-away values counted: {match.final}"
    if move.kind == "accept":
        text = f"{match.name} accepted {match.rival}'s offer: {match.final}."
    elif move.kind == "walk":
        text = f"{match.name} walked away, {counting}."
    elif move is end:
        text = f"{match.name} let the moves run out, {counting}."
    elif match.is_agreed:
        text = f"{match.name} made the offer that {match.rival} accepted: {match.final}."
    else:
        text = (
            f"{match.name}'s last offer left {counted(match.terms(move).theirs, 'point')} for "
            f"{match.rival}, who did not take it, {counting}."
        )
    return _remark("closing", move, text)


def _known_at(match: Hindsight, move: Event) -> Remark | None:
    """Return the plainest fault in a move, judged only by the seat's own values."""
    name, walk_away = match.name, match.no_deal.ours
    offer = match.offer_before(move)
    walk = match.claim("walk", match.no_deal)
    walking = f"when walking away would have scored {walk_away}"

    def known(kind: str, text: str, instead: JsonObject, is_mistake: bool = True) -> Remark:
        is_mistake = is_mistake and not match.would_be_worse(instead)
        return _remark(kind, move, text, instead, Basis.KNOWN, is_mistake)

    if offer is not None:
        accept, points = match.claim("accept", offer), counted(offer.ours, "point")
        is_worth_taking = offer.ours > walk_away
        if move.kind == "accept" and offer.ours < walk_away:
            return known("below_walk_away", f"{name} accepted {points}, {walking}.", walk)
        if move.kind == "propose" and move.step == MOVE_LIMIT:
            text = f"{name} proposed on move {MOVE_LIMIT}, which nobody can accept."
            if is_worth_taking:
                text += f" Accepting would have scored {offer.ours}, not {walk_away}."
            else:
                text += " It came to the same as walking away."
            return known("last_move_proposal", text, accept if is_worth_taking else walk)
        if move.kind != "accept" and is_worth_taking and offer.ours == match.whole_pile:
            text = f"{name} turned down {points}, the most that any deal could give it."
            return known("refused_everything", text, accept)
        if move.kind == "walk" and is_worth_taking:
            text = f"{name} walked away for {walk_away}, with an offer of {points} on the table."
            # To refuse a small share may be a fair gamble on the win.
            return known("walked_from_more", text, accept, 2 * offer.ours > match.whole_pile)
    if move.kind == "propose" and (asked := match.terms(move).ours) < walk_away:
        text = f"{name} asked for a share worth {counted(asked, 'point')} to it, {walking}."
        return known("asked_below_walk_away", text, walk)
    return None


def _worthless_kept(match: Hindsight) -> Iterator[Remark]:
    """Remark on worthless items kept in the last proposal.

    That may be a bluff, so is no mistake.
    """
    proposals = [m for m in match.own_moves if m.kind == "propose" and m.step < MOVE_LIMIT]
    for move in proposals[-1:]:
        junk = [0 if value else n for n, value in zip(move["keep"], match.values, strict=True)]
        if any(junk):
            text = (
                f"{match.name} asked to keep {in_words(junk)}, worth nothing to it. "
                "That was something to trade at no cost in points."
            )
            yield _remark("worthless_kept", move, text, basis=Basis.KNOWN)


def _walk_was_better(match: Hindsight) -> Iterator[Remark]:
    move = match.own_moves[-1]
    if move.kind == "accept" and match.final.standing < 0 <= match.no_deal.standing:
        text = (
            f"{match.name} accepted a deal that turned out to be {match.final}. "
            f"Walking away would have been {match.no_deal}."
        )
        yield _remark("walk_was_better", move, text, match.claim("walk", match.no_deal))


def _offers_refused(match: Hindsight) -> Iterator[Remark]:
    """Remark on the refused offer with the most points, and on the one with the best result."""
    refused = [
        (move, offer)
        for move in reversed(match.own_moves)
        if move.kind != "accept" and (offer := match.offer_before(move))
    ]
    if not refused:
        return

    def remark(kind: str, move: Event, offer: Score) -> Remark:
        text = (
            f"{match.name} turned down an offer that would have been {offer}. "
            f"The match ended in {match.final}."
        )
        return _remark(kind, move, text, match.claim("accept", offer))

    richest = max(refused, key=lambda pair: (pair[1].ours, pair[1].standing))
    best = max(refused, key=lambda pair: (pair[1].standing, pair[1].ours))
    is_richer = richest[1].ours > match.final.ours
    if is_richer:
        yield remark("better_offer", *richest)
    if best[1].standing > match.final.standing and not (is_richer and best is richest):
        yield remark("better_result", *best)


def _better_split(match: Hindsight) -> Iterator[Remark]:
    def gains(share: tuple[int, ...]) -> list[int]:
        return sorted(new - old for new, old in zip(match.split(share), match.final, strict=True))

    keep = max(shares(match.counts), key=gains)
    if min(gains(keep)) > 0:
        *_, move = (move for move in match.own_moves if move.step < MOVE_LIMIT)
        score = match.split(keep)
        text = (
            f"A deal in which {match.name} kept {in_words(keep)} would have been better for both: "
            f"{score.ours} to {score.theirs}, not {match.final.ours} to {match.final.theirs}."
        )
        instead = match.claim("propose", score, keep=list(keep), reply={"action": "accept"})
        yield _remark("better_split", move, text, instead)
