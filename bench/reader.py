"""How well the reader reads what it was not trained on. See docs/developers/reader.md.

A set is a folder. GAME.txt holds marked-up sentences. playbooks/GAME-N.md is a whole playbook, and
playbooks/GAME-N.txt lists what it means, as marked-up sentences.
"""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from playbooks.wordings import with_wording
from players.reader import read_playbook
from players.reading.grammar import Grammar
from players.reading.markup import spans_of, unmarked
from players.reading.suggestions import nearest_tactics
from referee.bots.active_tactics import restated
from referee.bots.conditions import combined
from referee.bots.tactics import Tactic
from referee.catalog import all_games
from referee.game import Game
from scripts.reader.examples import lines_of

SENTENCES = Path(__file__).parent / "sentences"
STATED, RIGHT, NEAR = "state a tactic", "right", "right or one tap away"
ALL, MISREAD, REVERSED = "sentences", "misread", "reversed"

# Fixed wordings that are one order of their own, and what a label would spell them out as.
SPELLED_OUT = {
    "reciprocate": "[Refuse|refuse] [until|unless] [they concede|conceded]",
    "guard": "[Delay|delay] [when ahead|leading]",
    "retreat": "[Delay|delay] [when wronged|enemy]",
    "punish": "[Attack|attack] [liars|liar]",
    "peace": "[Never|not] [betray|betray] [or|not] [attack|attack]",
}


def plain(game: Game, tactics: Iterable[Tactic]) -> set[Tactic]:
    """Return tactics in a form that can be compared.

    The fixed wordings take "vote for" and "suspect" as one, and so does this.
    """
    found: set[Tactic] = set()
    for tactic in (restated(game.vocabulary, each) for each in tactics):
        if tactic.key in SPELLED_OUT:
            spans = spans_of(SPELLED_OUT[tactic.key])
            found |= plain(game, Grammar(game.vocabulary).tactics(spans, "", tactic.when))
        elif tactic.key == "suspect":
            found |= plain(game, [replace(tactic, key="vote")])
        else:
            found.add(replace(tactic, meaning="", sentence="", text=tactic.text.casefold()))
    return found


def reverses(game: Game, read: Tactic, meant: Tactic) -> bool:
    """Return whether one is the other's opposite order, or its order under a negated condition."""
    if combined([*read.when, *meant.when]) is None:
        return (read.key, read.target, read.text) == (meant.key, meant.target, meant.text)
    return any(
        replace(opposite, number=other.number, when=other.when) == other
        for one, other in ((read, meant), (meant, read))
        for opposite in _opposites(game, one)
    )


def _opposites(game: Game, tactic: Tactic) -> set[Tactic]:
    # `plain` has merged "suspect" into "vote", but their opposites differ.
    keys = {tactic.key, "suspect"} if tactic.key == "vote" else {tactic.key}
    orders = game.vocabulary.aimed_orders if tactic.target else game.vocabulary.orders
    opposites = filter(None, (orders[key].opposite for key in keys & orders.keys()))
    return plain(game, (replace(tactic, key=key) for key in opposites))


def judge(game: Game, playbook: str, instructions: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield each count that a sentence adds to, and the sentence.

    Whatever is read and was not meant is misread. A tap writes a wording as the editor does, and
    counts only if all that it adds was meant.
    """
    grammar, sentences = Grammar(game.vocabulary), read_playbook(game, playbook).sentences
    meanings = [plain(game, grammar.tactics(spans_of(m), unmarked(m))) for m in instructions]
    meant = set().union(*meanings)
    read = _all_read(game, playbook)
    taps = [
        _all_read(game, with_wording(game, playbook, wording, each.text, each.line)) - read
        for each in sentences
        if not each.tactics
        for wording in nearest_tactics(game, each.order)
    ]
    for marked, meaning in zip(instructions, meanings, strict=True):
        is_right = meaning <= read
        is_near = is_right or any(tap <= meant and meaning <= read | tap for tap in taps)
        counts = {STATED: True, RIGHT: is_right, NEAR: is_near}
        yield from ((count, marked) for count, holds in counts.items() if meaning and holds)
    for sentence in sentences:
        wrong = plain(game, sentence.tactics) - meant
        is_reversed = any(reverses(game, one, other) for one in wrong for other in meant - read)
        counts = {ALL: not sentence.is_heading, MISREAD: bool(wrong), REVERSED: is_reversed}
        shown = " ".join([sentence.text, "=>", *(each.meaning for each in sentence.tactics)])
        yield from ((count, shown) for count, holds in counts.items() if holds)


def _all_read(game: Game, playbook: str) -> set[Tactic]:
    return plain(
        game, (t for each in read_playbook(game, playbook).sentences for t in each.tactics)
    )


def judge_sentence(game: Game, marked: str) -> list[tuple[str, str]]:
    """Judge a line as one sentence, which is not right if any of it is misread."""
    counts = dict(judge(game, unmarked(marked), [marked])) | {ALL: marked}
    dropped = (RIGHT, NEAR) if MISREAD in counts else ()
    return [(count, shown) for count, shown in counts.items() if count not in dropped]


def report(title: str, counted: Sequence[tuple[str, str]], *, with_misses: bool) -> None:
    tally = Counter(count for count, _ in counted)
    print(f"{title}: {tally[ALL]} sentences, and {tally[STATED]} that state a tactic.")
    for count, whole in ((RIGHT, STATED), (NEAR, STATED), (MISREAD, ALL), (REVERSED, ALL)):
        share = tally[count] / max(tally[whole], 1)
        print(f"  {count}: {tally[count]} of {tally[whole]} ({share:.1%})")
    for count, shown in counted if with_misses else ():
        if count in (MISREAD, REVERSED):
            print(f"{count}: {shown}")
        elif count == STATED and (RIGHT, shown) not in counted:
            print(f"{'one tap away' if (NEAR, shown) in counted else 'missed'}: {shown}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=[each.name for each in SENTENCES.iterdir()])
    parser.add_argument("--misses", action="store_true", help="print each sentence that was missed")
    options = parser.parse_args()
    folder = SENTENCES / options.set
    sentences: list[tuple[str, str]] = []
    playbooks: list[tuple[str, str]] = []
    for game in all_games():
        for path in folder.glob(f"{game.key}.txt"):
            sentences += (each for line in lines_of(path) for each in judge_sentence(game, line))
        for path in sorted(folder.glob(f"playbooks/{game.key}-*.md")):
            playbooks += judge(game, path.read_text("utf-8"), lines_of(path.with_suffix(".txt")))
    for title, counted in (("Sentences", sentences), ("Playbooks", playbooks)):
        if counted:
            report(title, counted, with_misses=options.misses)


if __name__ == "__main__":
    main()
