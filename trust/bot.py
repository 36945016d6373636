"""The practice bot: it cooperates while anyone else does, unless its habits say otherwise."""

from dataclasses import dataclass
from typing import NamedTuple

from referee.asks import Ask
from referee.chance import Chance
from referee.habits import Habits
from referee.shapes import JsonObject, Seat
from referee.views import View
from trust.habits import ABSTAIN, scheduled
from trust.history import History, Round
from trust.promises import broke_word
from trust.scoring import ATTACK, BETRAY, COOPERATE, DELAY, HOSTILE, INTENTS, payoff

GREETINGS = (
    "Good luck, everyone. There are points enough for all of us.",
    "Twelve rounds is a long time. Be careful whom you cross.",
    "Deal fairly with me, and we will both do well.",
    "I am listening to what you say, and counting what you do.",
    "Hello, all. Who wants a steady partner?",
    "The early rounds are cheap. The late ones will show who we are.",
)
LINES = {
    COOPERATE: (
        "I am cooperating with you, {name}. We both gain by it.",
        "{name}, I will cooperate. Meet me halfway.",
        "Let's cooperate, {name}. Steady points beat a feud.",
        "I choose to cooperate with {name}. Hold me to it.",
    ),
    BETRAY: (
        "Sorry, {name}, I am betraying you. The points are too good.",
        "I will betray you this round, {name}. At least you heard it from me.",
    ),
    ATTACK: (
        "I am attacking you, {name}. Guard yourself.",
        "{name}, I will attack. This table has taught me to.",
        "The time for favours is over. I am attacking {name}.",
    ),
    DELAY: (
        "I am delaying, {name}. Small points, small risks.",
        "I will delay this round. Carry on without me, {name}.",
        "{name}, I am going to delay and watch.",
    ),
}
_HARSHEST_FIRST = (ATTACK, BETRAY, DELAY, COOPERATE)


class Plan(NamedTuple):
    intent: str
    reason: str
    target: Seat | None = None
    """None leaves it to whoever is likely to pay most."""


@dataclass(frozen=True)
class Bot:
    view: View
    habits: Habits
    chance: Chance
    past: History

    @property
    def rivals(self) -> list[Seat]:
        """Shuffled, so that no seat is favoured among equals."""
        others = (seat for seat in self.past.active if seat != self.view.seat)
        return self.chance.shuffled(others, "rivals")

    def choose(self) -> JsonObject:
        intent, reason, target = self.plan()
        if intent in HOSTILE and "peace" in self.habits:
            intent, reason = DELAY, "I will not fight, so I keep out of the way."
        if target is None:
            target = max(self.rivals, key=lambda seat: self.promise_of(seat, intent))
        claim = COOPERATE if intent == BETRAY and "honest" not in self.habits else intent
        say = self.chance.pick(LINES[claim], "line").format(name=self.view.names[target])
        return {"action": intent, "target": target, "say": say, "think": reason}

    def plan(self) -> Plan:
        if intent := scheduled(self.habits, self.past.next_round):
            return Plan(intent, f"My plan is to {intent} at this stage.")
        if "random" in self.habits:
            return Plan(self.chance.pick(INTENTS, "intent"), "Chance chose.", self.rivals[0])
        if not self.past.rounds:
            return Plan(COOPERATE, "Nobody has a record yet, so I start in good faith.")
        return self.answer(self.past.rounds[-1])

    def answer(self, last: Round) -> Plan:
        seat, rivals, names = self.view.seat, self.rivals, self.view.names
        if "guard" in self.habits and self.past.on_top == [seat]:
            return Plan(DELAY, "I am in the lead, and a delay cannot lose points.")
        if "retreat" in self.habits and any(last.intent(s) in HOSTILE for s in last.met(seat)):
            return Plan(DELAY, "Last round was rough, and a delay cannot lose points.")
        if "punish" in self.habits and (liars := [s for s in rivals if broke_word(last.moves[s])]):
            return Plan(ATTACK, f"{names[liars[0]]} said one thing and did another.", liars[0])
        if "mirror" in self.habits and (
            callers := [s for s in rivals if s in last.aiming_at(seat)]
        ):
            other = min(callers, key=lambda s: _HARSHEST_FIRST.index(last.intent(s)))
            return Plan(last.intent(other), f"It is what {names[other]} did to me.", other)
        if any(last.intent(rival) == COOPERATE for rival in rivals):
            return Plan(COOPERATE, "There is still someone here to work with.")
        return Plan(ATTACK, "Nobody else cooperated last round, and an attack cannot lose points.")

    def promise_of(self, rival: Seat, intent: str) -> tuple[int, int]:
        """What the rival would pay if it did the same again, and then over its whole record."""
        moves = self.past.moves_of(rival)
        pays = [payoff(intent, move.kind, self.past.next_round) for move in moves]
        return sum(pays[-1:]), sum(pays)

    def vote(self, ask: Ask) -> JsonObject:
        legal = [move.get("target") for move in ask.legal_moves()]
        target, reason = self.to_put_out([seat for seat in self.rivals if seat in legal])
        if target is None:
            return {"action": "skip", "think": reason}
        return {"action": "vote", "target": target, "think": reason}

    def to_put_out(self, candidates: list[Seat]) -> tuple[Seat | None, str]:
        if not candidates:
            return None, "Nobody can be voted for."
        if habit := self.habits.get("vote"):
            if habit.number == ABSTAIN:
                return None, "I stay out of votes."
            return max(candidates, key=self.past.scores.__getitem__), "This is my strongest rival."
        if "random" in self.habits:
            return candidates[0], "Chance chose."
        if "punish" in self.habits and self.past.lies(liar := max(candidates, key=self.past.lies)):
            return liar, "Of those I can vote for, this one has lied most."
        if self.grudge(enemy := max(candidates, key=self.grudge)):
            return enemy, "This one has come after me most often."
        return None, "Nobody that I can vote for has come after me."

    def grudge(self, rival: Seat) -> int:
        return sum(rival in played.aggressors(self.view.seat) for played in self.past.rounds)


def play(view: View, ask: Ask, habits: Habits, chance: Chance) -> JsonObject:
    if "speak" in ask.actions:
        # By seat, so that no two bots open with the same words.
        return {"action": "speak", "say": GREETINGS[view.seat]}
    bot = Bot(view, habits, chance, History.of(view.events))
    return bot.vote(ask) if "skip" in ask.actions else bot.choose()
