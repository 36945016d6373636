"""The stock lines that bear on a match, and the edit that puts one into a playbook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from coaching.line_search.changes import Change, as_played, changes_to
from coaching.line_search.stock import stock_lines
from playbooks.suggested_edits import DoesNotFit, pinned_edit, splice_for
from playbooks.texts import GAME_PLAYBOOK_LIMIT
from players.reader import ReadSentence, read_playbook
from players.turn import Texts
from referee.events import Event
from referee.game import Game
from referee.shapes import Names, Seat

Places = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Edit:
    line: str
    replaces: tuple[str, ...]
    """The sentences that it contradicts, or that give the same order another number."""
    old: str
    new: str
    """The text that the editor puts in place of `old`."""
    texts: Texts
    """The agent's texts after the edit."""


def lines_bearing_on(
    game: Game, events: Sequence[Event], seat: Seat, names: Names
) -> tuple[str, ...]:
    """Return the stock lines that the seat's moves in a finished match went against."""
    stock = stock_lines(game).items()
    return tuple(line for line, tactics in stock if game.breaches(events, seat, names, tactics))


def edit_for(game: Game, texts: Texts, line: str) -> Edit | None:
    """Return the edit that adds a stock line, or None if it adds no tactic or does not fit."""
    if not (change := next(changes_to(game, texts, [line]), None)):
        return None
    if change.rivals and change.may_replace:
        rivals = {change.own[place].sentence for place in change.rivals}
        found = [s for s in read_playbook(game, texts.playbook).sentences if s.text in rivals]
        edit = _edit(change, texts, found)
        # In a rival's place the line may fall under a heading, and then it goes at the end.
        if edit and _is_read_whole(change, edit.texts.playbook):
            return edit
    return _edit(change, texts, []) if change.may_append else None


def _edit(change: Change, texts: Texts, replaced: Sequence[ReadSentence]) -> Edit | None:
    places, sentences = tuple(s.place for s in replaced), tuple(s.text for s in replaced)
    if not (spliced := _spliced(places, change.line, texts.playbook)):
        return None
    old, new, edited = spliced
    return Edit(change.line, sentences, old, new, replace(texts, playbook=edited))


# Every view of a replay asks for its edit again.
@lru_cache(maxsize=256)
def _spliced(places: Places, line: str, body: str) -> tuple[str, str, str] | None:
    """Return the old text, the new text and the edited playbook, if the edit fits."""
    try:
        old, new = _replacing(places, line, body)
        edited = splice_for(old, new, body).made_in(body)
    except DoesNotFit:
        return None
    return (old, new, edited) if new and len(edited) <= GAME_PLAYBOOK_LIMIT else None


def _is_read_whole(change: Change, playbook: str) -> bool:
    read = read_playbook(change.game, playbook).tactics.values()
    return as_played(change.game, change.added) <= as_played(change.game, read)


def _replacing(places: Places, line: str, body: str) -> tuple[str, str]:
    """Return the old and new text that put the line at the first place, and delete the rest."""
    if not places:
        return "", line
    old = body[places[0][0] : places[-1][1]]
    new = line + body[places[0][1] : places[-1][1]]
    for start, end in places[1:]:
        new = splice_for(body[start:end], "", new).made_in(new)
    return pinned_edit(old, new, body)
