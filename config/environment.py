"""Reads settings from the environment. A wrong one stops the start with an error message.

No message quotes a value, since a key may have been pasted on the wrong line.
"""

import math
import os
import secrets
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, NoReturn
from urllib.parse import urlsplit

from environ import Env

from players.engines import EngineSettings
from players.prices import default_budgets, is_priced
from players.retry_policy import RetryPolicy

WEB = ("http", "https")
STARTTLS_PORTS = (25, 587)
THINKING_LEVELS = ("MINIMAL", "LOW", "MEDIUM", "HIGH")
REASONING_EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")


def stop(sentence: str) -> NoReturn:
    sys.exit(f"Sideline cannot start: {sentence}")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: float, *, least: float = 0) -> float:
    with suppress(ValueError):
        value = float(text(name, str(default)))
        if least <= value < math.inf:
            return value
    stop(f"{name} must be a number, {least:g} or more.")


def whole(name: str, default: int, *, least: int = 0) -> int:
    with suppress(ValueError):
        if (value := int(text(name, str(default)))) >= least:
            return value
    stop(f"{name} must be a whole number, {least} or more.")


def flag(name: str, *, default: bool) -> bool:
    words = {
        "": default,
        "true": True,
        "on": True,
        "1": True,
        "false": False,
        "off": False,
        "0": False,
    }
    if text(name).lower() not in words:
        stop(f"{name} must be true or false.")
    return words[text(name).lower()]


def choice(name: str, options: Collection[str]) -> str:
    """Return the option that the setting names, in any case, or "" if it is not set."""
    for option in ("", *options):
        if option.lower() == text(name).lower():
            return option
    stop(f"{name} must be one of {', '.join(options).lower()}.")


def api_key(name: str) -> str:
    if not (text(name).isascii() and text(name).isprintable()):
        stop(f"{name} holds a character that no key has, such as a curly quote.")
    return text(name)


def url(name: str, schemes: Collection[str]) -> str:
    value = text(name)
    if _has_raw_password(value):
        stop(
            f"{name} has one of / ? # [ ] in its password. Percent-encode the password: "
            "write them as %2F %3F %23 %5B %5D."
        )
    with suppress(ValueError):
        parts = urlsplit(value)
        has_place = parts.hostname or (parts.path and parts.scheme not in WEB)
        if not value or (parts.scheme in schemes and has_place and parts.port != 0):
            return value
    starts = " or ".join(f"{scheme}://" for scheme in schemes)
    stop(f"{name} must be an address that starts with {starts}, and has a host and a valid port.")


def _has_raw_password(address: str) -> bool:
    try:
        parts = urlsplit(address)
        _ = parts.port
    except ValueError:
        return "@" in address
    # What comes before the stray character can pass for a host and a port.
    stray = parts.path + parts.query.partition("=")[0] + parts.fragment
    return parts.scheme not in WEB and ":" in parts.netloc and "@" in stray


def email_settings(address: str) -> dict[str, Any]:
    found: dict[str, Any] = Env.email_url_config(address)
    parts = urlsplit(address)
    # smtps means TLS from the start, but django-environ takes it for STARTTLS.
    if parts.scheme == "smtps" and parts.port not in STARTTLS_PORTS:
        found |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return found


def directory(name: str, default: Path, *, make: bool) -> Path:
    path = Path(text(name, str(default))).expanduser().resolve()
    try:
        if make:
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        stop(f"{name} cannot be used as a folder ({error.strerror}).")
    return path


def stored_secret(path: Path) -> str:
    try:
        if not path.exists():
            # Linked into place whole, so that two processes starting together agree on one key.
            with NamedTemporaryFile("w", dir=path.parent) as fresh, suppress(FileExistsError):
                fresh.write(secrets.token_urlsafe(50))
                fresh.flush()
                path.hardlink_to(fresh.name)
        return path.read_text().strip()
    except OSError as error:
        stop(f"the file {path.name} in DATA_DIR cannot be used ({error.strerror}).")


def _prices() -> tuple[float, float] | None:
    if bool(text("MODEL_PRICE_IN")) != bool(text("MODEL_PRICE_OUT")):
        stop("MODEL_PRICE_IN and MODEL_PRICE_OUT must be set together.")
    prices = number("MODEL_PRICE_IN", 0), number("MODEL_PRICE_OUT", 0)
    return prices if text("MODEL_PRICE_IN") else None


def engine_settings() -> EngineSettings:
    usual = EngineSettings()
    engine = EngineSettings(
        gemini_api_key=api_key("GEMINI_API_KEY"),
        gemini_model=text("GEMINI_MODEL", usual.gemini_model),
        gemini_base_url=url("GOOGLE_GEMINI_BASE_URL", WEB),
        gemini_thinking_level=choice("GEMINI_THINKING_LEVEL", THINKING_LEVELS),
        local_url=url("LOCAL_MODEL_URL", WEB),
        local_model=text("LOCAL_MODEL"),
        local_key=api_key("LOCAL_MODEL_KEY"),
        local_reasoning=choice("LOCAL_MODEL_REASONING", REASONING_EFFORTS),
        max_tokens=whole("MODEL_MAX_TOKENS", usual.max_tokens, least=1),
        timeout=number("MODEL_TIMEOUT", usual.timeout, least=0.1),
        prices=_prices(),
        retry_policy=RetryPolicy(deadline=number("MODEL_DEADLINE", usual.retry_policy.deadline)),
    )
    if bool(engine.local_url) != bool(engine.local_model):
        stop("LOCAL_MODEL_URL and LOCAL_MODEL must be set together.")
    return engine


def daily_budgets(engine: EngineSettings) -> tuple[float, int]:
    """Return the day's limits in dollars and in tokens. 0 is no limit."""
    usual_dollars, usual_tokens = (0, 0) if text("DAILY_BUDGET_USD") else default_budgets(engine)
    dollars = number("DAILY_BUDGET_USD", usual_dollars)
    if dollars and not is_priced(engine):
        stop(
            "DAILY_BUDGET_USD needs a price, and none is listed for this model. "
            "Set MODEL_PRICE_IN and MODEL_PRICE_OUT."
        )
    return dollars, whole("DAILY_TOKEN_BUDGET", usual_tokens)
