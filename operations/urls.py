from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.urls import path

from accounts.views import not_staff
from operations.admin.exhibitions import exhibition
from operations.views import healthz, operations

urlpatterns = [
    path("healthz", healthz),
    path("admin/operations/", operations, name="operations"),
    path("admin/exhibition/", exhibition, name="exhibition"),
    # Staff have no password: they sign in by link like everyone else.
    path("admin/login/", login_required(not_staff)),
    path("admin/", admin.site.urls),
]
