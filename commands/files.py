"""The files that commands read and write."""

import os
import re
import sys
from pathlib import Path

from django.core.management import CommandError

from commands.decoding import decode

# These can hold nothing but printable characters, and so would pass for plain text.
DOCUMENTS = {
    "rich text (RTF)": r"\{\\rtf",
    "a PDF": r"%PDF-",
    "a web page": r"<!doctype html|<html\b",
    "an XML document": r"<\?xml\b",
}


def read_text(name: str) -> str:
    """Return the text of a file, or of standard input for `-`. Raises CommandError."""
    try:
        content = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    advice = "Save it as plain text in UTF-8."
    if (text := decode(content)) is None:
        raise CommandError(f"Cannot read {name}: it is not plain text. {advice}")
    for kind, start in DOCUMENTS.items():
        if re.match(start, text.lstrip(), re.IGNORECASE):
            raise CommandError(f"Cannot read {name}: it is {kind}. {advice}")
    return re.sub("\r\n?", "\n", text)


def check_writable(path: Path) -> None:
    """Raise CommandError unless the file can be written. It is left as it was."""
    is_new = not os.path.lexists(path)
    write_file(path, b"", mode="ab")
    if is_new:
        path.unlink()


def write_file(path: Path, content: bytes, mode: str = "wb") -> None:
    try:
        with path.open(mode) as file:
            file.write(content)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
