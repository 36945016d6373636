"""How well the reader reads sentences that it was not trained on. See docs/developers/reader.md."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from players.reader import read_playbook
from players.reading.clauses import OTHER
from players.reading.grammar import Grammar
from players.reading.markup import spans_of, unmarked
from referee.bots.active_tactics import restated
from referee.bots.tactics import Tactic
from referee.catalog import all_games
from referee.game import Game
from scripts.reader.examples import lines_of

SENTENCES = Path(__file__).parent / "sentences"
KINDS = TACTIC, BEYOND, NONE = "a tactic", "an order beyond the vocabulary", "no tactic"
RIGHT, PARTLY, UNREAD, WRONG = "right", "partly", "unread", "wrong"


# Fixed wordings that are one order of their own, and what a label would spell them out as.
SPELLED_OUT = {
    "reciprocate": "[Refuse|refuse] [until|unless] [they concede|conceded]",
    "guard": "[Delay|delay] [when ahead|leading]",
    "retreat": "[Delay|delay] [when wronged|enemy]",
    "punish": "[Attack|attack] [liars|liar]",
    "peace": "[Never|not] [betray|betray] [or|not] [attack|attack]",
}


def meanings(game: Game, tactics: Iterable[Tactic]) -> Iterator[tuple[str, int]]:
    """The fixed wordings take "vote for" and "suspect" as one, and so does this."""
    for tactic in (restated(game.vocabulary, each) for each in tactics):
        if tactic.key in SPELLED_OUT:
            spans = spans_of(SPELLED_OUT[tactic.key])
            yield from meanings(game, Grammar(game.vocabulary).tactics(spans, "", tactic.when))
        elif tactic.key == "suspect":
            yield from meanings(game, [replace(tactic, key="vote")])
        else:
            yield tactic.identity, tactic.number


def judge(game: Game, marked: str) -> tuple[str, str]:
    """The kind of sentence, and how it was read. Anything that it does not say is wrong."""
    spans, sentence = spans_of(marked), unmarked(marked)
    meant = set(meanings(game, Grammar(game.vocabulary).tactics(spans, sentence)))
    read = set(meanings(game, read_playbook(game, sentence).tactics.values()))
    kind = TACTIC if meant else BEYOND if any(span.label == OTHER for span in spans) else NONE
    return (
        kind,
        WRONG if read - meant else UNREAD if not read else RIGHT if read == meant else PARTLY,
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=[each.name for each in SENTENCES.iterdir()])
    parser.add_argument("--misses", action="store_true", help="print each sentence that was missed")
    options = parser.parse_args()
    tally: Counter[tuple[str, str]] = Counter()
    for game in all_games():
        path = SENTENCES / options.set / f"{game.key}.txt"
        if not path.exists():
            print(f"{game.title} has no sentences in this set.")
            continue
        for marked in lines_of(path):
            kind, verdict = judge(game, marked)
            tally[kind, verdict] += 1
            if options.misses and verdict != (RIGHT if kind == TACTIC else UNREAD):
                read = read_playbook(game, unmarked(marked)).tactics.values()
                print(f"{verdict} in {game.key}: {marked}", *(f"\n    {h.meaning}" for h in read))
    for kind in KINDS:
        counts = {verdict: n for (each, verdict), n in sorted(tally.items()) if each == kind}
        print(f"{kind}: {sum(counts.values())} sentences, {counts}")
    stated = sum(n for (kind, _), n in tally.items() if kind == TACTIC)
    wrong = sum(n for (_, verdict), n in tally.items() if verdict == WRONG)
    print(f"Read right: {tally[TACTIC, RIGHT] / stated:.1%} of those that state a tactic.")
    print(f"Misread: {wrong / tally.total():.1%} of all {tally.total()}.")


if __name__ == "__main__":
    main()
