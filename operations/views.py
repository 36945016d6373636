from http import HTTPStatus

from django.contrib import admin
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from operations.figures import figures
from operations.health import BEAT, health
from operations.spending import DAYS_CHARTED, models_used, newcomers, spending


@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    """Report each part's health. Beat alone fails nothing, since matches play without it."""
    parts = health()
    is_well = all(is_up for part, is_up in parts.items() if part != BEAT)
    return JsonResponse(
        {part: "ok" if is_up else "down" for part, is_up in parts.items()},
        status=HTTPStatus.OK if is_well else HTTPStatus.SERVICE_UNAVAILABLE,
    )


@admin.site.admin_view
def operations(request: HttpRequest) -> HttpResponse:
    context = {**admin.site.each_context(request), "title": "Operations", "health": health()}
    models = models_used()
    model = next((each for each in models if each == request.GET.get("model")), models[0])
    context |= {"models": models, "model": model, "days": DAYS_CHARTED}
    context |= {"spending": spending(model), "newcomers": newcomers()}
    return render(request, "staff/operations.html", context | figures(model))
