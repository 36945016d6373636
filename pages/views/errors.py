from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views import defaults


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if not isinstance(exception, DisallowedHost):
        return defaults.bad_request(request, exception)
    status = HTTPStatus.BAD_REQUEST
    if request.path.startswith("/api/"):
        error = "This site does not answer at this address, only at the one in its SITE_URL."
        return JsonResponse({"code": status.name, "error": error}, status=status)
    return render(request, "wrong_address.html", {"site_url": settings.SITE_URL}, status=status)
