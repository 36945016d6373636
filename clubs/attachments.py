"""Downloads that are named after a title that an organiser wrote."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
    "jsonl": "application/jsonl",
}


def attachment(content: bytes, title: str, ending: str, *, untitled: str) -> HttpResponse:
    """Return a file to save. Its name is the title's slug, or else `untitled`, and `ending`."""
    name = f"{slugify(title, allow_unicode=True) or untitled}{ending}"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, CONTENT_TYPES[ending.rpartition(".")[2]], headers=headers)
