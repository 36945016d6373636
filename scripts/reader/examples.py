"""Reads a game's examples back as the editor would word them: `... examples GAME [FILE]`."""

import re
import sys
from pathlib import Path

from players.reading.clauses import JOINING, OTHER
from players.reading.grammar import BETWEEN, COMPARISONS, Grammar
from players.reading.markup import spans_of, unmarked
from referee.bots.vocabulary import Vocabulary
from referee.catalog import all_games, load_game
from referee.game import Game

ROOT = Path(__file__).parents[2]


def lines_of(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def examples_of(game: Game) -> list[str]:
    return lines_of(ROOT / game.key / "bot/examples.txt") if game.vocabulary.has_examples else []


def ordinary_words() -> list[str]:
    """Return the words that the examples have in lower case. The reader takes none for a name."""
    lines = (line for game in all_games() for line in examples_of(game))
    return sorted({word for line in lines for word in re.findall(r"\b[a-z]{3,}\b", unmarked(line))})


def labels_of(vocabulary: Vocabulary) -> set[str]:
    compared = (f"{fact}{sign}" for fact in vocabulary.scales for sign in (*COMPARISONS, BETWEEN))
    return {
        *(*JOINING, *vocabulary.order_labels),
        *(*vocabulary.targets, *vocabulary.flags, *vocabulary.shorthands, *vocabulary.formulas),
        *compared,
    }


def read_back(marked: str, vocabulary: Vocabulary) -> str:
    spans = spans_of(marked)
    labels = {span.label for span in spans}
    if unknown := labels - labels_of(vocabulary):
        return f"FAULT: no such label: {', '.join(sorted(unknown))}"
    if set("[]|") & set(unmarked(marked)):
        return "FAULT: broken markup"
    grammar = Grammar(vocabulary)
    if tactics := grammar.tactics(spans, unmarked(marked)):
        return " ".join(tactic.meaning for tactic in tactics)
    is_heading = len(spans) == 1 and grammar.heading(spans)
    return "(nothing)" if not spans or OTHER in labels or is_heading else "FAULT: gives no tactic"


def main(key: str, file: str = "") -> None:
    vocabulary = load_game(key).vocabulary
    for line in lines_of(Path(file) if file else ROOT / key / "bot/examples.txt"):
        print(f"{unmarked(line)}  =>  {read_back(line, vocabulary)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
