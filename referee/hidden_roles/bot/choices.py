"""Whom a bot suspects, votes for and picks at night, in any game with hidden roles."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from referee.bots.active_tactics import ActiveTactics, in_force
from referee.bots.speech import Speech
from referee.bots.tactics import Tactic, Tactics
from referee.bots.vocabulary import NAMED, Vocabulary
from referee.hidden_roles.bot.clues import ARGUABLE, REASONS, Clues
from referee.hidden_roles.bot.hearing import Heard, hear
from referee.hidden_roles.bot.listeners import LISTENERS, ORDINARY
from referee.hidden_roles.bot.listening import clues_heard, suspicion_left
from referee.hidden_roles.bot.scene import Scene
from referee.hidden_roles.bot.tactics import CLUES
from referee.shapes import JsonObject, Seat

# For scale: a clue from the talk weighs a few points, and proof weighs a thousand.
WEIGHTS = {"vote": 200, "follow": 100, "suspect": 20, "accuse": 2}
PRIOR = 2
"""The suspicion of a player against whom there is no clue. An argument can lower it too."""


class Suspect(NamedTuple):
    seat: Seat
    reason: str
    """A kind of clue, or of target."""
    tactic: Tactic | None = None


class TableBot:
    """The shared bot, for one move. `weigh` gives the game's own clues against each player."""

    def __init__(
        self,
        scene: Scene,
        vocabulary: Vocabulary,
        tactics: Tactics,
        weigh: Callable[[Tactics], Clues],
        speech: Speech,
    ) -> None:
        self.scene, self.speech, self._vocabulary = scene, speech, vocabulary
        self.is_posing = False
        # The fact "sure" depends on the clues, so they are first gathered without it.
        self._gather_clues(in_force(vocabulary, tactics, scene.facts), weigh)
        if any(each.fact == "sure" for tactic in tactics.values() for each in tactic.when):
            is_sure = self.suspect is not None and self.suspect.reason != "hunch"
            self._gather_clues(
                in_force(vocabulary, tactics, {**scene.facts, "sure": is_sure}), weigh
            )

    def _gather_clues(self, tactics: ActiveTactics, weigh: Callable[[Tactics], Clues]) -> None:
        self.tactics = tactics
        self._sources = {
            CLUES[each.key, each.target]: each
            for each in tactics
            if (each.key, each.target) in CLUES
        }
        self.clues = weigh(self._sources)
        self._add_orders()
        self._listen()
        self.spared = self._spared("trust")
        self.suspect = self._most_suspect(self.spared)

    def _listen(self) -> None:
        """Add what the talk has shown, and weigh each player by what is left of the clues."""
        record, seat = self.scene.record, self.scene.seat
        manner = self.tactics.first(*LISTENERS)
        listener = LISTENERS[manner.key] if manner else ORDINARY
        for other, kind, weight in clues_heard(record, seat, listener):
            if other in self.clues:
                self.clues[other][kind] = weight
        left = suspicion_left(record, seat, listener)
        self.weights: dict[Seat, float] = {}
        for other, clues in self.clues.items():
            arguable = PRIOR + sum(map(clues.__getitem__, ARGUABLE.intersection(clues)))
            self.weights[other] = sum(clues.values()) - arguable * (1 - left[other])

    def heard(self) -> Heard:
        """Return what the table will hear in its message so far."""
        scene = self.scene
        return hear(self.speech.text, scene.seat, tuple(scene.view.names), scene.roles)

    def name(self, seat: Seat) -> str:
        return self.scene.view.names[seat]

    def players(self, tactic: Tactic) -> list[Seat]:
        if tactic.target == "top_suspect":
            return [self._most_suspect_of(self.scene.others).seat]
        return self.scene.players(tactic.target, tactic.text)

    def excluded(self, *keys: str) -> set[Seat]:
        return {seat for tactic in self.tactics.aimed(*keys) for seat in self.players(tactic)}

    def thought(self, suspect: Suspect) -> str:
        verb = "blame" if self.scene.is_culprit else "watch"
        return f"I will {verb} {self.name(suspect.seat)}: {self.why(suspect)}."

    def why(self, suspect: Suspect) -> str:
        if suspect.reason in REASONS:
            return self.scene.roles.worded(REASONS[suspect.reason])
        assert suspect.tactic
        if suspect.tactic.key == "follow":
            return "I am going along with another player"
        return "my plan points to them"

    def vote(self) -> JsonObject:
        suspect, tactic = self._ballot("trust", "acquit")
        if (bans := self.tactics.aimed("trust", "acquit")) and (unbarred := self._ballot()[0]):
            self.speech.follow(*(each for each in bans if unbarred.seat in self.players(each)))
        self.speech.follow(tactic)
        if suspect is None:
            think = "I am staying out of this vote." if tactic else "I have nothing to go on."
            return self.speech.move("skip", think)
        return self.speech.move("vote", self.thought(suspect), target=suspect.seat)

    def _ballot(self, *barring: str) -> tuple[Suspect | None, Tactic | None]:
        """Return whom it votes for, if anyone, and the tactic that says so."""
        barred = self.excluded(*barring)
        for tactic in self.tactics:
            if (tactic.key, tactic.target) == ("skip", ""):
                return None, tactic
            if tactic.key == "vote" and (
                seats := [s for s in self.players(tactic) if s not in barred]
            ):
                seat = self._most_suspect_of(seats[:1] if tactic.target == NAMED else seats).seat
                return Suspect(seat, tactic.target, tactic), tactic
            if tactic.key in ("never_skip", "follow", "contrarian"):
                break
        spared = self._spared(*barring)
        if "contrarian" in self.tactics:
            spared.update(self.scene.players("most_accused"))
        if (suspect := self._most_suspect(spared)) and suspect.reason != "hunch":
            return suspect, suspect.tactic
        insists = self.tactics.first("never_skip", "contrarian")
        return (suspect, insists) if suspect and insists else (None, None)

    def at_night(
        self, action: str, order: str, legal: Sequence[Seat], usual: Sequence[Seat], why: str
    ) -> JsonObject:
        """Choose a night move.

        Where the playbook is silent, pick the first of `usual`, for `why`.
        """
        bans = self.tactics.aimed(self._vocabulary.aimed_orders[order].opposite)
        barred = {seat for tactic in bans for seat in self.players(tactic)}
        target, tactic = self._pick(order, [s for s in legal if s not in barred] or legal, usual)
        if bans and (unbarred := self._pick(order, legal, usual)[0]) != target:
            self.speech.follow(*(each for each in bans if unbarred in self.players(each)))
        self.speech.follow(tactic)
        why = "that is my plan" if tactic else why if target in usual else REASONS["hunch"]
        whom = "myself" if target == self.scene.seat else self.name(target)
        return self.speech.move(action, f"I pick {whom}: {why}.", target=target)

    def _pick(
        self, order: str, allowed: Sequence[Seat], usual: Sequence[Seat]
    ) -> tuple[Seat, Tactic | None]:
        for tactic in self.tactics.aimed(order):
            if seats := [seat for seat in self.players(tactic) if seat in allowed]:
                return seats[0], tactic
        return next(seat for seat in (*usual, *allowed) if seat in allowed), None

    def _add_orders(self) -> None:
        self._orders: dict[tuple[Seat, str], Tactic] = {}
        for tactic in reversed(self.tactics.aimed(*WEIGHTS, "ignore")):
            seats = self.players(tactic)
            if tactic.key in ("follow", "ignore"):
                seats = [pick for seat in seats[:1] for pick in self.scene.pick_of(seat)]
            for seat in set(seats).intersection(self.clues):
                if tactic.key == "ignore":
                    self.clues[seat].pop("follow", None)
                    self.clues[seat].pop("believe", None)
                elif (tactic.key, tactic.target) not in CLUES:
                    reason = "echo" if tactic.key == "follow" else tactic.target
                    self.clues[seat][reason] += WEIGHTS[tactic.key] * (1 + (tactic.target == NAMED))
                    self._orders[seat, reason] = tactic

    def _spared(self, *barring: str) -> set[Seat]:
        scene = self.scene
        spared = {*scene.cleared, *self.excluded(*barring)}
        # It turns on its partner only on an order that singles the partner out.
        if not any(tactic.target == "partner" for tactic in self.tactics.aimed("suspect")):
            spared.update(scene.partners)
        return spared

    def _most_suspect(self, spared: set[Seat]) -> Suspect | None:
        seats = [seat for seat in self.scene.others if seat not in spared]
        return self._most_suspect_of(seats) if seats else None

    def _most_suspect_of(self, seats: Sequence[Seat]) -> Suspect:
        if "watch_quiet" in self._sources:
            quietest = self.scene.players("quietest")
            seats = sorted(seats, key=lambda seat: seat not in quietest)
        # A hunch lasts the day, so that it does not name one player and then vote for another.
        named = self.scene.pick_of(self.scene.seat)
        seat = max(seats, key=lambda other: (self.weights[other], other in named))
        clues = self.clues[seat]
        reason = max(clues, key=clues.__getitem__) if clues and self.weights[seat] > 0 else "hunch"
        return Suspect(seat, reason, self._orders.get((seat, reason), self._sources.get(reason)))
