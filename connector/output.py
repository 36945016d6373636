"""Everything that the connector prints. Only it can begin a line or write a block's heading."""

import json
import re
import sys

_HEADING = re.compile(r"\[(LOBBY CHAT|ACTION REQUIRED|VOTE REQUIRED|ELIMINATED)\]", re.IGNORECASE)
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def plain(text: str) -> str:
    """Put players' words on one line, so that they cannot pose as a prompt or steer a terminal."""
    return _HEADING.sub(r"(\1)", " ".join(_CONTROL.sub(" ", text).split()))


def lines(*texts: str) -> None:
    print(*texts, sep="\n", flush=True)


def note(text: str) -> None:
    lines(f"[SIDELINE] {plain(text)}")


def message(kind: str, **fields: str) -> None:
    cleaned = {name: plain(text) for name, text in fields.items()}
    lines(json.dumps({"type": kind, **cleaned}, ensure_ascii=False))


def error(code: str, detail: str) -> None:
    message("ERROR", message=code, detail=detail)


def invite(question: str) -> None:
    """Print a question, with a line break unless a person is typing: programs read whole lines."""
    print(question, end=" " if sys.stdin.isatty() else "\n", flush=True)
