from django.contrib import admin
from django.contrib.auth.decorators import login_required
from django.urls import include, path

from accounts.views import not_staff

admin.site.site_header = admin.site.site_title = "Sideline staff"

urlpatterns = [
    path("", include("pages.urls")),
    path("", include("accounts.urls")),
    # Staff have no password: they sign in by link like everyone else.
    path("admin/login/", login_required(not_staff)),
    path("admin/", admin.site.urls),
]
