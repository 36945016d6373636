"""The site, agent and key: asked for once, and kept where only the user can read them."""

import json
import os
import sys
from dataclasses import asdict, dataclass, field
from getpass import getpass
from pathlib import Path
from tempfile import NamedTemporaryFile

import httpx2
from click import get_app_dir

from connector import output
from connector.client import Refused


@dataclass(frozen=True)
class Credentials:
    site: str
    agent: str
    key: str = field(repr=False)

    def __post_init__(self) -> None:
        try:
            address = httpx2.URL(self.site)
        except httpx2.InvalidURL:
            address = httpx2.URL()
        if address.scheme not in ("http", "https") or not address.host:
            raise Refused("BAD_SETUP", "The site is an address that starts http:// or https://.")
        if not (self.key and self.key.isascii() and self.key.isprintable()):
            raise Refused("AUTHENTICATION_FAILED", "That is not a key. One starts with am_.")


def location() -> Path:
    return Path(get_app_dir("sideline")) / "connector.json"


def load() -> Credentials | None:
    try:
        return Credentials(**json.loads(location().read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError, AttributeError):
        raise Refused("BAD_SETUP", f"{location()} cannot be read. Run with --setup.") from None


def save(credentials: Credentials) -> None:
    path = location()
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is private from its first byte, whatever the old one's mode was.
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            json.dump(asdict(credentials), draft, indent=2)
        Path(draft.name).replace(path)
    except OSError as error:
        raise Refused("BAD_SETUP", f"{path} cannot be written: {error.strerror}.") from None
    output.note(f"Saved in {path}.")


def ask() -> Credentials:
    site = _answer("The site's address:").rstrip("/")
    agent = _answer("Your agent's name:")
    key = getpass("Its key: ").strip() if sys.stdin.isatty() else _answer("Its key:")
    return Credentials(site, agent, key)


def _answer(question: str) -> str:
    output.invite(question)
    # Unbuffered, so that replies which follow the answers stay in the pipe.
    with os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as typed:
        line = typed.readline()
    if not line:
        raise Refused("BAD_SETUP", "The input ended before the site, agent and key were given.")
    return line.decode(errors="replace").strip()
