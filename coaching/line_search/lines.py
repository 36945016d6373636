"""The lines that a review may suggest, and the edit that puts one into a playbook."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from playbooks.suggested_edits import DoesNotFit, pinned_edit, places_of, splice_for
from playbooks.texts import GAME_PLAYBOOK_LIMIT
from players.reader import read_playbook
from players.reading.fixed_wordings import recognise
from players.reading.markup import spans_of, unmarked
from players.reading.saved import tactics_of
from players.turn import Texts
from referee.bots.contradictions import contradictions
from referee.bots.vocabulary import NAMED, SAY
from referee.events import Event
from referee.game import Game
from referee.shapes import Names, Seat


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


@cache
def stock_lines(game: Game) -> tuple[str, ...]:
    """Return the lines to try: the game's own, fixed wordings, the house's and the picker's."""
    lines = list(game.lines_to_try)
    lines += [form.example for form in game.fixed_wordings if not form.is_variant]
    house = (line for playbook in game.house_playbooks.values() for line in playbook.splitlines())
    lines += [line for line in house if recognise(game, line)]
    lines += [
        unmarked(marked)
        for group in game.vocabulary.picker.values()
        for marked in group
        if not any(span.label in (NAMED, SAY) for span in spans_of(marked))
    ]
    return tuple(dict.fromkeys(lines))


def lines_bearing_on(
    game: Game, events: Sequence[Event], seat: Seat, names: Names
) -> tuple[str, ...]:
    """Return the stock lines that the seat's moves in a finished match went against."""
    return tuple(
        line
        for line in stock_lines(game)
        if game.breaches(events, seat, names, read_playbook(game, line).tactics)
    )


def edit_for(game: Game, texts: Texts, line: str) -> Edit | None:
    """Return the edit that adds the line, or None if it adds no tactic or does not fit."""
    added = read_playbook(game, line).tactics.values()
    own, body = tactics_of(game, texts).values(), texts.playbook
    held = {(tactic.identity, tactic.number) for tactic in own}
    if {(tactic.identity, tactic.number) for tactic in added} <= held or places_of(line, body):
        return None
    pairs = contradictions(game.vocabulary, [*own, *added])
    restating = [
        tactic.sentence for tactic in own if tactic.identity in {t.identity for t in added}
    ]
    rivals = {*(one for one, other in pairs if other == line), *restating}
    # One in the general playbook can stay, since the game's playbook has the last word.
    found = [each for each in read_playbook(game, body).sentences if each.text in rivals]
    # In a rival's place the line may fall under a heading, and then it goes at the end.
    for replaced in (found, []):
        try:
            old, new = _replacing([each.place for each in replaced], line, body)
            edited = splice_for(old, new, body).made_in(body)
        except DoesNotFit:
            return None
        if not new or len(edited) > GAME_PLAYBOOK_LIMIT:
            return None
        if not replaced or _played(game, line) <= _played(game, edited):
            sentences = tuple(each.text for each in replaced)
            return Edit(line, sentences, old, new, replace(texts, playbook=edited))
    return None


def _played(game: Game, playbook: str) -> set[tuple[str, int]]:
    tactics = map(game.vocabulary.restate, read_playbook(game, playbook).tactics.values())
    return {(tactic.identity, tactic.number) for tactic in tactics}


def _replacing(places: list[tuple[int, int]], line: str, body: str) -> tuple[str, str]:
    """Return the old and new text that put the line at the first place, and delete the rest."""
    if not places:
        return "", line
    old = body[places[0][0] : places[-1][1]]
    new = line + body[places[0][1] : places[-1][1]]
    for start, end in places[1:]:
        new = splice_for(body[start:end], "", new).made_in(new)
    return pinned_edit(old, new, body)
