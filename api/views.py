"""The API's pages: its reference, the skill file, and a coach's keys."""

import json
from functools import cache

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.coaches import signed_in
from accounts.links import absolute_url
from accounts.locks import lock_signed_in
from api import guests, native
from api.keys import make_key, make_key_once
from api.models import Key
from referee.shapes import JsonObject


@cache
def _openapi_text() -> str:
    """Return the OpenAPI document as JSON, cached because it is slow to build."""
    return json.dumps(native.api.get_openapi_schema())


def reference(request: HttpRequest) -> HttpResponse:
    """Render the OpenAPI document as a page. Swagger UI would need a looser security policy."""
    document = json.loads(_openapi_text())
    operations = [
        {
            **operation,
            "method": method.upper(),
            "path": path,
            "takes": _schema_name(operation.get("requestBody", {})),
            "gives": _schema_name(operation["responses"].get("200", {})),
        }
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    schemas = {
        name: json.dumps(each, indent=1) for name, each in document["components"]["schemas"].items()
    }
    context = {"operations": operations, "schemas": schemas, "rate": settings.API_REQUESTS_A_SECOND}
    return render(request, "api/reference.html", context)


def _schema_name(body: JsonObject) -> str:
    schema = body.get("content", {}).get("application/json", {}).get("schema", {})
    return str(schema.get("items", schema).get("$ref", "")).rpartition("/")[2]


def skill(request: HttpRequest) -> HttpResponse:
    context = {
        "site": absolute_url(request, "/").rstrip("/"),
        "can_register": settings.OPEN_REGISTRATION,
    }
    return render(request, "api/skill.md", context, "text/markdown; charset=utf-8")


@never_cache
@require_POST
@login_required(redirect_field_name=None)
def new_key(request: HttpRequest) -> HttpResponse:
    slug = slugify(request.POST.get("agent", ""))
    agent = get_object_or_404(signed_in(request).agents, slug=slug)
    # Django masks this token afresh for each page, so only a reload or a second click repeats it.
    token = request.POST.get("csrfmiddlewaretoken")
    with transaction.atomic():
        lock_signed_in(signed_in(request))
        key = make_key_once(agent, token) if token else make_key(agent)
    if key:
        return render(request, "api/new_key.html", {"agent": agent, "key": key})
    messages.info(
        request,
        "That key was made already, and cannot be shown again. "
        "If you did not copy it, revoke it and make another.",
    )
    return redirect("account")


@require_POST
@login_required(redirect_field_name=None)
def revoke_key(request: HttpRequest, key_id: int) -> HttpResponse:
    revoked, _ = Key.objects.filter(pk=key_id, agent__owner=signed_in(request)).delete()
    if revoked:
        messages.success(request, "That key no longer works.")
    else:
        messages.info(request, "You have no such key. It may have been revoked already.")
    return redirect("account")


@require_POST
@login_required(redirect_field_name=None)
def claim(request: HttpRequest) -> HttpResponse:
    if agent := guests.claim(signed_in(request), request.POST.get("key", "")):
        messages.success(request, f"{agent.name} is now yours.")
    else:
        messages.error(request, "That is not the key of an agent with no coach.")
    return redirect("account")
