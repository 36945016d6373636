"""A folder of playbooks, as the entrants of a tournament."""

import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from django.core.management import CommandError

from agents.names import tidy_name
from commands.decoding import decode
from playbooks.files import read_playbook_file
from referee.phrases import listed

PLAYBOOK_SUFFIXES = ("", ".txt", ".md")
# What a system, an editor or a zip file leaves in a folder.
IGNORED_PREFIXES = (".", "~$")
IGNORED_NAMES = ("icon\r", "icon\uf00d", "__macosx", "thumbs.db", "desktop.ini")


@dataclass
class Entrants:
    playbooks: dict[str, str] = field(default_factory=dict)
    """Each entrant's playbook, by name."""
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Each of these would make the results wrong, so nothing may be played."""


def read_entrants(folder: Path) -> Entrants:
    """Read an entrant from each playbook file, and each folder that holds one at any depth."""
    entrants = Entrants()
    by_name: dict[str, list[Path]] = defaultdict(list)
    try:
        entries = _listing(folder)
    except OSError as error:
        raise CommandError(f"Cannot read the folder {folder}: {error.strerror}.") from None
    for entry in entries:
        try:
            files = list(_files_in(entry))
        except OSError as error:
            entrants.problems.append(f"Cannot read {error.filename}: {error.strerror}.")
            continue
        for path in files:
            if path.suffix.lower() in PLAYBOOK_SUFFIXES:
                by_name[_name_of(entry)].append(path)
            else:
                entrants.notes.append(f"{path} is left out: a playbook is a .txt or .md file.")
        if not files:
            entrants.notes.append(f"{entry} is left out: the folder is empty.")

    for name, paths in by_name.items():
        if len(paths) > 1:
            entrants.problems.append(
                f"{len(paths)} files would all play as “{name}”: {listed(map(str, paths))}. "
                "Keep one, or give each a name of its own."
            )
        for path in paths:
            try:
                entrants.playbooks[name] = read_playbook_file(str(path))
            except CommandError as error:
                entrants.problems.append(str(error))
            else:
                if not entrants.playbooks[name]:
                    entrants.notes.append(f"{path} is empty, so that agent has no playbook.")
    return entrants


def _listing(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if not path.name.startswith(IGNORED_PREFIXES) and path.name.lower() not in IGNORED_NAMES
    ]


def _files_in(path: Path) -> Iterator[Path]:
    if path.is_dir():
        for each in _listing(path):
            yield from _files_in(each)
    else:
        yield path


def _name_of(entry: Path) -> str:
    # A zip file that was made on Windows can leave names that are not UTF-8.
    raw = os.fsencode(entry.name if entry.is_dir() else entry.stem)
    return tidy_name(decode(raw) or raw.decode(errors="replace"))
