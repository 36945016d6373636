"""Reading points as people and spreadsheets write them, and refusing to guess."""

import re
from collections.abc import Iterable

MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—\u2010\u2011", "-"))
_SIGNED = re.compile(r"\((?P<owed>.+)\)|(?P<sign>[-+]?) ?(?P<rest>.+)")
_UNITS = re.compile(r"[$€£¥]|(?<=[\d ])(?:points?|pts?)$", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?P<whole>0|[1-9]\d{0,11}|[1-9]\d{0,2}(?P<group>[ ,.'’])\d{3}(?:(?P=group)\d{3}){0,3})"
    r"(?:(?!(?P=group))(?P<mark>[.,])(?P<fraction>\d+))?",
    re.ASCII,
)
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
"""A thousand in one country, and one in another."""


class NotPoints(ValueError):
    """The message says what to write instead."""


def read_points(text: str, thousands: str = ",") -> int:
    """Read a whole number. `thousands` has the marks that "1,000" or "1.000" may be trusted in."""
    sign, digits = _unsigned(text)
    if either_way := _EITHER_WAY.fullmatch(digits):
        plain = digits.replace(either_way[1], "")
        if either_way[1] not in thousands:
            raise NotPoints(f"If that means {sign * int(plain)}, write it so. Points are whole.")
        return sign * int(plain)
    number = _NUMBER.fullmatch(digits)
    if not number or (number["fraction"] or "").strip("0"):
        raise NotPoints("Write a whole number, such as 40 or -5.")
    return sign * int(re.sub(r"\D", "", number["whole"]))


def thousands_marks(texts: Iterable[str], *, has_semicolons: bool) -> str:
    """Return the marks that can only stand between thousands, given all of a table's points.

    Spreadsheets save with semicolons where the comma is the decimal mark.
    """
    numbers = [_unsigned(text)[1] for text in texts if text]
    unclear = [match[1] for each in numbers if (match := _EITHER_WAY.fullmatch(each))]
    clear = (_NUMBER.fullmatch(each) for each in numbers if not _EITHER_WAY.fullmatch(each))
    decimal = {match["mark"] for match in clear if match}
    marks = {",", "."} if has_semicolons or "," in decimal else {","}
    if has_semicolons and ("." in unclear or len(unclear) == len(numbers)):
        marks.discard(",")
    return "".join(marks - decimal)


def _unsigned(text: str) -> tuple[int, str]:
    bare = " ".join(_UNITS.sub("", text.strip()).translate(MINUS_SIGNS).split())
    if not (signed := _SIGNED.fullmatch(bare)):
        return 1, ""
    return -1 if signed["owed"] or signed["sign"] == "-" else 1, signed["owed"] or signed["rest"]
