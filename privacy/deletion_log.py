"""Who has been deleted, kept outside the database so that a restore can delete them again.

A line holds a row's id and when it was made, since a restore can give the id to someone else.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings

from accounts.models import Coach
from agents.models import Agent


def line_for(row: Coach | Agent) -> str:
    made_at = row.joined_at if isinstance(row, Coach) else row.created_at
    return f"{row._meta.model_name} {row.pk} {made_at.isoformat()}"


def read() -> set[str]:
    try:
        return set(_path().read_text().splitlines()) - {""}
    except FileNotFoundError:
        return set()


def add(lines: Iterable[str]) -> None:
    if new := "".join(f"\n{line}" for line in lines):
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _path().open("a") as file:
            # The break comes first, so that a line cut short by a full disk spoils no other.
            file.write(new)
            file.flush()
            os.fsync(file.fileno())


def _path() -> Path:
    return settings.DATA_DIR / "deletions.log"
