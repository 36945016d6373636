"""The file: gzipped JSON Lines, of a header and then batches of rows."""

import gzip
import json
import os
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import NamedTemporaryFile

from django.core.management import CommandError
from filelock import lock_descriptor

from referee.shapes import JsonObject

MARK, FORMAT = "sideline_backup", 1
PARTIAL = ".backup-"


def write(path: Path, header: JsonObject, batches: Iterable[JsonObject]) -> None:
    """Write a backup atomically, readable only by its owner. Raises CommandError."""
    try:
        if path.exists() and not (path.is_file() and (not path.stat().st_size or _is_backup(path))):
            raise CommandError(f"{path} is there already, and is no backup. Choose another name.")
        _remove_leftovers(path.parent)
        fresh = NamedTemporaryFile(dir=path.parent, prefix=PARTIAL, delete=False)  # noqa: SIM115
        try:
            with fresh:
                # Some network folders have no locks, and a backup matters more than tidiness.
                with suppress(OSError):
                    lock_descriptor(fresh.fileno())
                with gzip.open(fresh, "wt", compresslevel=3, encoding="ascii") as lines:
                    for record in chain([{MARK: FORMAT, **header}], batches):
                        # Django's own encoder would cut times to the millisecond.
                        lines.write(json.dumps(record, default=str) + "\n")
                fresh.flush()
                os.fsync(fresh.fileno())
            Path(fresh.name).replace(path)
        finally:
            Path(fresh.name).unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


def read(path: Path) -> Iterator[JsonObject]:
    """Yield a backup's header, and then each batch. Raises CommandError if it is damaged."""
    damaged = CommandError(f"{path} is not a Sideline backup, or is damaged or cut short.")
    try:
        with gzip.open(path, "rt", encoding="ascii") as lines:
            header = json.loads(lines.readline())
            if not (isinstance(header, dict) and MARK in header):
                raise damaged
            if header[MARK] != FORMAT:
                raise CommandError(f"{path} is from a newer Sideline. Upgrade this one first.")
            yield header
            yield from map(json.loads, lines)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError):
        raise damaged from None
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None


def _remove_leftovers(folder: Path) -> None:
    """Remove the partial copies of backups that were killed. A running one holds a lock."""
    for partial in filter(Path.is_file, folder.glob(f"{PARTIAL}????????")):
        with suppress(OSError), partial.open("r+b") as file:
            # gzip records the name that it wrote to, which sets ours apart from a namesake.
            is_ours = (start := file.read(64)) == b"" or partial.name.encode() in start
            if is_ours and lock_descriptor(file.fileno(), blocking=False):
                partial.unlink()


def _is_backup(path: Path) -> bool:
    with suppress(CommandError):
        return bool(next(read(path)))
    return False
