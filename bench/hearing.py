"""How well the Deal bots hear what a message claims about its speaker's values."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from deal.bot.hearing import heard
from deal.pile import TYPES

CLAIMS = Path(__file__).parent / "claims"
HEARD, MISSED, REVERSED, SILENT, INVENTED = "heard", "missed", "reversed", "silent", "invented"


def labelled(name: str) -> Iterator[tuple[set[str], str]]:
    """Yield the labels and text of each line, such as `+hats -books | text` or `none | text`."""
    for line in (CLAIMS / f"{name}.txt").read_text("utf-8").splitlines():
        if line.strip() and not line.startswith("#"):
            labels, _, text = line.partition("|")
            yield set(labels.split()) - {"none"}, text.strip()


def labels_heard(text: str) -> set[str]:
    claims = heard(text)
    signed = (("+", claims.wants), ("-", claims.spurns))
    return {sign + TYPES[item] for sign, items in signed for item in items}


def outcome(labels: set[str], text: str) -> str:
    """Judge one line. It is heard only if the bots hear all its labels, and no other."""
    found = labels_heard(text)
    if not labels:
        return INVENTED if found else SILENT
    if {label[1:] for label in found - labels} & {label[1:] for label in labels}:
        return REVERSED
    return HEARD if found == labels else MISSED


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=sorted(path.stem for path in CLAIMS.glob("*.txt")))
    parser.add_argument("--errors", action="store_true", help="list the lines that went wrong")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for labels, text in labelled(options.set):
        counts[result := outcome(labels, text)] += 1
        if options.errors and result not in (HEARD, SILENT):
            print(f"{result}: {text} (heard {' '.join(sorted(labels_heard(text))) or 'nothing'})")
    claims = counts[HEARD] + counts[MISSED] + counts[REVERSED]
    print(
        f"{claims} claims: {counts[HEARD]} heard ({counts[HEARD] / max(claims, 1):.0%}), "
        f"{counts[MISSED]} missed wholly or partly, {counts[REVERSED]} reversed"
    )
    print(f"{counts[SILENT] + counts[INVENTED]} lines with no claim: {counts[INVENTED]} invented")


if __name__ == "__main__":
    main()
