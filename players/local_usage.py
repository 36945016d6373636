"""What an OpenAI-compatible server's `usage` says that a request cost."""

from math import inf

from referee.shapes import Json, JsonObject

TICKS_A_DOLLAR = 10**10


def reasoning_tokens(usage: JsonObject) -> int:
    return int((usage.get("completion_tokens_details") or {}).get("reasoning_tokens") or 0)


def output_tokens(usage: JsonObject) -> int:
    """Count the tokens written, reasoning included.

    OpenAI counts reasoning within `completion_tokens`. xAI and Google count it outside.
    """
    read, written, total = (
        int(usage.get(f"{kind}_tokens") or 0) for kind in ("prompt", "completion", "total")
    )
    reasoning = reasoning_tokens(usage)
    return max(total - read, written + reasoning if reasoning > written else written)


def billed_dollars(usage: JsonObject) -> float:
    """Return what the server says that it charged, or 0 if it does not say."""
    dollars = _amount(usage.get("cost")) or _amount(usage.get("cost_in_usd_ticks")) / TICKS_A_DOLLAR
    if usage.get("is_byok"):
        # With the operator's own key for the provider, OpenRouter's `cost` is only its fee.
        upstream = _amount((usage.get("cost_details") or {}).get("upstream_inference_cost"))
        return upstream and upstream + dollars
    return dollars


def _amount(value: Json) -> float:
    return value if isinstance(value, int | float) and 0 < value < inf else 0
