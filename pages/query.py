from django.http import HttpRequest

from matches.parameters import as_whole as as_whole


def whole_from_query(request: HttpRequest, name: str) -> int | None:
    return as_whole(request.GET.get(name, ""))
