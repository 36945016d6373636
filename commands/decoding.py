"""From a file's bytes to its text."""

import math

from charset_normalizer import from_bytes

# In order of preference, since nearly any bytes are valid Windows-1252.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> str | None:
    """Return the text of a file, or None if it holds something else."""
    # Not `best()`, or a finite threshold: either takes a short UTF-8 "€5" for Windows-1252.
    matches = from_bytes(
        content, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    match = min(matches, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    return None if match is None or "\0" in str(match) else str(match)
