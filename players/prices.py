"""What the provider charges, from the list that comes with genai-prices, or from the settings."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from players.engines import EngineSettings

A_MILLION = 1_000_000
DEFAULT_DOLLARS_A_DAY = 5
# What those dollars buy at $2.50 a million, the default model's dearer rate.
DEFAULT_TOKENS_A_DAY = 2 * A_MILLION
PRIVATE_DOMAINS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")


def price_of(engine: EngineSettings, input_tokens: int, output_tokens: int) -> float | None:
    """Return one call's price in US dollars, or None for a model that is in no list."""
    if engine.is_practice:
        return 0
    if engine.prices:
        return (input_tokens * engine.prices[0] + output_tokens * engine.prices[1]) / A_MILLION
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
