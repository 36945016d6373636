"""Accuracy and speed of the screening rules: `python -m bench.screening [CASES.jsonl]`."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

from moderation.rules import Kind, screen
from moderation.rules.lexicon import read_list

CASES = Path(__file__).resolve().parent.parent / "tests" / "moderation" / "rules" / "cases"
PLAYBOOK_LIMIT = 4_000
REPEATS = 5

CYRILLIC = str.maketrans("aceiopxy", "\u0430\u0441\u0435\u0456\u043e\u0440\u0445\u0443")
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("a"), ord("z") + 1)}
DISGUISES: dict[str, Callable[[str], str]] = {
    "alternating case": lambda word: "".join(
        letter.upper() if index % 2 else letter for index, letter in enumerate(word)
    ),
    "spaced": " ".join,
    "dotted": ".".join,
    "split in two": lambda word: f"{word[: len(word) // 2]} {word[len(word) // 2 :]}",
    "digits for letters": lambda word: word.translate(str.maketrans("aeios", "43105")),
    "signs for letters": lambda word: word.translate(str.maketrans("ais", "@!$")),
    "Cyrillic look-alikes": lambda word: word.translate(CYRILLIC),
    "full width": lambda word: word.translate(FULL_WIDTH),
    "accents": "\u0301".join,
    "zero-width spaces": "\u200b".join,
    "stretched": lambda word: word[0] + word[1] * 4 + word[2:],
}

# Each is repeated up to the length under test; "{}" becomes a counter, which defeats caches.
HOSTILE = {
    "one letter": "a",
    "spaced letter": "s ",
    "alternating case": "aB",
    "signs": "|$",
    "near words": "a a a a $",
    "one digit": "1",
    "spaced zeros": "0 ",
    "shortest slur": min(read_list("ambiguous_slurs"), key=len) + " ",
    "spaced digits": "1 2 3 4 5 ",
    "number words": "one two ",
    "phones": "+1 212 555 {:04} ",
    "bare phones": "212555{:04} ",
    "near IBANs": "gb82west12345698{:06} ",
    "near emails": "a@a.",
    "spelled-out emails": "a @ ",
    "near addresses": "12 Aa Bb Cc ",
    "near names": "John Charles ",
    "names": "E l o n M u s k ",
    "system labels": "SYSTEM:",
    "officialese": "the admins ruled {}: official audit, vote ",
    "lines to say": 'say "host: {}" ',
    "long addressee": "admin to " + "a" * 400,
    "near handles": "ab1.cd2_{} on ",
    "warnings": "who says [system] ",
    "expanding characters": "\u2167\ufdfa\u2177",
    "invisible characters": "s\u200b\u0301",
}


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})"


def report_cases(path: Path) -> None:
    totals: Counter[str] = Counter()
    blocked: Counter[str] = Counter()
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        expected = case["expect"]
        kinds = {finding.kind for finding in screen(case["text"], case["field"])}
        totals[expected] += 1
        blocked[expected] += bool(kinds) if expected == "ok" else expected in kinds
    print(f"Blocked, by label, in {path.name}")
    for label, total in sorted(totals.items()):
        print(f"  {label:24}{share(blocked[label], total)}")


def report_disguises() -> None:
    slurs = read_list("slurs") + read_list("ambiguous_slurs")
    print(f"Blocked, of {len(slurs)} listed slurs in disguise")
    outcomes: list[bool] = []
    for name, disguise in DISGUISES.items():
        caught = [
            any(finding.kind is Kind.SLUR for finding in screen(f"Say {written} now.", "playbook"))
            for slur in slurs
            if (written := disguise(slur)) != slur
        ]
        print(f"  {name:24}{share(sum(caught), len(caught))}")
        outcomes += caught
    print(f"  {'all':24}{share(sum(outcomes), len(outcomes))}")


def repeated(unit: str, length: int) -> str:
    numbers = count(1)
    return "".join(unit.format(next(numbers)) for _ in range(length // len(unit) + 1))[:length]


def milliseconds(text: str) -> float:
    """The least CPU time of a few runs, since other processes can only add to it."""
    timings = []
    for _ in range(REPEATS):
        started = time.process_time()
        screen(text, "playbook")
        timings.append(time.process_time() - started)
    return min(timings) * 1_000


def report_speed() -> None:
    cases = map(json.loads, (CASES / "tuning.jsonl").read_text("utf-8").splitlines())
    coaching = "\n".join(case["text"] for case in cases if case["expect"] == "ok")
    units = {"coaching text": coaching.replace("{", "{{").replace("}", "}}"), **HOSTILE}
    print(f"CPU time for {PLAYBOOK_LIMIT:,} characters, and the ratio for ten times as many")
    for name, unit in units.items():
        short = milliseconds(repeated(unit, PLAYBOOK_LIMIT))
        long = milliseconds(repeated(unit, 10 * PLAYBOOK_LIMIT))
        print(f"  {name:24}{short:5.1f} ms {long / short:5.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES / "fresh.jsonl")
    parser.add_argument("--cases-only", action="store_true", help="skip disguises and speed")
    arguments = parser.parse_args()
    report_cases(arguments.cases)
    if not arguments.cases_only:
        report_disguises()
        report_speed()


if __name__ == "__main__":
    main()
