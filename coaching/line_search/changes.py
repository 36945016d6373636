"""What each stock line would do to a playbook's tactics, whatever words those came from."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from coaching.line_search.stock import stock_lines
from playbooks.texts import GAME_PLAYBOOK_LIMIT
from players.reading.saved import tactics_of
from players.reading.sentences import WIDEST_GAP
from players.turn import Texts
from referee.bots.active_tactics import restated
from referee.bots.conditions import Facts
from referee.bots.contradictions import contradictions, overrulings
from referee.bots.tactics import Tactic, Tactics, by_identity
from referee.game import Game


@dataclass(frozen=True, slots=True)
class Change:
    """A line that takes the place of the tactics that it contradicts, or gives another number."""

    game: Game
    line: str
    own: tuple[Tactic, ...]
    rivals: tuple[int, ...]
    """Their places in `own`."""
    may_replace: bool
    """Whether the rivals are whole sentences of the game's playbook, which an edit can delete."""
    may_append: bool
    """Whether the rivals give way to the line when it comes after them."""

    @property
    def added(self) -> tuple[Tactic, ...]:
        return tuple(stock_lines(self.game)[self.line].values())

    @property
    def tactics(self) -> Tactics:
        at = min(self.rivals, default=len(self.own))
        kept = [tactic for place, tactic in enumerate(self.own) if place not in self.rivals]
        return by_identity((*kept[:at], *self.added, *kept[at:]))

    def may_matter(self, role: Facts) -> bool:
        """Return whether the change could alter a move of a seat with these role flags."""
        changed = (*self.added, *(self.own[place] for place in self.rivals))
        limits = (restated(self.game.vocabulary, tactic).when for tactic in changed)
        return any(all(c.holds(role) for c in when if c.fact in role) for when in limits)


def changes_to(game: Game, texts: Texts, lines: Iterable[str]) -> Iterator[Change]:
    """Yield a change for each line that adds a tactic, and that an edit can put into effect."""
    own, body = tuple(tactics_of(game, texts).values()), texts.playbook
    editable = set(tactics_of(game, replace(texts, general="")).values())
    clashes = [_clashes(game, without_words(tactic)) for tactic in own]
    held, flat = as_played(game, own), " ".join(body.split())
    room = GAME_PLAYBOOK_LIMIT - len(body) - len(WIDEST_GAP)
    for line in lines:
        if line not in stock_lines(game) or _as_played(game, line) <= held or line in flat:
            continue
        rivals = tuple(place for place, clash in enumerate(clashes) if line in clash)
        sentences = {own[place].sentence for place in rivals}
        lost = [tactic for tactic in own if tactic.sentence in sentences]
        may_replace = len(lost) == len(rivals) and editable.issuperset(lost)
        may_replace &= len(line) <= room + sum(map(len, sentences))
        may_append = len(line) <= room and all(clashes[place][line] for place in rivals)
        if may_replace or may_append:
            yield Change(game, line, own, rivals, may_replace, may_append)


def without_words(tactic: Tactic) -> Tactic:
    return Tactic(tactic.key, tactic.number, "", "", tactic.target, tactic.text, tactic.when)


def as_played(game: Game, tactics: Iterable[Tactic]) -> frozenset[Tactic]:
    return frozenset(without_words(restated(game.vocabulary, tactic)) for tactic in tactics)


@cache
def _as_played(game: Game, line: str) -> frozenset[Tactic]:
    return as_played(game, stock_lines(game)[line].values())


@lru_cache(maxsize=4096)
def _clashes(game: Game, tactic: Tactic) -> Mapping[str, bool]:
    """Return the stock lines that would replace a tactic, and whether it always gives way."""
    vocabulary, clashes = game.vocabulary, {}
    for line, added in stock_lines(game).items():
        both = [tactic, *added.values()]
        silenced = [each for each in overrulings(vocabulary, both) if each.is_always]
        if tactic.identity in added or any(each.loser == tactic for each in silenced):
            clashes[line] = True
        elif any(each.winner == tactic for each in silenced) or (
            (tactic.sentence, line) in contradictions(vocabulary, both)
        ):
            clashes[line] = False
    return clashes
