"""Log lines, with nothing private in them."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

SIGN_IN_TOKEN = re.compile(r"(?<=/sign-in/)\w{20,}")


def _fields(record: logging.LogRecord) -> dict[str, object]:
    fields: dict[str, object] = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname,
        "logger": record.name,
        # Django logs the path of a request that fails, and this one would sign its reader in.
        "message": SIGN_IN_TOKEN.sub("[token]", record.getMessage()),
    }
    if match_id := getattr(record, "match", None):
        fields["match"] = match_id
    if record.exc_info and record.exc_info[0]:
        # The error's message is left out, since a database error quotes the row it refused.
        kind, _, trace = record.exc_info
        fields["error"] = "".join([*traceback.format_tb(trace), kind.__name__])
        if task := getattr(record, "data", {}).get("name"):
            fields["message"] = f"Task {task} failed"
    return fields


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields(record))


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        match = f" (match {fields['match']})" if "match" in fields else ""
        error = f"\n{fields['error']}" if "error" in fields else ""
        return f"{fields['level']} {fields['logger']}{match}: {fields['message']}{error}"
