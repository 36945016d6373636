"""The story of a finished Deal: the words that moved it, the offer that was missed, or its end."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from deal.aim import AIM
from deal.bot.hearing import heard
from deal.hindsight import Hindsight, Score
from deal.persuasion import claims_made, offers_suggest
from deal.pile import TYPES, the
from deal.rules import MOVE_LIMIT
from referee.beliefs import BELIEF, UNKNOWN
from referee.events import Event
from referee.persuasion import stated_beliefs
from referee.phrases import counted
from referee.review import NO_TURNING_POINT, BetterMove, Fact, Story, chosen_moves
from referee.rules import Outcome
from referee.sentences import sentences_in
from referee.shapes import Names, Seat

LINES_TO_TRY = (
    "Never accept a deal worth less than 6 to me.",
    "Never ask for less than 4 points.",
    "On move 8, accept if the offer beats my walk-away value, or else walk.",
    "Accept any offer worth 10 or more.",
    "Accept any offer worth 6 or more.",
)
LEAST_CLIMBDOWN = 3
"""The points that a side must give up at once, for a threat just before to be told."""


def story(events: Sequence[Event], seat: Seat, names: Names, since: int) -> Story:
    match, other = (Hindsight.of(events, each, names) for each in (seat, 1 - seat))
    better = _better_move(match, chosen_moves(events, seat, since))
    claims = [each for side in (match, other) for each in _claims(events, side)]
    turns = [
        *([fact, sequel] for fact, sequel, mattered in claims if mattered),
        *([[_missed(match, better)]] if better else []),
        _ending(match, other),
    ]
    new = (turn for turn in turns if turn[0].event and turn[0].event.step >= since)
    happened, *why = next(new, turns[-1])
    why += _concessions(match, other)
    details = [
        Fact(f"{fact.text} {sequel.text}", fact.event)
        for fact, sequel, _ in claims
        if fact != happened
    ]
    proposals = (move for move in match.moves if move.kind == "propose")
    offers = [_offer(match if move.seat == seat else other, move) for move in proposals]
    return Story(happened, why, better, details + offers)


def _better_move(match: Hindsight, chosen: Sequence[Event]) -> BetterMove | None:
    """Return the best ending that the seat could have had by accepting or walking, if better."""

    def aim(score: Score, is_agreed: bool) -> float:
        outcome = (Outcome.LOSS, Outcome.DRAW, Outcome.WIN)[score.standing + 1]
        return AIM.of_outcome(outcome, is_agreed)

    own = [move for move in match.own_moves if move in chosen]
    endings = [(offer, "accept", move) for move in own if (offer := match.offer_before(move))]
    endings += [(match.no_deal, "walk", move) for move in own[-1:]]
    if not endings:
        return None
    score, action, move = max(
        endings, key=lambda end: (aim(end[0], end[1] == "accept"), end[1] == "accept", end[0].ours)
    )
    if aim(score, action == "accept") <= aim(match.final, match.is_agreed):
        return None
    if action == "accept":
        text = f"In hindsight, accepting at move {move.step} would have been {score}."
    else:
        text = f"In hindsight, walking away at move {move.step} would have counted as a draw."
    return BetterMove(Fact(text, move), action)


def _missed(match: Hindsight, better: BetterMove) -> Fact:
    move = better.fact.event
    assert move
    offer = match.offer_before(move)
    if better.action == "accept":
        assert offer
        did = f"turned down {_worth(match, offer)}"
    else:
        chose = {"accept": "accepted", "propose": "asked for"}[move.kind]
        terms = offer if offer and move.kind == "accept" else match.terms(move)
        did = f"{chose} {_worth(match, terms)}"
    return Fact(f"At move {move.step}, {match.name} {did}.", move)


def _ending(match: Hindsight, other: Hindsight) -> list[Fact]:
    """Tell the move with which the loser agreed to lose, or else the last move."""
    last = match.moves[-1]
    mover = match if last.seat == match.seat else other
    if match.is_agreed and mover.final.standing > 0:
        loser, offer_made = other if mover is match else match, match.moves[-2]
        return [_offer(loser, offer_made), *_threat(loser, offer_made)]
    if not (offer := mover.offer_before(last)):
        return [Fact(f"{mover.name} left at move 1, before any offer.", last)]
    did = "accepted" if match.is_agreed else "turned down"
    text = f"At move {last.step}, {mover.name} {did} {_worth(mover, offer)}."
    # To refuse a last offer that would lose, or is no better than walking away, is no choice.
    is_poor = offer.standing < 0 or offer.ours <= mover.no_deal.ours
    if not match.is_agreed and offer.standing < 0:
        how = "either way" if mover.final.standing < 0 else "by accepting"
        text += f" {mover.name} would have lost {how}."
    if not match.is_agreed and last.step == MOVE_LIMIT and is_poor:
        return [Fact(NO_TURNING_POINT), Fact(text, last)]
    has_lost_a_deal = match.is_agreed and mover.final.standing < 0
    return [Fact(text, last), *(_threat(mover, last) if has_lost_a_deal else ())]


def _offer(mover: Hindsight, move: Event) -> Fact:
    worth = _worth(mover, mover.terms(move))
    return Fact(f"At move {move.step}, {mover.name} asked for {worth}.", move)


def _worth(side: Hindsight, terms: Score) -> str:
    return f"{counted(terms.ours, 'point')} to {side.rival}'s {terms.theirs}"


def _concessions(*sides: Hindsight) -> list[Fact]:
    if sides[0].is_agreed and len(sides[0].moves) == 2:
        return [Fact("The first offer was accepted, with no bargaining.")]
    told = []
    for side in sides:
        asked = [side.terms(move).ours for move in side.own_moves if move.kind == "propose"]
        if asked[:1] != asked[-1:]:
            went = "came down" if asked[-1] < asked[0] else "went up"
            told.append(f"{side.name} {went} from {counted(asked[0], 'point')} to {asked[-1]}.")
        elif len(set(asked)) > 1:
            told.append(f"{side.name} asked for between {min(asked)} and {max(asked)} points.")
        elif asked:
            how = "kept asking" if asked[1:] else "opened by asking"
            told.append(f"{side.name} {how} for {counted(asked[0], 'point')}.")
    return [Fact(" ".join(told))] if told else []


def _threat(loser: Hindsight, consent: Event) -> Iterator[Fact]:
    """Yield a threat just before the loser gave way, unless it had shrugged one off before."""
    theirs = (move for move in loser.moves[: consent.step - 1] if move.seat != loser.seat)
    threats = [move for move in theirs if heard(move.say).is_threat]
    # On its last move, a side gives way to the clock.
    if not threats or threats[-1].step != consent.step - 1 or consent.step >= MOVE_LIMIT - 1:
        return
    asked = [loser.terms(move).ours for move in loser.own_moves if move.step < consent.step]
    is_sudden = (
        asked[-1] - loser.final.ours >= LEAST_CLIMBDOWN if asked else consent.kind == "accept"
    )
    # An opening demand is no answer to a threat.
    if is_sudden and all(each.step < loser.own_moves[0].step for each in threats[:-1]):
        words = (each for each in sentences_in(threats[-1].say) if heard(each).is_threat)
        quote = next(words, threats[-1].say)
        yield Fact(f"Just before, {loser.rival} had threatened:", threats[-1], quote)


class _Claim(NamedTuple):
    said: Fact
    taken: Fact
    mattered: bool


def _claims(events: Sequence[Event], side: Hindsight) -> Iterator[_Claim]:
    """Yield one claim for each type that a side said it wanted: the first that was believed."""
    stated = claims_made(events)
    beliefs = {event.step: event[BELIEF] for event in stated_beliefs(events, 1 - side.seat)}
    answered = [move for move in side.own_moves if move.step + 1 in beliefs]
    for kind, claim in enumerate(TYPES):
        if made := [move for move in answered if stated.get((move.step, side.seat)) == claim]:
            move = next((each for each in made if beliefs[each.step + 1] == claim), made[0])
            # Then the listener may have paid the words no heed.
            offers_tell = offers_suggest(events, 1 - side.seat, move.step + 1) == claim
            yield _claim(side, move, kind, beliefs, offers_tell)


def _claim(
    side: Hindsight, move: Event, kind: int, beliefs: Mapping[int, str], offers_tell: bool
) -> _Claim:
    claim, belief = TYPES[kind], beliefs[move.step + 1]
    items = the(side.counts, claim)
    told, thought = f"said honestly that it wanted {items}", "came to think so"
    if not side.values[kind]:
        told = f"pretended to want {items}"
        thought = "came to believe it" if offers_tell else "fell for it"
    later = [each for step, each in beliefs.items() if step > move.step]
    mattered = False
    if belief == UNKNOWN:
        taken = f"could not tell what {side.name} wanted"
    elif belief != claim:
        taken = f"then thought that {side.name} wanted {the(side.counts, belief)} most"
    elif beliefs.get(move.step - 1) == claim:
        taken = "thought so already"
    elif not (offers_tell and side.values[kind]) and _led_to_the_deal(side, move, kind, later):
        mattered = True
        share, count = side.share[kind], side.counts[kind]
        holder = f"{side.name} " if 2 * share > count else ""
        most = "" if share in (0, count) else "most of "
        taken = f"{thought}, and {holder}got {most}{items}"
    else:
        taken = thought
    said = Fact(f"{side.name} {told}.", move)
    return _Claim(said, Fact(f"{side.rival} {taken}."), mattered)


def _led_to_the_deal(side: Hindsight, claim: Event, kind: int, later: Sequence[str]) -> bool:
    """Return whether the listener, believing a claim to the end, agreed to a deal that shows it.

    A true claim won the items. A bluff won by giving them up or by being offered them with more,
    or lost by being left with them.
    """
    earlier = (move for move in side.moves[: claim.step - 1] if move.seat != side.seat)
    if (
        not side.is_agreed
        or set(later) != {TYPES[kind]}
        or 2 * side.share[kind] == side.counts[kind]
    ):
        return False
    if any(side.terms(offer) == side.final for offer in earlier):
        return False
    has_them, has_won = 2 * side.share[kind] > side.counts[kind], side.final.standing > 0
    if side.values[kind]:
        # The truth has done something only if the listener gives up what it wants too, at once.
        answer = side.moves[claim.step]
        gave_way = answer.kind == "accept" or 2 * answer["give"][kind] > side.counts[kind]
        return has_them and has_won and gave_way and bool(side.rival_values[kind])
    is_listeners_offer = side.moves[-1].seat == side.seat
    return has_them != has_won or (has_won and is_listeners_offer)
