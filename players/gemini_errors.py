"""What each of Gemini's errors means: try again, wait for a quota to reset, or give up."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from google.genai import errors

from players.model import ModelBusy, ModelUnavailable, QuotaSpent, is_temporary

QUOTA_ZONE = ZoneInfo("America/Los_Angeles")
# A refusal this soon after midnight may be for the day before, and must not cost the new day.
RESET_SLACK = timedelta(minutes=10)

DAILY_QUOTA = "The daily quota of GEMINI_API_KEY is used up. It resets at midnight Pacific time."
MONTHLY_CAP = (
    "The account of GEMINI_API_KEY has passed its monthly spending cap. The site is paused until "
    "next month, or until you raise the cap in AI Studio and run the doctor command."
)
NO_CREDIT = "The account of GEMINI_API_KEY has no credit left."


def translate_error(error: errors.APIError, model_name: str) -> ModelBusy | ModelUnavailable:
    message, details = str(error.message or ""), str(error.details)
    # This one names a delay of seconds too, but it lasts the day.
    if error.code == 429 and re.search(r"'quotaId': '[^']*PerDay", details):
        return QuotaSpent(DAILY_QUOTA, message, until=next_quota_reset(datetime.now(UTC)))
    if error.code == 429 and "monthly spending cap" in message:
        return QuotaSpent(MONTHLY_CAP, message, until=next_cap_reset(datetime.now(UTC)))
    if error.code == 402 or (error.code == 429 and "credits are depleted" in message):
        return ModelUnavailable(NO_CREDIT, message)
    if is_temporary(error.code):
        delay = re.search(r"'retryDelay': '(\d+(?:\.\d+)?)s'", details)
        return ModelBusy(f"HTTP {error.code}", float(delay[1]) if delay else 0, message)
    return ModelUnavailable(_cause(error, model_name), message)


def next_quota_reset(now: datetime) -> datetime:
    local = now.astimezone(QUOTA_ZONE)
    midnight = datetime.combine(local.date(), time(), QUOTA_ZONE)
    wait = RESET_SLACK if local < midnight + RESET_SLACK else timedelta(days=1)
    return (midnight + wait).astimezone(UTC)


def next_cap_reset(now: datetime) -> datetime:
    local = now.astimezone(QUOTA_ZONE)
    first = datetime(local.year, local.month, 1, tzinfo=QUOTA_ZONE)
    if local < first + RESET_SLACK:
        return (first + RESET_SLACK).astimezone(UTC)
    return (first + timedelta(days=31)).replace(day=1).astimezone(UTC)


def _cause(error: errors.APIError, model_name: str) -> str:
    def mentions(pattern: str) -> bool:
        return bool(re.search(pattern, str(error.details), re.IGNORECASE))

    if mentions("location is not supported|not available in your country"):
        return "Gemini does not serve this server's region, or not without a billing account."
    if error.code in (401, 403) or mentions("API.key"):
        return "Gemini refused the key in GEMINI_API_KEY."
    if error.code == 404 and model_name.endswith("-latest"):
        return (
            f"GEMINI_MODEL is the alias {model_name}, and version v1 of Gemini's API has no "
            "-latest aliases, so give the model's own name."
        )
    if error.code == 404:
        return f"Gemini has no model {model_name}, which GEMINI_MODEL names."
    if mentions("thinking.?(level|config)"):
        return f"{model_name} does not take the level in GEMINI_THINKING_LEVEL."
    if mentions("max.?output.?tokens"):
        return f"{model_name} does not take the cap in MODEL_MAX_TOKENS."
    return f"Gemini refused the request with HTTP {error.code}."
