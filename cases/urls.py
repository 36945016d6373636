from django.urls import include, path

from cases import views

in_club = [
    path("new/", views.write, name="new-case"),
    path("preview/", views.preview, name="preview-case"),
    path("<int:case_id>/", views.write, name="edit-case"),
    path("<int:case_id>/delete/", views.delete, name="delete-case"),
    *(
        path(f"<int:case_id>/case.{kind}", views.download, {"kind": kind}, name=f"case-{kind}")
        for kind in ("csv", "xlsx", "json")
    ),
]

urlpatterns = [path("clubs/<int:club_id>/cases/", include(in_club))]
