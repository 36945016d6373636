"""The practice bot: it cooperates while anyone else does, unless its tactics say otherwise."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from referee.asks import Ask
from referee.beliefs import BELIEF, BLUFFING
from referee.bots.active_tactics import ActiveTactics, in_force
from referee.bots.speech import PLAIN, Speech, Voice
from referee.bots.tactics import Tactic, Tactics
from referee.chance import Chance
from referee.shapes import JsonObject, Seat
from referee.views import View
from trust.bot import talk
from trust.bot.forecast import Forecast, forecasts
from trust.bot.overruling import is_plan, precedence
from trust.bot.tactics import NEVER, VOCABULARY
from trust.bot.targets import facts_of, players_of
from trust.history import History, Round
from trust.promises import broke_word
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, HOSTILE, INTENTS, payoff

_HARSHEST_FIRST = (ATTACK, BETRAY, DELAY, COOPERATE)
_SAFEST_FIRST = (COOPERATE, DELAY, ATTACK, BETRAY)


class Plan(NamedTuple):
    intent: str
    reason: str
    target: Seat | None = None
    """With None, the bot picks the rival who is likely to pay most."""
    tactic: Tactic | None = None


@dataclass(frozen=True)
class Bot:
    view: View
    playbook: Tactics
    chance: Chance
    past: History
    voice: Voice = PLAIN

    @cached_property
    def rivals(self) -> list[Seat]:
        """The other active seats, shuffled so that none is favoured among equals."""
        others = (seat for seat in self.past.active if seat != self.view.seat)
        return self.chance.shuffled(others, "rivals")

    @cached_property
    def tactics(self) -> ActiveTactics:
        is_vote = self.view.events[-1].kind == "ballot"
        return in_force(
            VOCABULARY, self.playbook, facts_of(self.past, self.view.seat, is_vote=is_vote)
        )

    @cached_property
    def expected(self) -> dict[Seat, Forecast]:
        return forecasts(self.view, self.past)

    @cached_property
    def speech(self) -> Speech:
        return Speech(self.view, self.chance, self.voice)

    def players(self, tactic: Tactic, *, ever: bool = True) -> list[Seat]:
        return players_of(tactic, self.past, self.view, self.rivals, ever=ever)

    def choose(self) -> JsonObject:
        plan = self.allowed(self.plan())
        intent, speech = plan.intent, self.speech
        speech.follow(plan.tactic)
        target = self._target(plan)
        manner = self.tactics.first("honest", "lie")
        is_lying = manner.key == "lie" if manner else intent == BETRAY
        speech.follow(manner if intent in HOSTILE else None)
        claim = COOPERATE if is_lying else intent
        talk.declare(speech, self.past, self.view.seat, claim, target, self.view.names[target])
        speech.quote(self.tactics)
        belief = {str(seat): round(self.suspicion(seat), 2) for seat in sorted(self.rivals)}
        stated = {BELIEF: belief, BLUFFING: claim != intent}
        return speech.move(intent, plan.reason, target=target, **stated)

    def suspicion(self, rival: Seat) -> float:
        return self.expected[rival][BETRAY] + self.expected[rival][ATTACK]

    def plan(self) -> Plan:
        for tactic in sorted(self.tactics, key=precedence):
            if tactic.key == "grudge" and (foes := self.players(replace(tactic, target="enemy"))):
                return Plan(ATTACK, "I have not forgotten.", foes[0], tactic)
            if tactic.key in INTENTS and is_plan(tactic):
                seats = self.players(tactic, ever=False) if tactic.target else [None]
                for seat in seats[:1]:
                    exceptions = (
                        each for each in self.tactics if len(each.when) > len(tactic.when)
                    )
                    plain = Plan(tactic.key, f"My plan is to {tactic.key} now.", seat, tactic)
                    return self._unplanned_move(ActiveTactics(tuple(exceptions))) or plain
        if chosen := self._random_plan(self.tactics):
            return chosen
        if not self.past.rounds:
            reason = "Nobody has a record yet, so I start in good faith."
            return Plan(COOPERATE, reason, None, self.tactics.first(COOPERATE))
        return self.answer(self.past.rounds[-1])

    def answer(self, last: Round) -> Plan:
        if plan := self._reaction(last, self.tactics):
            return plan
        tactic = self.tactics.first(COOPERATE)
        if tactic or any(self.expected[rival][COOPERATE] > 0.5 for rival in self.rivals):
            return Plan(COOPERATE, "I am looking for someone to work with.", None, tactic)
        return Plan(ATTACK, "Nobody else looks like cooperating, and an attack cannot lose points.")

    def _unplanned_move(self, tactics: ActiveTactics) -> Plan | None:
        rounds = self.past.rounds
        return self._random_plan(tactics) or (
            self._reaction(rounds[-1], tactics) if rounds else None
        )

    def _random_plan(self, tactics: ActiveTactics) -> Plan | None:
        if tactic := tactics.first("random"):
            return Plan(
                self.chance.pick(INTENTS, "intent"), "Chance chose.", self.rivals[0], tactic
            )
        return None

    def _reaction(self, last: Round, tactics: ActiveTactics) -> Plan | None:
        seat, rivals, names, first = self.view.seat, self.rivals, self.view.names, tactics.first
        if (tactic := first("guard")) and self.past.on_top == [seat]:
            return Plan(DELAY, "I am in the lead, and a delay cannot lose points.", None, tactic)
        if (tactic := first("forgive")) and last.aggressors(seat):
            return Plan(COOPERATE, "I am letting last round go.", None, tactic)
        if (tactic := first("retreat")) and any(last.intent(s) in HOSTILE for s in last.met(seat)):
            return Plan(
                DELAY, "Last round was rough, and a delay cannot lose points.", None, tactic
            )
        if (tactic := first("punish")) and (
            liars := [s for s in rivals if broke_word(last.moves[s])]
        ):
            reason = f"{names[liars[0]]} said one thing and did another."
            return Plan(ATTACK, reason, liars[0], tactic)
        aiming = last.aiming_at(seat)
        if (tactic := first("mirror")) and (callers := [s for s in rivals if s in aiming]):
            other = min(callers, key=lambda s: _HARSHEST_FIRST.index(last.intent(s)))
            return Plan(last.intent(other), f"It is what {names[other]} did to me.", other, tactic)
        return None

    def allowed(self, plan: Plan) -> Plan:
        if plan.intent in HOSTILE and (peace := self.tactics.first("peace")):
            plan = Plan(DELAY, "I will not fight, so I keep out of the way.", plan.target, peace)
        ban = self.tactics.first(NEVER[plan.intent])
        if ban is None or (plan.tactic and len(plan.tactic.when) > len(ban.when)):
            return plan
        intent = next((each for each in _SAFEST_FIRST if NEVER[each] not in self.tactics), DELAY)
        return Plan(intent, f"I may not {plan.intent}, so I will {intent}.", None, ban)

    def _target(self, plan: Plan) -> Seat:
        bans = self.tactics.aimed("avoid", NEVER[plan.intent])
        target, tactic = self._pick(plan, self._unbarred(self.rivals, bans) or self.rivals)
        if bans and (barred := self._pick(plan, self.rivals)[0]) != target:
            self.speech.follow(*(each for each in bans if barred in self.players(each)))
        self.speech.follow(tactic)
        return target

    def _unbarred(self, seats: list[Seat], bans: list[Tactic]) -> list[Seat]:
        barred = {seat for tactic in bans for seat in self.players(tactic)}
        return [seat for seat in seats if seat not in barred]

    def _pick(self, plan: Plan, allowed: list[Seat]) -> tuple[Seat, Tactic | None]:
        if plan.target is not None and plan.target in allowed:
            return plan.target, None
        by_payoff = sorted(self.rivals, key=lambda seat: -self.likely_payoff(seat, plan.intent))
        for tactic in self.tactics.aimed("aim"):
            # The likely payoff settles a tie, except where the target is meant to be random.
            order = self.rivals if tactic.target == "anyone" else by_payoff
            fitting = players_of(tactic, self.past, self.view, order, ever=True)
            if seats := [seat for seat in fitting if seat in allowed]:
                return seats[0], tactic
        return next(seat for seat in by_payoff if seat in allowed), None

    def likely_payoff(self, rival: Seat, intent: str) -> float:
        number, chances = self.past.next_round, self.expected[rival].items()
        return sum(chance * payoff(intent, theirs, number) for theirs, chance in chances)

    def vote(self, ask: Ask) -> JsonObject:
        legal = [move.get("target") for move in ask.legal_moves()]
        candidates, bans = [s for s in self.rivals if s in legal], self.tactics.aimed("acquit")
        target, reason, tactic = self.to_put_out(self._unbarred(candidates, bans))
        if bans and (barred := self.to_put_out(candidates)[0]) != target:
            self.speech.follow(*(each for each in bans if barred in self.players(each)))
        self.speech.follow(tactic)
        if target is None:
            return self.speech.move("skip", reason)
        return self.speech.move("vote", reason, target=target)

    def to_put_out(self, candidates: list[Seat]) -> tuple[Seat | None, str, Tactic | None]:
        first = self.tactics.first
        if not candidates:
            return None, "Nobody can be voted for.", None
        for tactic in self.tactics:
            if tactic.key == "skip":
                return None, "I stay out of this vote.", tactic
            if tactic.key == "vote":
                for seat in players_of(tactic, self.past, self.view, candidates, ever=True)[:1]:
                    return seat, f"{self.view.names[seat]} is the one that I want out.", tactic
        if first("random"):
            return candidates[0], "Chance chose.", first("random")
        if first("punish") and self.past.lies(liar := max(candidates, key=self.past.lies)):
            return liar, "Of those I can vote for, this one has lied most.", first("punish")
        if self.grudge(enemy := max(candidates, key=self.grudge)):
            return enemy, "This one has come after me most often.", None
        if first("never_skip"):
            strongest = max(candidates, key=self.past.scores.__getitem__)
            return strongest, "This is my strongest rival.", first("never_skip")
        return None, "Nobody that I can vote for has come after me.", None

    def grudge(self, rival: Seat) -> int:
        return sum(rival in played.aggressors(self.view.seat) for played in self.past.rounds)


def play(
    view: View, ask: Ask, tactics: Tactics, chance: Chance, voice: Voice = PLAIN
) -> JsonObject:
    bot = Bot(view, tactics, chance, History.of(view.events), voice)
    if "speak" in ask.actions:
        bot.speech.line("greet")
        bot.speech.quote(bot.tactics)
        return bot.speech.move("speak", "Nothing is at stake yet.")
    return bot.vote(ask) if "skip" in ask.actions else bot.choose()
