"""Whether the ladder finds the true order: of synthetic agents, and of the practice bots."""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from math import exp
from random import Random
from statistics import correlation, fmean, stdev

from competitions.ladder.rating import rate
from competitions.ladder.skills import SeatResult, Skill, player_key
from competitions.ladder.tables import tables_of
from players.practice import PracticeEngine
from players.table import Table
from players.turn import Decision, Texts, Turn
from referee.aim import CREDIT
from referee.catalog import DEFAULT_GAME_KEYS, GAME_KEYS, load_game
from referee.game import Game
from referee.moves import parse
from referee.rules import Outcome
from tests.support.house import STONEWALL

ROUNDS_A_NIGHT = 5
WALKER = Texts(playbook="Always walk.")

Play = Callable[[Sequence[int]], list[SeatResult]]
"""One match among these players, in seat order."""


@dataclass(frozen=True)
class Player:
    pk: int
    owner_id: int


@dataclass(frozen=True)
class Season:
    skills: list[Skill]
    results: list[list[SeatResult]]
    """Both by player."""

    @property
    def ratings(self) -> list[float]:
        return [skill.mu for skill in self.skills]


def season(play: Play, players: int, seats: int, rounds: int, random: Random) -> Season:
    """Seated as a night seats them. There is no house, so a table that is short sits out."""
    skills: defaultdict[str, Skill] = defaultdict(Skill)
    results: list[list[SeatResult]] = [[] for _ in range(players)]
    met: defaultdict[int, set[int]] = defaultdict(set)
    for number in range(rounds):
        if number % ROUNDS_A_NIGHT == 0:
            met.clear()
        shuffled = [Player(pk, pk) for pk in random.sample(range(players), players)]
        by_rating = sorted(shuffled, key=lambda player: skills[player_key(player.pk)].mu)
        for table in tables_of(by_rating, seats, met):
            if len(table) == seats:
                match = play(seated := [player.pk for player in table])
                skills.update(rate(match, skills))
                for result in match:
                    results[result.player].append(result)
                    met[result.player].update(seated)
    return Season([skills[player_key(pk)] for pk in range(players)], results)


def ranks(values: Sequence[float]) -> list[float]:
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    return correlation(ranks(first), ranks(second))


def bradley_terry(strengths: Sequence[float], random: Random, scored: bool) -> Play:
    """Matches with scores are rated as Deal's are, and those without as Mole's are."""

    def play(table: Sequence[int]) -> list[SeatResult]:
        first_wins = random.random() < 1 / (1 + exp(strengths[table[1]] - strengths[table[0]]))
        winner, loser = table if first_wins else reversed(table)
        return [
            SeatResult(pk, "1", outcome, score=score if scored else None, counts_as=outcome)
            for pk, outcome, score in ((winner, Outcome.WIN, 1), (loser, Outcome.LOSS, 0))
        ]

    return play


def synthetic(
    seed: int, players: int = 200, rounds: int = 50, scored: bool = False
) -> tuple[float, float]:
    """The rank correlation with the truth, and the share of truths within the ± shown."""
    random = Random(seed)
    strengths = [random.gauss(0, 1) for _ in range(players)]
    found = season(bradley_terry(strengths, random, scored), players, 2, rounds, random)
    offset = fmean(strengths) - fmean(found.ratings)
    pairs = zip(found.skills, strengths, strict=True)
    within = fmean(abs(skill.mu + offset - truth) <= 2 * skill.sigma for skill, truth in pairs)
    return rank_correlation(found.ratings, strengths), within


class WalksWhenTold(PracticeEngine):
    """The Deal bot reads no rule that makes it walk at once."""

    def decide(self, turn: Turn) -> Decision:
        if turn.texts == WALKER:
            return Decision(parse(turn.ask, {"action": "walk"}))
        return super().decide(turn)


def bots(game: Game, texts: Sequence[Texts], random: Random) -> Play:
    def play(table: Sequence[int]) -> list[SeatResult]:
        opening = game.opening(random.getrandbits(64), coached=range(len(table)))
        seated = Table(game, [f"Agent {pk}" for pk in table], [texts[pk] for pk in table])
        steps = list(seated.play(WalksWhenTold(), opening))
        result, results = steps[-1][1].result, []
        assert result
        for seat in sorted({seat for decisions, _ in steps for seat in decisions}):
            role = result.roles[seat] if result.roles else ""
            score = result.scores[seat] if result.scores else None
            outcome = result.outcome(seat)
            counts_as = game.aim.counts_as(outcome, result.agreed)
            results.append(SeatResult(table[seat], "1", outcome, role, score, counts_as=counts_as))
        return results

    return play


def mixed_playbooks(game: Game, count: int, random: Random) -> list[Texts]:
    """The house's, and then from none to six lines of those and of the bot's example rules."""
    house = (line for text in game.house_playbooks.values() for line in text.splitlines())
    lines = sorted({*house, *(form.example for form in game.fixed_wordings)})
    mixed = ("\n".join(random.sample(lines, n % 7)) for n in range(count))
    return [Texts(playbook=text) for text in [*game.house_playbooks.values(), *mixed][:count]]


def merit(result: SeatResult) -> float:
    return CREDIT[Outcome(result.counts_as)]


def strengths_in(matches: Iterable[list[SeatResult]]) -> list[float]:
    """Each player's mean result, less what is usual for the roles that it drew."""
    by_player, by_role = defaultdict(list), defaultdict(list)
    for result in (result for match in matches for result in match):
        by_player[result.player].append(result)
        by_role[result.role].append(merit(result))
    usual = {role: fmean(merits) for role, merits in by_role.items()}
    return [fmean(merit(s) - usual[s.role] for s in by_player[pk]) for pk in sorted(by_player)]


def report_bots(game: Game, players: int, truth_matches: int, seasons: int) -> None:
    random, seats = Random(1), game.seat_count()
    play = bots(game, mixed_playbooks(game, players, random), random)

    def at_random(each: int) -> list[list[SeatResult]]:
        return [play(random.sample(range(players), seats)) for _ in range(players * each // seats)]

    matches = at_random(truth_matches)
    truth = strengths_in(matches)
    halves = rank_correlation(strengths_in(matches[::2]), strengths_in(matches[1::2]))
    played = [season(play, players, seats, 50, random) for _ in range(seasons)]
    found = spread([rank_correlation(each.ratings, truth) for each in played])
    # What 50 matches can tell at all: plain means, of fresh matches against random opponents.
    plain = [rank_correlation(strengths_in(at_random(50)), truth) for _ in range(seasons)]
    print(
        f"{game.title} bots: {found}; plain means {spread(plain)}. True strengths have a deviation "
        f"of {stdev(truth):.2f}, and their two halves agree by {halves:.2f}."
    )


def deal_tactics(seed: int, copies: int, rounds: int = 50) -> dict[str, tuple[float, float, float]]:
    """Each tactic's mean rating, share by the aim and win rate, among the house's playbooks."""
    deal, random = load_game("deal"), Random(seed)
    tactics = {
        "starter": Texts(playbook=deal.starter_playbook),
        "never concedes": STONEWALL,
        "always walks": WALKER,
        **{name: Texts(playbook=text) for name, text in deal.house_playbooks.items()},
    }
    field = [*tactics.values()] * copies
    found = season(bots(deal, field, random), len(field), 2, rounds, random)
    figures = {}
    for name, texts in tactics.items():
        own = [pk for pk, each in enumerate(field) if each == texts]
        wins = fmean(CREDIT[Outcome(s.outcome)] for pk in own for s in found.results[pk])
        aim = fmean(merit(s) for pk in own for s in found.results[pk])
        figures[name] = fmean(found.ratings[pk] for pk in own), aim, wins
    return figures


def luck_of_role(found: Season, role: str) -> tuple[float, float]:
    """How ratings, and plain win rates, correlate with how often a player drew the role."""
    drew = [fmean(each.role == role for each in own) for own in found.results]
    wins = [fmean(each.outcome == Outcome.WIN for each in own) for own in found.results]
    return correlation(found.ratings, drew), correlation(wins, drew)


def report_luck(players: int) -> None:
    mole, random = load_game("mole"), Random(1)
    play = bots(mole, [Texts(playbook=mole.starter_playbook)] * players, random)
    by_rating, by_wins = luck_of_role(season(play, players, mole.seat_count(), 50, random), "mole")
    print(
        f"{players} equal agents, against how often they drew the Mole: ratings {by_rating:+.2f}, "
        f"win rates {by_wins:+.2f}. Chance alone gives ± {1.96 / players**0.5:.2f}."
    )


def spread(values: Sequence[float]) -> str:
    return f"{fmean(values):.3f} ({min(values):.3f} to {max(values):.3f})"


def report_targets() -> None:
    for method, scored in (("each for itself", True), ("sides", False)):
        correlations, within = zip(*(synthetic(n, scored=scored) for n in range(20)), strict=True)
        print(f"Synthetic, {method}: {spread(correlations)}. Within the ±: {fmean(within):.0%}.")
    for name, (rating, aim, wins) in deal_tactics(seed=1, copies=10).items():
        print(f"Deal, {name}: {rating:+.2f}, {aim:.0%} by the aim, {wins:.0%} by wins")
    report_luck(players=300)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="*", choices=GAME_KEYS, default=DEFAULT_GAME_KEYS)
    parser.add_argument("--bots", type=int, default=30)
    parser.add_argument("--truth", type=int, default=1000, help="matches each, for true strength")
    parser.add_argument("--only-bots", action="store_true")
    options = parser.parse_args()
    if not options.only_bots:
        report_targets()
    for key in options.games:
        report_bots(load_game(key), options.bots, options.truth, seasons=5)


if __name__ == "__main__":
    main()
