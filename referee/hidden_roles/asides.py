"""What a replay with hidden roles says about its bluffs and changes of mind."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from referee.asides import Aside
from referee.beliefs import BELIEF, BLUFFING
from referee.events import Event
from referee.hidden_roles.ballot import Ballot, ballots_held
from referee.hidden_roles.bot.hearing import Heard, hear
from referee.hidden_roles.bot.roles import RoleSet
from referee.hidden_roles.talk import seats_named
from referee.persuasion import at_a_table, beliefs_by_move, chief_suspect, messages_heard, roles_at
from referee.sentences import sentences_in
from referee.shapes import Names, Seat
from referee.views import of_kind


def role_asides(
    role_set: RoleSet, role_names: Mapping[str, str], events: Sequence[Event], names: Names
) -> Iterator[Aside]:
    """Yield each bluff beside the real roles, and each time that talk gave a seat a new suspect.

    `role_names` complete "Ada is ...".
    """
    table = _Table(role_set, role_names, events, tuple(names))
    yield from filter(None, map(table.bluff_in, table.speeches))
    for change in at_a_table(events, role_set.culprit).changes:
        belief = table.beliefs[change.step, change.listener]
        if change.about == chief_suspect(belief) and table.suspect_before(belief) != change.about:
            text = f"Now suspects {names[change.about]} most."
            yield Aside(change.step, change.listener, text, about=change.about)


@dataclass(frozen=True)
class _Table:
    role_set: RoleSet
    role_names: Mapping[str, str]
    events: Sequence[Event]
    names: tuple[str, ...]

    @cached_property
    def speeches(self) -> list[Event]:
        return list(messages_heard(self.events).values())

    @cached_property
    def beliefs(self) -> dict[tuple[int, Seat | None], Event]:
        return beliefs_by_move(self.events)

    @cached_property
    def ballots(self) -> list[Ballot]:
        return ballots_held(self.events)

    @cached_property
    def dealt(self) -> list[Event]:
        return list(of_kind(self.events, "role"))

    def bluff_in(self, speech: Event) -> Aside | None:
        """Return a speech's bluff. One that came with no beliefs is judged by its plain words."""
        seat, roles = speech.seat, roles_at(self.dealt, speech.step)
        stated = self.beliefs.get((speech.step, seat))
        if seat is None or seat not in roles or (stated and BLUFFING not in stated.data):
            return None
        truth = f"{self.names[seat]} is {self.role_names[roles[seat]]}"
        culprits = {each for each, role in roles.items() if role == self.role_set.culprit}
        if seat not in culprits:
            text = f"{truth}, but means this to mislead."
            return Aside(speech.step, seat, text, is_bluff=True) if stated else None

        heard = self._hear(speech.say, seat)
        framed = next((s for s in self._accused(speech) if s in roles and s not in culprits), None)
        shielded = next((each for each in heard.vouched if each in culprits), None)
        if framed is not None:
            truth += f", and {self.names[framed]} is {self.role_names[roles[framed]]}"
        elif shielded is not None:
            truth += f", and so is {self.names[shielded]}"
        elif not (stated or heard.denies):
            return None
        point = self._point(speech, seat, shielded if framed is None else framed)
        ballot = next((each for each in self.ballots if each.step > speech.step), None)
        has_worked = ballot and framed is not None and ballot.ejected == framed
        effects = self._effects(speech, ballot, culprits) if ballot and has_worked else ()
        weight = bool(ballot and ballot.ejected != seat) + bool(has_worked)
        return Aside(
            speech.step,
            seat,
            f"{truth}.",
            is_bluff=True,
            point=point,
            effects=effects,
            weight=weight,
        )

    def suspect_before(self, belief: Event) -> Seat | None:
        earlier = (e for e in self.beliefs.values() if e.seat == belief.seat and BELIEF in e.data)
        return chief_suspect([e for e in earlier if e.step < belief.step][-1])

    def _hear(self, words: str, speaker: Seat) -> Heard:
        return hear(words, speaker, self.names, self.role_set)

    def _accused(self, speech: Event) -> Iterator[Seat]:
        assert speech.seat is not None
        heard = self._hear(speech.say, speech.seat)
        if speech.kind == "accuse":
            yield speech["target"]
        # A model accuses in more ways than the bots can hear, so its stated belief stands in.
        stated = self.beliefs.get((speech.step, speech.seat))
        suspect = chief_suspect(stated) if stated and BELIEF in stated.data else None
        if suspect in seats_named(speech.say, self.names) and suspect not in heard.vouched:
            assert suspect is not None
            yield suspect
        yield from heard.accused

    def _point(self, speech: Event, speaker: Seat, about: Seat | None) -> str:
        """Return the first sentence about that seat, or else the one with the speaker's denial.

        A question asserts nothing, so it gives way to a denial.
        """
        sentences = sentences_in(speech.say)
        accusing = (each for each in sentences if about in self._hear(each, speaker).accused)
        naming = (each for each in sentences if about in seats_named(each, self.names))
        denying = (each for each in sentences if self._hear(each, speaker).denies)
        point = next(accusing, "") or next(naming, "")
        return point if point and not point.endswith("?") else next(denying, point)

    def _effects(self, lie: Event, ballot: Ballot, culprits: set[Seat]) -> tuple[Event, ...]:
        """Return the first innocent voter's move against a lie's victim, and then the ejection.

        A voter who was against the victim before the lie was not led by it.
        """
        assert ballot.ejected is not None
        voters = set(ballot.voters_for(ballot.ejected)) - culprits
        today = [e for e in self.speeches if ballot.since < e.step < ballot.step]
        against = [e for e in today if e.seat in voters and ballot.ejected in self._accused(e)]
        voters -= {speech.seat for speech in against if speech.step <= lie.step}
        *votes, news = (e for e in of_kind(self.events, "vote", "ejected") if e.step == ballot.step)
        return next(((move, news) for move in (*against, *votes) if move.seat in voters), ())
