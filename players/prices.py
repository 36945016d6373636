"""What the provider charges, from the list that comes with genai-prices, or from the settings."""

import time
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from players.engines import EngineSettings

A_MILLION = 1_000_000
DEFAULT_DOLLARS_A_DAY = 5
# What those dollars buy at $2.50 a million, the default model's dearer rate.
DEFAULT_TOKENS_A_DAY = 2 * A_MILLION
# No listed model charges a higher rate for a prompt of up to this many tokens.
SHORT_PROMPT = 16_000
PRIVATE_DOMAINS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def price_of(engine: EngineSettings, input_tokens: int, output_tokens: int) -> float | None:
    """Return one call's price in US dollars, or None for a model that is in no list."""
    if engine.is_practice:
        return 0
    if engine.prices:
        return (input_tokens * engine.prices[0] + output_tokens * engine.prices[1]) / A_MILLION
    if input_tokens > SHORT_PROMPT:
        return _listed_price(engine, input_tokens, output_tokens)
    if not (rates := _rates(engine, minute=int(time.time() // 60))):
        return None
    request, token_in, token_out = rates
    return request + input_tokens * token_in + output_tokens * token_out


@lru_cache(maxsize=8)
def _rates(engine: EngineSettings, minute: int) -> tuple[float, float, float] | None:
    """Return the prices of a request, and of a token in and out, for a short prompt.

    The list is slow to consult. `minute` ages the answer, since some prices follow the clock.
    """
    sizes = [(0, 0), (SHORT_PROMPT, 0), (0, SHORT_PROMPT)]
    empty, reading, writing = (_listed_price(engine, *size) for size in sizes)
    if empty is None or reading is None or writing is None:
        return None
    return empty, (reading - empty) / SHORT_PROMPT, (writing - empty) / SHORT_PROMPT


def _listed_price(engine: EngineSettings, input_tokens: int, output_tokens: int) -> float | None:
    # Imported here because it loads every provider's list.
    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens)
    try:
        if engine.gemini_api_key:
            priced = calc_price(usage, engine.model_name, provider_id="google")
        else:
            priced = calc_price(usage, engine.model_name, provider_api_url=engine.local_url)
    except LookupError:
        return None
    return float(priced.total_price)


def is_priced(engine: EngineSettings) -> bool:
    return price_of(engine, 1, 1) is not None


def default_budgets(engine: EngineSettings) -> tuple[float, int]:
    """Return the day's limits in dollars and in tokens, for an operator who has set none."""
    if is_priced(engine):
        return DEFAULT_DOLLARS_A_DAY, 0
    return 0, DEFAULT_TOKENS_A_DAY if _may_be_billed(engine) else 0


def _may_be_billed(engine: EngineSettings) -> bool:
    """Return False only for a server on the operator's own network that asks for no key."""
    if engine.gemini_api_key or engine.local_key:
        return True
    host = urlsplit(engine.local_url).hostname or ""
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith(PRIVATE_DOMAINS)
